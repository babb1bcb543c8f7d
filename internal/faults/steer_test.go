package faults

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestPauseOutlivesRedisAndHoldsLaterFiles(t *testing.T) {
	c := newCluster(t)
	held, other := onePack, batch{name: "other", size: 10}
	c.enqueue(held)
	c.run("pause", held.name)
	test.Check(t, c.redis.FlushAll(t.Context()).Err())
	held.size *= 2
	c.enqueue(held)
	c.enqueue(other)
	c.run("worker", "--drain")
	c.expectCount(held.size, "files WHERE state = 'queued' AND attempts = 0")
	c.expectCount(other.size, "files WHERE state = 'solved'")

	c.worker()
	waiting := c.start(nil, "status", held.name, "--wait")
	waiting.awaitLog("Batch one is paused")
	c.setRedis("maxmemory", "1")
	c.run("resume", held.name)
	c.setRedis("maxmemory", "0")
	waiting.expectExit(0)
	c.verify(held, other)
	c.expectNoCharge()
}

func TestPauseLetsAClaimEndAndStartsNoOther(t *testing.T) {
	c := newCluster(t)
	c.enqueue(threePacks)
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(claimCommit)
	worker := proxied.worker("--concurrency", "1", "--drain")
	trap.await(t)
	pause := c.start(nil, "pause", threePacks.name)
	c.awaitCount(1, "pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'")
	// The claim's repeat finds the batch paused, and must still know its own claim.
	trap.fate <- cutAfter
	pause.expectExit(0)
	worker.expectExit(0)
	c.expectCount(1, "_puzzleq.pack WHERE claimed IS NOT NULL")
	c.expectCount(1, "batches WHERE solved > 0 AND queued > 0 AND running = 0")
	c.run("resume", threePacks.name)
	c.run("worker", "--drain")
	c.verify(threePacks)
	c.expectCount(0, "attempts WHERE outcome = 'lost'")
}

func TestSteeringRacesCancelRetryADeathAndAWipe(t *testing.T) {
	c := newCluster(t)
	// As in TestRetryRacesCancel, the stalled file keeps packs splitting.
	b := threePacks.with(marked("stall", ""))
	policy := []string{"--timeout", "100ms", "--max-attempts", "1000"}
	c.enqueue(b, policy...)
	steady, doomed := c.rigged().worker(), c.rigged().worker()
	retry := strings.Join(append([]string{"retry", b.name}, policy...), " ")
	for round, priority := range []string{"high", "low", "normal", "high", "low", "high"} {
		var racers []*process
		for _, line := range []string{
			"pause three", "cancel three stall.in cut.in", retry + " --priority low", "resume three --priority " + priority,
			[]string{"cancel three", "pause three"}[round%2], retry,
		} {
			racers = append(racers, c.start(nil, strings.Fields(line)...))
		}
		test.Check(t, c.redis.FlushAll(t.Context()).Err())
		if round == 1 {
			doomed.kill()
		}
		for _, racer := range racers {
			racer.expectExit(0)
		}
		c.verifyCounts()
		c.verifySteering()
	}
	c.run("cancel", b.name)
	steady.signal(syscall.SIGTERM)
	steady.expectExit(0)
	c.run("retry", b.name)
	c.run("resume", b.name)
	c.run("worker", "--drain")
	c.verify(b)
	// Only the time limit may cost an attempt. It is wall-clock time, so on a busy machine any file can meet it.
	c.expectCount(0, `attempts WHERE counted AND outcome NOT IN ('solved', 'invalid')
		AND (outcome <> 'timeout' OR finished_at - started_at < interval '100 ms')`)
}

