package faults

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

var workerPoints = map[string]point{
	"claiming": claimCommit, "reading": packRead, "copying": recordCopy, "committing": recordCommit,
}

func TestKilledWorker(t *testing.T) {
	t.Parallel()
	for name, at := range workerPoints {
		t.Run(name, func(t *testing.T) {
			c := newQuickCluster(t)
			c.enqueue(threePacks, "--max-attempts", "1")
			proxied, proxy := c.viaPostgresProxy()
			trap := proxy.arm(at)
			victim := proxied.worker()
			trap.await(t)
			victim.kill()
			trap.fate <- cutBefore

			c.run("worker", "--drain")
			c.verify(threePacks)
			c.expectNoCharge()
		})
	}
}

func TestThePastShowsHowLongADeadWorkerHeldItsFiles(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(packRead)
	victim := proxied.worker()
	trap.await(t)
	victim.kill()
	trap.fate <- cutBefore

	var sights []string
	look := func() {
		var at, state string
		// A claim may lapse at any moment, so the state is read together with the time.
		test.Check(t, c.db.QueryRow(t.Context(), `SELECT now()::text, min(state) FROM files`).Scan(&at, &state))
		sights = append(sights, "files_as_of('"+at+"') WHERE state = '"+state+"'")
	}
	look()
	c.awaitCount(onePack.size, "files WHERE state = 'queued'")
	look()
	c.run("worker", "--drain")
	c.verify(onePack)
	for _, sight := range sights {
		c.expectCount(onePack.size, sight)
	}
}

// The trap keeps the frozen worker's transaction open, with all its locks.
func TestFrozenWorkerIsOvertakenAndThenRecordsNothing(t *testing.T) {
	t.Parallel()
	for name, at := range workerPoints {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.enqueue(onePack, "--max-attempts", "1")
			proxied, proxy := c.viaPostgresProxy()
			trap := proxy.arm(at)
			frozen := proxied.worker()
			trap.await(t)
			frozen.signal(syscall.SIGSTOP)
			c.run("worker", "--drain")
			c.verify(onePack)

			frozen.signal(syscall.SIGCONT)
			trap.fate <- deliver
			later := batch{name: "later", size: 10}
			c.enqueue(later, "--wait")
			frozen.signal(syscall.SIGTERM)
			frozen.expectExit(0)
			c.run("worker", "--drain")
			c.verify(onePack, later)
			c.expectNoCharge()
		})
	}
}

func TestKilledProducer(t *testing.T) {
	t.Parallel()
	for name, at := range map[string]point{"copying": storeCopy, "between commit and enqueue": taskEnqueue, "ending": endCommit} {
		t.Run(name, func(t *testing.T) {
			c := newQuickCluster(t)
			via := c.viaPostgresProxy
			if at == taskEnqueue {
				via = c.viaRedisProxy
			}
			proxied, proxy := via()
			trap := proxy.arm(at)
			victim := proxied.producer(threePacks)
			trap.await(t)
			victim.kill()
			trap.fate <- cutBefore

			// What did commit is solved without the producer, and nothing waits for the rest.
			c.run("worker", "--drain")
			c.expectCount(1, "batches WHERE state = 'interrupted' AND files = solved + invalid")
			if at != storeCopy && c.count("files") == 0 {
				t.Error("the committed files are gone")
			}
			c.enqueue(threePacks)
			c.run("worker", "--drain")
			c.verify(threePacks)
			c.expectNoCharge()
		})
	}
}

func TestFrozenProducerIsOvertakenAndThenStoresNothing(t *testing.T) {
	c := newCluster(t)
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(storeCopy)
	frozen := proxied.producer(threePacks)
	trap.await(t)
	frozen.signal(syscall.SIGSTOP)
	c.enqueue(threePacks)

	frozen.signal(syscall.SIGCONT)
	trap.fate <- deliver
	frozen.expectExit(1)
	c.run("worker", "--drain")
	c.verify(threePacks)
}

func TestFirstSignalHandsBackWithoutAnAttempt(t *testing.T) {
	t.Parallel()
	for signal, status := range map[syscall.Signal]int{syscall.SIGTERM: 0, syscall.SIGINT: 130} {
		t.Run(signal.String(), func(t *testing.T) {
			c := newQuickCluster(t)
			b := onePack.with(marked("stall", ""))
			c.enqueue(b, "--max-attempts", "1")
			worker := c.rigged().worker()
			worker.awaitLog("stalling")
			worker.signal(signal)
			worker.expectExit(status)
			c.expectCount(1, "files WHERE path = 'stall.in' AND state = 'queued' AND attempts = 0")
			c.expectCount(1, fmt.Sprint("batches WHERE running = 0 AND solved >= ", b.size/2))
			c.expectCount(0, "_puzzleq.worker")

			c.run("worker", "--drain")
			c.verify(b)
			c.expectCount(0, "attempts WHERE outcome <> 'solved'")
		})
	}
}

func TestStoppedWorkerLeavesTheListOfASlowServer(t *testing.T) {
	t.Parallel()
	for name, slow := range map[string]point{"renewal": renewal, "leaving": leaving} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			proxied, proxy := c.viaPostgresProxy()
			worker := proxied.worker()
			// Past the first renewal, which prepares its statement before it runs it.
			c.awaitCount(1, "_puzzleq.worker WHERE deadline > started_at + "+seconds(8.5))
			trap := proxy.arm(slow)
			if slow == leaving {
				worker.signal(syscall.SIGTERM)
			}
			trap.await(t)
			if slow == renewal {
				worker.signal(syscall.SIGTERM)
			}
			// The statement is kept back for longer than a renewal's period.
			c.awaitCount(0, "_puzzleq.worker WHERE deadline > now() + "+seconds(5.8))
			trap.fate <- deliver
			worker.expectExit(0)
			c.awaitCount(0, "pg_stat_activity WHERE datname = current_database() AND query LIKE '%WITH alive%' AND pid <> pg_backend_pid()")
			c.expectCount(0, "_puzzleq.worker")
		})
	}
}

// That is what timeout(1) does. Two different signals cannot merge, and a stopped process gets them together.
func TestSignalsThatComeTogetherAreOne(t *testing.T) {
	c := newCluster(t)
	worker := c.worker()
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGTERM, syscall.SIGINT, syscall.SIGCONT} {
		worker.signal(signal)
	}
	worker.awaitLog("worker stopped")
	c.expectCount(0, "_puzzleq.worker")
}

func TestSystemdRestartsAWorkerThatCrashes(t *testing.T) {
	worker := newCluster(t).worker()
	worker.signal(syscall.SIGQUIT)
	status := worker.status()
	unit := string(test.Must(os.ReadFile("../../packaging/puzzleq-worker.service")))
	excepted := regexp.MustCompile(fmt.Sprintf(`(?m)^(RestartPrevent|Success)ExitStatus=.*\b%d\b`, status))
	if status == 0 || !strings.Contains(unit, "\nRestart=on-failure\n") || excepted.MatchString(unit) {
		t.Errorf("the runtime ends with status %d, after which the unit stays down", status)
	}
}

func TestSecondSignalStopsAtOnce(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(recordCommit)
	worker := proxied.worker()
	trap.await(t)
	// Signals that arrive together count as one.
	test.Await(t, "the exit", func() bool {
		worker.signal(syscall.SIGTERM)
		return worker.exited()
	})
	worker.expectExit(130)
	if worker.logged("worker stopped") {
		t.Error("the worker waited for its commit")
	}
	trap.fate <- cutBefore
	c.run("worker", "--drain")
	c.verify(onePack)
	c.expectNoCharge()
}
