package faults

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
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
		sealing, recording := producerLink.arm(sealCommit), workerLink.arm(recordCommit)
		producer := producerSide.producer(b, "--max-attempts", "1", "--wait")
		sealing.await(t)
		recording.await(t)

		if dies {
			crashServer(t, pair.primary)
		}
		pair.promote()
		sealing.fate <- deliver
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
	sealing := link.arm(sealCommit)
	storing.fate <- deliver
	sealing.await(t)
	crashServer(t, pair.primary)
	pair.promote()
	sealing.fate <- cutBefore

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

// startSentinel returns the address of a sentinel that watches master under the name "jobs".
func startSentinel(t *testing.T, master string) string {
	t.Helper()
	dir := testenv.Home(t)
	config := "port 0\nunixsocket sentinel.sock\nsentinel monitor jobs " + strings.Replace(master, ":", " ", 1) + " 1\n" +
		"sentinel down-after-milliseconds jobs 5000\nsentinel failover-timeout jobs 5000\n"
	test.Check(t, os.WriteFile(filepath.Join(dir, "sentinel.conf"), []byte(config), 0o600))
	sentinel := exec.CommandContext(t.Context(), testenv.Program(t, "redis-server", "valkey-server"), "sentinel.conf", "--sentinel")
	sentinel.Dir, sentinel.SysProcAttr = dir, noOrphan()
	test.Check(t, sentinel.Start())
	t.Cleanup(func() { _ = sentinel.Wait() })
	address := newProxy(t, nil, filepath.Join(dir, "sentinel.sock")).addresses[0]
	client := redis.NewSentinelClient(&redis.Options{Addr: address})
	defer client.Close()
	test.Await(t, "the sentinel to find the replica", func() bool { return len(client.Replicas(t.Context(), "jobs").Val()) == 1 })
	return address
}

func TestSentinelMovesWorkersToTheNewMaster(t *testing.T) {
	c := newCluster(t)
	replicaURL := startServer(t, local.Redis(testenv.Home(t)))
	replica := redis.NewClient(test.Must(redis.ParseURL(replicaURL)))
	defer replica.Close()
	addresses := newProxy(t, nil, c.redisSocket(), strings.TrimPrefix(replicaURL, "unix://")).addresses
	host, masterPort, _ := net.SplitHostPort(addresses[0])
	_, replicaPort, _ := net.SplitHostPort(addresses[1])
	c.setRedis("repl-diskless-sync-delay", "0")
	test.Check(t, replica.Do(t.Context(), "CONFIG", "SET", "replica-announce-ip", host, "replica-announce-port", replicaPort).Err())
	test.Check(t, replica.Do(t.Context(), "REPLICAOF", host, masterPort).Err())
	test.Await(t, "the replica's copy", func() bool { return strings.Contains(replica.Info(t.Context()).Val(), "master_link_status:up") })
	sentinel := "redis://" + startSentinel(t, addresses[0]) + "/0"
	for query, advice := range map[string]string{"": "add ?master_name", "?master_name=job": "no master of that name"} {
		c.redisURL = sentinel + query
		c.start(nil, "worker").awaitLog(advice)
	}
	c.redisURL = sentinel + "?master_name=jobs"

	c.enqueue(threePacks, "--max-attempts", "1")
	worker, trap := c.busyWorker()
	crashServer(t, local.Redis(c.home))
	trap.fate <- deliver
	c.redis = replica
	c.verify(threePacks)
	c.enqueue(onePack, "--wait")
	c.verify(threePacks, onePack)
	c.expectNoCharge()
	worker.expectQuiet()
}