// verifySteering checks that open packs have their batch's priority, and that none was claimed during a pause.
func (c *cluster) verifySteering() {
	c.t.Helper()
	c.expectCount(0, "_puzzleq.pack p JOIN _puzzleq.batch b ON b.id = p.batch_id WHERE p.state = 'open' AND p.priority <> b.priority")
	c.expectCount(0, `_puzzleq.run pause JOIN _puzzleq.pack p USING (batch_id), unnest(p.claimed) claim
		WHERE pause.command = 'pause' AND lower(claim) > pause.finished_at AND NOT EXISTS (
		    SELECT FROM _puzzleq.run WHERE batch_id = p.batch_id AND command = 'resume' AND id > pause.id AND started_at < lower(claim))`)
}

func TestCancelOfOnePathSparesItsPack(t *testing.T) {
	c := newCluster(t)
	b := onePack.with(marked("stall", ""))
	c.enqueue(b)
	worker := c.rigged().worker("--concurrency", "1")
	worker.awaitLog("stalling")
	expectField(t, c.run("cancel", b.name, "stall.in", "--format", "json"), "cancelled", 1)
	c.settle()
	c.expectCount(onePack.size, "files WHERE state = 'solved' AND attempts = 1")
	c.expectCount(1, "files WHERE path = 'stall.in' AND state = 'cancelled' AND attempts = 0")
	c.expectCount(1, "runs r, files_as_of(r.started_at - interval '1 microsecond') f WHERE r.command = 'cancel' AND f.path = 'stall.in' AND f.state = 'running'")
	c.verifyCounts()
	worker.signal(syscall.SIGTERM)
	worker.expectExit(0)
	c.run("retry", b.name, "--wait")
	c.verify(b)
}

func TestCancelDuringARunHolds(t *testing.T) {
	c := newCluster(t)
	b := onePack.with(marked("unwanted", ""))
	c.enqueue(b)
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(point{at: "FROM _puzzleq.outcome"}) // the reading of the batch for the plan, which takes no lock
	run := proxied.producer(b)
	trap.await(t)
	c.run("cancel", b.name, "unwanted.in")
	trap.fate <- deliver
	run.expectExit(0)
	c.expectCount(1, "files WHERE state = 'cancelled'")

	// A run that is cancelled whole still leaves CI a report.
	c.run("pause", b.name)
	trap = proxy.arm(point{at: "FROM _puzzleq.outcome"})
	run = proxied.runner(b, "--format", "junit")
	trap.await(t)
	c.run("cancel", b.name)
	trap.fate <- deliver
	if run.expectExit(1); !strings.Contains(run.stdout.String(), `<error type="interrupted"`) {
		t.Errorf("the report is %q", run.stdout.String())
	}
}

func TestRetryOfAllBatchesPassesAPausedOne(t *testing.T) {
	c := newCluster(t)
	batches := []batch{{name: "a", size: 2}, {name: "b", size: 2}}
	for _, b := range batches {
		c.enqueue(b)
		c.run("cancel", b.name)
	}
	c.run("pause", "a")
	retry := c.start(nil, "retry", "--all-batches", "--wait")
	c.awaitCount(2, "files WHERE state = 'solved'")
	retry.awaitLog("Batch a is paused")
	c.run("resume", "a")
	retry.expectExit(0)
	c.verify(batches...)
}

func TestWorkerWithoutRoomClaimsNothing(t *testing.T) {
	c := newCluster(t)
	c.enqueue(batch{name: "slow", size: 1}.with(marked("stall", "")))
	c.rigged().worker("--memory", "1MiB").awaitLog("stalling")
	c.enqueue(onePack)
	test.Await(t, "the worker to take the task", func() bool { return len(c.keys("pending")) == 0 })
	c.runner(onePack).expectExit(0)
}

// Nothing is written while a source is open, so only the renewal of the lease can notice.
func TestCancelEndsAProducerWhosePipeIsOpen(t *testing.T) {
	c := newQuickCluster(t)
	pipe, open, err := os.Pipe()
	test.Check(t, err)
	defer open.Close()
	producer := c.start(pipe, "enqueue", "-", "--name", "open")
	c.awaitCount(1, "batches WHERE state = 'enqueueing'")
	c.run("cancel", "open")
	producer.expectExit(1)
	c.verify()
}
