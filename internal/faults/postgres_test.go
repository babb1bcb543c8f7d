package faults

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestPostgresCrashes(t *testing.T) {
	t.Parallel()
	c := newPrivateCluster(t)
	c.enqueue(onePack, "--max-attempts", "1")
	worker, recording := c.busyWorker()
	producer, storing, _ := c.busyProducer(threePacks, "--max-attempts", "1")

	crashServer(t, local.Postgres(c.home))
	recording.fate <- cutBefore
	storing.fate <- cutBefore
	worker.awaitLog("waiting for Postgres")
	startServer(t, local.Postgres(c.home))
	c.db.Reset()

	producer.expectExit(0)
	c.verify(onePack, threePacks)
	c.expectNoCharge()
	worker.awaitLog("Postgres is back")
	worker.expectQuiet()
}

// An outage lets every claim lapse, and the first worker back must not take the others for dead.
func TestFirstWorkerBackFromAnOutageHoldsOff(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack, "--max-attempts", "1")
	holderSide, holderLink := c.viaPostgresProxy()
	reading := holderLink.arm(packRead)
	holderSide.worker()
	reading.await(t)
	judgeSide, judgeLink := c.viaPostgresProxy()
	searching := judgeLink.arm(lapsedSearch)
	judgeSide.worker()
	searching.await(t)

	holderLink.setDown(true)
	judgeLink.setDown(true)
	reading.fate <- cutBefore
	searching.fate <- cutBefore
	c.awaitCount(0, "_puzzleq.worker WHERE deadline > now()") // a short absence is no outage
	c.awaitCount(0, "_puzzleq.claim WHERE deadline > now()")
	var backAt time.Time
	test.Check(t, c.db.QueryRow(t.Context(), `SELECT now()`).Scan(&backAt))
	judgeLink.setDown(false)

	// The holder stays away, so that no race decides the test.
	c.verify(onePack)
	var firstLoss time.Time
	test.Check(t, c.db.QueryRow(t.Context(), `SELECT min(finished_at) FROM attempts WHERE outcome = 'lost'`).Scan(&firstLoss))
	if grace := firstLoss.Sub(backAt); grace < 3*second {
		t.Errorf("the holder had only %v to renew its claim", grace)
	}
}

func TestFullDiskIsNoFilesFault(t *testing.T) {
	c := newQuickCluster(t)
	c.enqueue(onePack, "--max-attempts", "1")
	_, err := c.db.Exec(t.Context(), `
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
		CREATE TRIGGER refuse BEFORE INSERT ON _puzzleq.outcome EXECUTE FUNCTION refuse()`, pgx.QueryExecModeSimpleProtocol)
	test.Check(t, err)
	worker := c.worker()
	worker.awaitLog("the disk of Postgres is full")
	_, err = c.db.Exec(t.Context(), `DROP TRIGGER refuse ON _puzzleq.outcome`)
	test.Check(t, err)
	c.verify(onePack)
	c.expectCount(0, "attempts WHERE outcome <> 'solved'")
}

func TestConnectionCutAtCommit(t *testing.T) {
	t.Parallel()
	for name, fate := range map[string]fate{"before": cutBefore, "after": cutAfter} {
		t.Run(name, func(t *testing.T) {
			c := newQuickCluster(t)
			proxied, proxy := c.viaPostgresProxy()
			cut := func(at point, start func() *process) string {
				t.Helper()
				trap := proxy.arm(at)
				trap.fate <- fate
				p := start()
				p.expectExit(0)
				select {
				case <-trap.sprung:
				default:
					t.Fatalf("no client sent %q", at)
				}
				return p.stdout.String()
			}
			command := func(args ...string) func() *process {
				return func() *process { return proxied.start(nil, args...) }
			}

			var batches []batch
			for i, at := range []point{leaseCommit, storeCommit, endCommit} {
				b := batch{name: fmt.Sprint("cut", i), size: 50, seed: uint64(i)}
				batches = append(batches, b)
				expectField(t, cut(at, func() *process { return proxied.producer(b, "--format", "json") }), "new", 50)
			}
			expectField(t, cut(cancelCommit, command("cancel", "cut0", "--format", "json")), "cancelled", 50)
			expectField(t, cut(storeCommit, command("retry", "cut0", "--format", "json")), "retried", 50)
			cut(claimCommit, command("worker", "--drain"))
			c.enqueue(onePack)
			cut(recordCommit, command("worker", "--drain"))

			c.verify(append(batches, onePack)...)
			c.expectCount(4, "batches WHERE state = 'finished'")
			c.expectCount(0, "attempts WHERE outcome <> 'solved'")
		})
	}
}

func TestVariableThatAsksForEncryptionAllowsNoPlainConnection(t *testing.T) {
	plain, _ := newCluster(t).viaPostgresProxy()
	plain.databaseURL = strings.TrimSuffix(plain.databaseURL, "?sslmode=disable")
	for variable, status := range map[string]int{"PGREQUIRESSL=0": 0, "PGREQUIRESSL=1": 3, "PGGSSENCMODE=prefer": 0, "PGGSSENCMODE=require": 2} {
		plain.env = []string{variable}
		plain.start(nil, "status").expectExit(status)
	}
}
