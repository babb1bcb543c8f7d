package faults

import (
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/workload"
)

func reportSpread(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
	b.ReportMetric(times[len(times)-1].Seconds(), "worst-s")
}

// BenchmarkRecovery times kill -9 of a worker until another one holds its files.
func BenchmarkRecovery(b *testing.B) {
	c := newPrivateCluster(b)
	// No claim lapses in the first seconds of a Postgres.
	c.awaitCount(1, "pg_postmaster_start_time() started WHERE started < now() - interval '4 s'")
	var times []time.Duration
	for b.Loop() {
		slow := batch{name: fmt.Sprint("slow", len(times)), size: 1, odd: []file{{path: "slow.in", data: workload.Slow()}}}
		running := "files WHERE path = 'slow.in' AND state = 'running'"
		victim := c.worker()
		c.enqueue(slow)
		c.awaitCount(1, running)
		survivor := c.worker()

		killedAt := time.Now()
		victim.kill()
		c.awaitCount(1, "attempts WHERE path = 'slow.in' AND outcome = 'lost' AND batch = '"+slow.name+"'")
		c.awaitCount(1, running)
		times = append(times, time.Since(killedAt))

		c.run("cancel", slow.name)
		survivor.kill()
	}
	reportSpread(b, times)
}

// BenchmarkSilence times how long a worker keeps a pack whose connection has gone silent in the middle of its COPY.
func BenchmarkSilence(b *testing.B) {
	c := newPrivateCluster(b)
	proxied, proxy := c.viaPostgresProxy()
	proxied.worker()
	var times []time.Duration
	for b.Loop() {
		trap := proxy.arm(recordCopy)
		c.enqueue(batch{name: fmt.Sprint("silent", len(times)), size: 10})
		trap.await(b)
		began := time.Now()
		trap.fate <- silenceBefore
		c.settle()
		times = append(times, time.Since(began))
	}
	reportSpread(b, times)
}

// BenchmarkSmallBatchBehindHuge times enqueue --wait of 10 files while one worker has at least 200,000 before it.
func BenchmarkSmallBatchBehindHuge(b *testing.B) {
	const ahead = 200_000
	c := newPrivateCluster(b)
	var times []time.Duration
	for b.Loop() {
		huge := batch{name: fmt.Sprint("huge", len(times)), size: ahead + ahead/4, seed: uint64(len(times))}
		c.enqueue(huge)
		worker := c.worker()
		c.awaitCount(1, "batches WHERE solved > 0 AND name = '"+huge.name+"'")
		c.expectCount(1, fmt.Sprint("batches WHERE queued >= ", ahead))

		began := time.Now()
		c.enqueue(batch{name: fmt.Sprint("small", len(times)), size: 10}, "--wait")
		times = append(times, time.Since(began))

		c.run("cancel", huge.name)
		c.settle()
		worker.signal(syscall.SIGTERM)
		worker.expectExit(0)
	}
	reportSpread(b, times)
}
