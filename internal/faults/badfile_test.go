package faults

import (
	"strconv"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/store"
)

// expectOnlyCharged checks that one file, and no other, has used up its attempts.
func (c *cluster) expectOnlyCharged(bad file, attempts int) {
	c.t.Helper()
	c.expectCount(attempts, "attempts WHERE counted AND path = '"+bad.path+"' AND outcome = '"+string(bad.fails)+"'")
	c.expectCount(1, "files WHERE path = '"+bad.path+"' AND attempts = "+strconv.Itoa(attempts))
	c.expectCount(0, "files WHERE path <> '"+bad.path+"' AND attempts <> 1")
}

func TestFileThatKillsWorkersFailsAlone(t *testing.T) {
	c := newCluster(t)
	rigged := c.rigged()
	killer := marked("kill", store.Crash)
	b := onePack.with(killer)
	c.enqueue(b, "--max-attempts", "2")
	deaths, worker := 0, rigged.start(nil, "worker", "--drain")
	for ; worker.status() != 0; worker = rigged.start(nil, "worker", "--drain") {
		if deaths++; deaths > 4 {
			t.Fatal("workers keep dying")
		}
	}
	if deaths != 4 {
		t.Errorf("%d workers died, want two under the pack and two under the file", deaths)
	}
	worker.awaitLog(`"an attempt failed" batch=one path=kill.in cause=crash final=true`)
	c.verify(b)
	c.expectOnlyCharged(killer, 2)
}

func TestFileThatPanicsFailsAlone(t *testing.T) {
	c := newQuickCluster(t)
	bad := marked("panic", store.Panic)
	c.enqueue(onePack.with(bad))
	c.rigged().run("worker", "--drain")
	c.verify(onePack.with(bad))
	c.expectOnlyCharged(bad, store.DefaultMaxAttempts)

	// A process that is not rigged stands for a release with the bug fixed.
	c.run("retry", onePack.name, "--cause", "panic")
	c.run("worker", "--drain")
	c.verify(onePack.with(marked("panic", "")))
}

func TestTimeoutBelowASecondFailsOnlyItsFile(t *testing.T) {
	c := newCluster(t)
	slow := file{path: "slow.in", data: workload.Slow(), fails: store.Timeout}
	stalled := marked("stall", store.Timeout)
	b := onePack.with(stalled, slow)
	c.enqueue(b, "--timeout", "700ms", "--max-attempts", "2")
	c.rigged().run("worker", "--drain")
	c.verify(b)
	c.expectCount(4, "attempts WHERE path IN ('slow.in', 'stall.in') AND counted AND error = 'not solved within 700ms'")
}

func TestFileWhoseAnswersPostgresRefusesFailsAlone(t *testing.T) {
	c := newCluster(t)
	_, err := c.db.Exec(t.Context(), `ALTER TABLE _puzzleq.outcome ADD CHECK (word >> 12 & 4095 > 2)`) // the width
	test.Check(t, err)
	bad := marked("refused", store.Panic)
	c.enqueue(onePack.with(bad), "--max-attempts", "2")
	c.run("worker", "--drain")
	c.verify(onePack.with(bad))
	c.expectOnlyCharged(bad, 2)
}

func TestDamagedBytesFailOnlyTheirFile(t *testing.T) {
	t.Parallel()
	for _, column := range []string{"blob_id", "expected_blob"} {
		t.Run(column, func(t *testing.T) {
			c := newQuickCluster(t)
			// This is large enough for a blob of its own.
			bad := file{path: "rotten.in", data: []byte(strings.Repeat("1 1\n/\n", 5000) + "0 0\n"), fails: store.Damaged}
			answer := file{path: "rotten.ans", data: []byte("Maze #1:\nThere are no cycles.\n")}
			c.enqueue(onePack.with(bad, answer), "--max-attempts", "1")
			c.exec(`UPDATE _puzzleq.blob SET body = substr(body, 2) WHERE id = (SELECT ` + column + ` FROM _puzzleq.file WHERE path = 'rotten.in')`)
			c.run("worker", "--drain")
			c.verify(onePack.with(bad))
			c.expectOnlyCharged(bad, 1)
		})
	}
}
