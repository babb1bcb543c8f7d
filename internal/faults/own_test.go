package faults

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

// ownQueues returns all that Redis has of the queues of single workers: their keys, and their names in the list of queues.
func (c *cluster) ownQueues() []string {
	names := test.Must(c.redis.SMembers(c.t.Context(), "asynq:queues").Result())
	return slices.DeleteFunc(append(names, c.keys("*")...), func(name string) bool { return !strings.Contains(name, ":worker:") })
}

// expectTidyRedis checks that the last process has left neither its queue nor any task. It does not wait.
func (c *cluster) expectTidyRedis() {
	c.t.Helper()
	if left := append(c.ownQueues(), c.keys("t:*")...); len(left) > 0 {
		c.t.Errorf("Redis still has %q", left)
	}
}

func TestRunLeavesOtherBatchesAlone(t *testing.T) {
	c := newQuickCluster(t)
	slow := batch{name: "slow", size: 1}.with(marked("stall", ""))
	c.enqueue(slow, "--priority", "high")
	c.rigged().runner(onePack, "--concurrency", "1").expectExit(0)
	c.expectCount(0, "_puzzleq.pack p JOIN _puzzleq.batch b ON b.id = p.batch_id WHERE b.name = 'slow' AND (claimed IS NOT NULL OR dispatch > 1)")
	if tasks := c.keys("t:*"); len(tasks) != 1 || !strings.Contains(tasks[0], ":high") {
		t.Errorf("Redis has the tasks %q, want only that of the other batch", tasks)
	}

	// A run that waits is no worker for the other batch.
	c.run("pause", onePack.name)
	larger := onePack
	larger.size++
	run := c.runner(larger, "--drain")
	run.awaitLog("Batch one is paused")
	c.awaitCount(1, "_puzzleq.worker")
	status := c.start(nil, "status", slow.name)
	status.awaitLog("no worker is alive")
	c.run("resume", onePack.name)
	run.expectExit(0)
	c.verify(slow, larger)
	c.expectNoCharge()
}

func TestRunWaitsForRedisAndSaysSo(t *testing.T) {
	c := newCluster(t)
	proxied, proxy := c.viaPostgresProxy()
	storing := proxy.arm(storeCommit)
	run := proxied.runner(onePack)
	storing.await(t)
	crashServer(t, local.Redis(c.home))
	storing.fate <- deliver
	run.awaitLog("waiting for Redis")
	waiter := c.awaitCause("waiting for Redis")
	c.expectCount(onePack.size, "files WHERE state = 'queued' AND attempts = 0")

	startServer(t, local.Redis(c.home))
	run.expectExit(0)
	waiter.expectExit(0)
	run.expectQuiet()
	c.expectTidyRedis()
	c.verify(onePack)
	c.expectNoCharge()
}

// stalledRunner returns a run whose only slot is taken by the first of its packs, while the others wait.
func (c *cluster) stalledRunner() (*process, batch) {
	c.t.Helper()
	first := marked("stall", "")
	first.path = "0.in"
	b := threePacks.with(first)
	run := c.rigged().runner(b, "--concurrency", "1", "--max-attempts", "1")
	run.awaitLog("stalling")
	c.awaitCount(0, "_puzzleq.batch WHERE producer IS NOT NULL")
	return run, b
}

func TestGeneralWorkerHelpsARun(t *testing.T) {
	t.Parallel()
	for name, comesFirst := range map[string]bool{"that was there before": true, "that comes later": false} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			helperSide, helperLink := c.viaRedisProxy()
			if comesFirst {
				helperSide.worker()
				helperLink.setDown(true) // or it could take the pack that is to stall the run
			}
			run, b := c.stalledRunner()
			if helperLink.setDown(false); !comesFirst {
				helperSide.worker()
			}
			c.awaitCount(2, "_puzzleq.pack WHERE state = 'done'")
			c.expectCount(1, "files WHERE path = '0.in' AND state = 'running'")

			c.run("cancel", b.name, "0.in")
			run.expectExit(1)
			c.run("retry", b.name)
			c.verify(b)
			c.expectNoCharge()
		})
	}
}

func TestQueueOfAKilledRunIsDeleted(t *testing.T) {
	t.Parallel()
	for name, succeed := range map[string]func(*cluster, batch){
		"by a worker": func(c *cluster, _ batch) {
			c.worker()
			c.settle()
			test.Await(c.t, "the queue to be deleted", func() bool { return len(c.ownQueues())+len(c.keys("t:*")) == 0 })
		},
		"by one that drains": func(c *cluster, _ batch) { c.run("worker", "--drain") },
		"by the next run":    func(c *cluster, b batch) { c.runner(b).expectExit(1) },
	} {
		t.Run(name, func(t *testing.T) {
			c := newQuickCluster(t)
			run, b := c.stalledRunner()
			if run.kill(); len(c.ownQueues()) == 0 {
				t.Fatal("the run had no queue")
			}
			succeed(c, b)
			c.expectTidyRedis()
			c.verify(b)
			c.expectNoCharge()
		})
	}
}

func TestInterruptedRunDeletesItsQueue(t *testing.T) {
	c := newCluster(t)
	run, b := c.stalledRunner()
	// As if it had run since yesterday, and Redis had lost its list of queues.
	counter := strings.TrimSuffix(c.keys("active")[0], "active") + "processed:" + time.Now().UTC().AddDate(0, 0, -1).Format(time.DateOnly)
	test.Check(t, cmp.Or(c.redis.Incr(t.Context(), counter).Err(), c.redis.Del(t.Context(), "asynq:queues").Err()))
	run.signal(syscall.SIGINT)
	run.expectExit(130)
	if left := c.ownQueues(); len(left) > 0 {
		t.Errorf("Redis still has %q", left)
	}
	c.run("worker", "--drain")
	c.verify(b)
	c.expectNoCharge()
}

// No general worker ever comes here to take what others have put into the shared queues.
func TestOwnWorkersLeaveNoTaskUnderTheManualsLogin(t *testing.T) {
	c := newQuickCluster(t)
	manual := test.Must(os.ReadFile("../../docs/servers.md"))
	var grant []any
	for _, word := range strings.Fields(string(regexp.MustCompile(`(?m)^ACL SETUSER .*`).Find(manual))) {
		grant = append(grant, word)
	}
	test.Check(t, c.redis.Do(t.Context(), grant...).Err())
	c.redisURL = "unix://puzzleq:password@" + c.redisSocket()

	b := onePack
	for _, queueAndSolve := range []func(){
		func() { c.runner(b).expectExit(0) },
		func() { c.enqueue(b); c.runner(b).expectExit(0) },
		func() { c.enqueue(b); c.runner(b, "--priority", "high").expectExit(0) },
		func() { c.enqueue(b); c.run("cancel", b.name); c.run("retry", b.name, "--wait") },
	} {
		b.size++
		queueAndSolve()
		c.expectTidyRedis()
	}
	c.verify(b)
	if refused := test.Must(c.redis.ACLLog(t.Context(), 10).Result()); len(refused) > 0 {
		t.Errorf("Redis has refused %+v", *refused[0])
	}
}
