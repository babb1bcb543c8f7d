package faults

import (
	"fmt"
	"net/http/httptest"
	"syscall"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// busyWorker returns a worker that holds one pack while the others wait in Redis, until the trap is given a fate.
func (c *cluster) busyWorker() (*process, *trap) {
	c.t.Helper()
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(recordCommit)
	worker := proxied.worker("--concurrency", "1")
	trap.await(c.t)
	return worker, trap
}

// busyProducer returns a producer that is about to commit its first files, until the trap is given a fate.
func (c *cluster) busyProducer(b batch, flags ...string) (*process, *trap, *proxy) {
	c.t.Helper()
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(storeCommit)
	producer := proxied.producer(b, flags...)
	trap.await(c.t)
	return producer, trap, proxy
}

func TestRedisLosesKeys(t *testing.T) {
	t.Parallel()
	deleting := func(patterns ...string) func(*cluster) error {
		return func(c *cluster) error {
			var keys []string
			for _, pattern := range patterns {
				keys = append(keys, c.keys(pattern)...)
			}
			return c.redis.Del(c.t.Context(), keys...).Err() // an error if there are none
		}
	}
	for name, lose := range map[string]func(*cluster) error{
		"FLUSHALL":         func(c *cluster) error { return c.redis.FlushAll(c.t.Context()).Err() },
		"list of queues":   func(c *cluster) error { return c.redis.Del(c.t.Context(), "asynq:queues").Err() },
		"pending list":     deleting("pending"),
		"active and lease": deleting("active", "lease"),
		"task hashes":      deleting("t:*"),
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			c.enqueue(threePacks, "--max-attempts", "1")
			_, trap := c.busyWorker()
			test.Check(t, lose(c))
			trap.fate <- deliver
			c.verify(threePacks)
			c.expectNoCharge()
		})
	}
}

func TestRedisRestartsEmpty(t *testing.T) {
	c := newQuickCluster(t)
	c.enqueue(threePacks, "--max-attempts", "1")
	worker, trap := c.busyWorker()
	crashServer(t, local.Redis(c.home))
	trap.fate <- deliver
	worker.awaitLog("waiting for Redis")
	startServer(t, local.Redis(c.home))
	c.verify(threePacks)
	c.expectNoCharge()
	worker.awaitLog("Redis is back")
	worker.expectQuiet()
}

// A full Redis answers PING, but neither takes nor hands out a task.
func TestRedisOutOfMemory(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	c.setRedis("maxmemory", "1")
	worker := c.worker()
	worker.awaitLog("OOM")
	c.enqueue(threePacks)
	c.expectCount(0, "files WHERE state <> 'queued'")

	c.setRedis("maxmemory", "0")
	c.verify(onePack, threePacks)
	c.expectNoCharge()
	worker.awaitLog("Redis is back")
	worker.expectQuiet()
}

func TestWorkerStopsWhileRedisIsFrozen(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	worker, trap := c.busyWorker()
	signalServer(t, local.Redis(c.home), syscall.SIGSTOP)
	worker.signal(syscall.SIGTERM)
	signalledAt := time.Now()
	trap.fate <- deliver
	worker.expectExit(0)
	if waited := time.Since(signalledAt); waited > 30*time.Second {
		t.Errorf("the worker sat through Redis's timeouts for %v", waited)
	}
	signalServer(t, local.Redis(c.home), syscall.SIGCONT)
	c.run("worker", "--drain")
	c.verify(onePack)
}

func TestTwoInstallationsShareARedis(t *testing.T) {
	first := newCluster(t)
	second := connect(t, first.home, testenv.DatabaseURL(t))
	namesake := threePacks
	namesake.seed++
	first.enqueue(threePacks)
	second.enqueue(namesake)
	tasks := len(second.keys("t:*"))

	first.run("worker", "--drain")
	first.verify(threePacks)
	if left := len(second.keys("t:*")); left != tasks || tasks == 0 {
		t.Errorf("%d of the other installation's %d tasks are left", left, tasks)
	}
	second.run("worker", "--drain")
	second.verify(namesake)
}

func TestRedisWithUserDatabaseNumberAndTLS(t *testing.T) {
	c := newCluster(t)
	certified := httptest.NewTLSServer(nil) // only for its certificate
	certified.Close()
	address := newProxy(t, certified.TLS, c.redisSocket()).addresses[0]
	test.Check(t, c.redis.Do(t.Context(), "ACL", "SETUSER", "judge", "on", ">s@cret", "~asynq:*", "+@all", "-@dangerous").Err())
	remote := c.launcher

	for _, refused := range []string{"rediss://judge:s%%40cret@%s/5", "rediss://other:s%%40cret@%s/5?skip_verify=true"} {
		remote.redisURL = fmt.Sprintf(refused, address)
		worker := remote.start(nil, "worker")
		if worker.expectExit(3); worker.logged("cret") {
			t.Error("the password was printed")
		}
	}
	remote.redisURL = fmt.Sprintf("rediss://judge:s%%40cret@%s/5?skip_verify=true", address)
	remote.enqueue(onePack)
	remote.run("worker", "--drain")
	c.verify(onePack)
	if spaces := c.redis.InfoMap(t.Context(), "keyspace").Val()["Keyspace"]; len(spaces) != 1 || spaces["db5"] == "" {
		t.Errorf("the databases in use are %v, want only db5", spaces)
	}
}

func TestWarningOfHarmfulEviction(t *testing.T) {
	c := newCluster(t)
	for policy, harmful := range map[string]bool{"allkeys-lru": true, "volatile-lru": false, "noeviction": false} {
		c.setRedis("maxmemory-policy", policy)
		if warned := c.worker("--drain").logged("maxmemory-policy"); warned != harmful {
			t.Errorf("with %s, warned is %t", policy, warned)
		}
	}
}
