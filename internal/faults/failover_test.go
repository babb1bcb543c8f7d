package faults

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
)

// The second time, the old primary lives on: it still takes connections and writes, and only its commits hang.
func TestStandbyIsPromotedMidRun(t *testing.T) {
	t.Parallel()
	c, pair := newReplicatedCluster(t, synchronous)
	workerSide, workerLink := c.viaPostgresProxy()
	worker := workerSide.worker()
	var batches []batch
	for _, dies := range []bool{true, false} {
		b := threePacks
		b.name = fmt.Sprint("primary dies: ", dies)
		batches = append(batches, b)
		producerSide, producerLink := c.viaPostgresProxy()
		ending, recording := producerLink.arm(endCommit), workerLink.arm(recordCommit)
		producer := producerSide.producer(b, "--max-attempts", "1", "--wait")
		ending.await(t)
		recording.await(t)

		if dies {
			crashServer(t, pair.primary)
		}
		pair.promote()
		ending.fate <- deliver
		recording.fate <- deliver
		producer.expectExit(1) // for its one invalid file
		if dies {
			pair.follow(synchronous)
		}
	}
	if listed := c.run("status", "--format", "json"); strings.Count(listed, `"state":"finished"`) != 2 {
		t.Errorf("a new command has asked the old primary:\n%s", listed)
	}
	crashServer(t, pair.standby)
	c.db.Reset()
	c.verify(batches...)
	c.expectNoCharge()
	if worker.exited() {
		t.Error("the worker has exited")
	}
}

func TestProducerNoticesWhatALaggingReplicaHasLost(t *testing.T) {
	t.Parallel()
	c, pair := newReplicatedCluster(t, asynchronous)
	producer, storing, link := c.busyProducer(onePack)
	pair.catchUp(asynchronous)
	pair.replication.setDown(true)
	ending := link.arm(endCommit)
	storing.fate <- deliver
	ending.await(t)
	crashServer(t, pair.primary)
	pair.promote()
	ending.fate <- cutBefore

	producer.expectExit(3)
	producer.awaitLog("has lost 40 of the files")
	c.db.Reset()
	c.enqueue(onePack)
	c.run("worker", "--drain")
	c.verify(onePack)
}

// The commit is on the primary alone when its connection is cut, so its repeat has nothing left to write.
func TestRepeatedCommitWaitsForTheStandby(t *testing.T) {
	t.Parallel()
	c, pair := newReplicatedCluster(t, synchronous)
	producer, storing, _ := c.busyProducer(onePack)
	pair.replication.setDown(true)
	storing.fate <- deliver
	const waiting = "pg_stat_activity WHERE wait_event = 'SyncRep' AND application_name ~ '^puzzleq [0-9a-f-]{36}'"
	c.awaitCount(1, waiting)
	c.count("(SELECT pg_terminate_backend(pid) FROM " + waiting + " OFFSET 0) ended")
	c.awaitCount(onePack.size, "files")
	c.awaitCount(1, waiting+" AND NOT EXISTS (SELECT FROM pg_locks l WHERE l.pid = pg_stat_activity.pid AND relation = '_puzzleq.file'::regclass)")

	crashServer(t, pair.primary)
	pair.promote()
	producer.expectExit(0)
	c.db.Reset()
	c.run("worker", "--drain")
	c.verify(onePack)
}

// After a move by dump or logical replication, the old cluster may have been through more promotions than the new one.
func TestOldClusterIsNotChosenForItsTimeline(t *testing.T) {
	t.Parallel()
	old, pair := newReplicatedCluster(t, asynchronous)
	pair.promote()
	pair.ask(pair.primary, "ALTER DATABASE postgres SET default_transaction_read_only = on")
	c := newPrivateCluster(t)
	c.enqueue(onePack)
	hosts := []string{pair.dir(pair.primary), pair.dir(local.Postgres(c.home))}
	for range 2 {
		old.databaseURL = "postgres://postgres@/postgres?port=5432&host=" + strings.Join(hosts, ",")
		old.run("status", onePack.name)
		slices.Reverse(hosts)
	}
}
