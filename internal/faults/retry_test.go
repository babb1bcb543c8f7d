package faults

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

// expectField checks one number in a command's JSON report.
func expectField(t *testing.T, report, name string, want int) {
	t.Helper()
	var fields map[string]json.RawMessage
	test.Check(t, json.Unmarshal([]byte(report), &fields))
	if string(fields[name]) != strconv.Itoa(want) {
		t.Errorf("%s is not %d in %s", name, want, report)
	}
}

func TestRetryRacesCancel(t *testing.T) {
	c := newCluster(t)
	// The stalled file keeps the batch from finishing, and the time limit keeps it splitting packs.
	b := threePacks.with(marked("stall", ""))
	policy := []string{"--timeout", "100ms", "--max-attempts", "1000"}
	c.enqueue(b, policy...)
	c.run("cancel", b.name)
	workers := []*process{c.rigged().worker(), c.rigged().worker()}
	retry := append([]string{"retry", b.name}, policy...)
	for range 8 {
		for _, racer := range []*process{c.start(nil, retry...), c.start(nil, "cancel", b.name), c.start(nil, retry...)} {
			racer.expectExit(0)
		}
		c.verifyCounts()
	}
	c.run("cancel", b.name)
	c.expectCount(0, "files WHERE state IN ('queued', 'running')")
	for _, worker := range workers {
		worker.signal(syscall.SIGTERM)
		worker.expectExit(0)
	}
	c.run("retry", b.name)
	c.run("worker", "--drain")
	c.verify(b)
}

func TestDrainLeavesNoDelayedTaskOfACancelledPack(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack, "--timeout", "1ns", "--max-attempts", "1000")
	// As if after many attempts, so that the next pause is a long one.
	_, err := c.db.Exec(t.Context(), `UPDATE _puzzleq.pack SET attempts_used = 10`)
	test.Check(t, err)
	worker := c.worker()
	test.Await(t, "a delayed task", func() bool { return len(c.keys("scheduled")) > 0 })
	worker.kill()
	c.run("cancel", onePack.name)
	c.run("worker", "--drain")
	if left := c.keys("scheduled"); len(left) > 0 {
		t.Errorf("tasks are left in %v", left)
	}
}

func TestCancelFreesTheWorker(t *testing.T) {
	c := newQuickCluster(t)
	c.enqueue(onePack.with(marked("stall", "")))
	c.rigged().worker("--concurrency", "1").awaitLog("stalling")
	c.run("cancel", onePack.name)
	c.enqueue(batch{name: "later", size: 10}, "--wait")
	c.expectCount(1, "files WHERE path = 'stall.in' AND state = 'cancelled' AND attempts = 0")
	c.verifyCounts()
}

func TestCancelOvertakesAFrozenWorker(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	worker, trap := c.busyWorker()
	worker.signal(syscall.SIGSTOP)
	expectField(t, c.run("cancel", onePack.name, "--format", "json"), "cancelled", onePack.size)
	worker.signal(syscall.SIGCONT)
	trap.fate <- deliver
	c.run("retry", onePack.name, "--wait")
	c.verify(onePack)
}

// A client that stops within a statement is out of reach of the server's idle timeout.
func TestRetryOvertakesAFrozenRetry(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	c.run("cancel", onePack.name)
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(retryMidQuery)
	frozen := proxied.start(nil, "retry", onePack.name)
	trap.await(t)
	frozen.signal(syscall.SIGSTOP)
	expectField(t, c.run("retry", onePack.name, "--format", "json"), "retried", onePack.size)

	frozen.signal(syscall.SIGCONT)
	trap.fate <- deliver
	frozen.expectExit(0)
	c.run("worker", "--drain")
	c.verify(onePack)
}

// asynq's own archive of failures stops at 10,000.
func TestTwentyThousandFailuresAreListedAndRetried(t *testing.T) {
	c := newCluster(t)
	b := batch{name: "many", size: 20_000, seed: 3}
	c.enqueue(b, "--timeout", "1ns", "--max-attempts", "1")
	worker := c.start(nil, "worker", "--drain")
	worker.expectExit(0)
	logged := strings.Count(worker.stderr.String(), `"an attempt failed" batch=many path=`)
	accounted := logged
	for _, more := range regexp.MustCompile(`to log each.* attempts=(\d+)`).FindAllStringSubmatch(worker.stderr.String(), -1) {
		accounted += test.Must(strconv.Atoi(more[1]))
	}
	if logged == 0 || logged > 300 || accounted != b.size {
		t.Errorf("the log has %d failures and accounts for %d, want a few and %d", logged, accounted, b.size)
	}
	listing := c.run("results", b.name, "--state", "failed", "--format", "json")
	if listed := strings.Count(listing, "not solved within 1ns"); listed != b.size {
		t.Errorf("%d failures are listed, want %d", listed, b.size)
	}
	expectField(t, c.run("retry", b.name, "--wait", "--format", "json"), "retried", b.size)
	c.expectCount(b.size, "files WHERE state = 'solved'")
	c.run("worker", "--drain")
	c.verify(b)
}
