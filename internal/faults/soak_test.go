package faults

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

var (
	soakTime = flag.Duration("soak", 0, "how long TestSoak applies faults (default: a few seconds, on small batches)")
	soakSeed = flag.Uint64("seed", 1, "seed of TestSoak's faults and files")
)

const (
	soakWorkers   = 4
	soakProducers = 3
	shortSoak     = 6 * time.Second
)

// A soak is a cluster under random faults. Each worker, producer and server has
// a lane with its own random numbers, so a seed fixes each one's series of
// faults, though not how they interleave.
type soak struct {
	*cluster
	pair      *pair
	ctx       context.Context // ends when the faults do
	batchSize int

	mu      sync.Mutex
	faults  map[string]int
	batches []batch
}

type lane struct {
	*soak
	rng *rand.Rand
}

func TestSoak(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := &soak{batchSize: 8000, faults: map[string]int{}}
	jobs := []func(lane){lane.troubleRedis}
	duration := *soakTime
	if duration == 0 {
		// It would end before Postgres is struck.
		duration, s.batchSize, s.cluster = shortSoak, 400, connect(t, testenv.Home(t), testenv.DatabaseURL(t))
	} else {
		s.cluster, s.pair = newReplicatedCluster(t, synchronous)
		jobs = append(jobs, lane.troublePostgres)
	}
	ctx, cancel := context.WithTimeout(t.Context(), duration)
	defer cancel()
	s.ctx = ctx

	for range soakWorkers {
		jobs = append(jobs, lane.troubleWorker)
	}
	for i := range soakProducers {
		jobs = append(jobs, func(l lane) { l.produce(fmt.Sprint("producer", i)) })
	}
	var lanes sync.WaitGroup
	for i, job := range jobs {
		lanes.Go(func() { job(lane{s, rand.New(rand.NewPCG(*soakSeed, uint64(i)))}) })
	}
	if lanes.Wait(); t.Failed() {
		return
	}
	s.db.Reset()
	ended, _ := ctx.Deadline()
	s.settle()
	t.Logf("all work was done %v after the faults ended", time.Since(ended).Round(time.Second))
	s.verify(s.batches...)
	s.verifySteering()
	s.expectCount(len(s.batches), "batches WHERE state = 'finished'")
	s.report(duration)
}

func (s *soak) report(duration time.Duration) {
	total := 0
	for _, kind := range slices.Sorted(maps.Keys(s.faults)) {
		s.t.Logf("%5d  %s", s.faults[kind], kind)
		total += s.faults[kind]
	}
	s.t.Logf("%d faults in %v with seed %d; %d files in %d batches, each recorded once with the right answers; %d attempts were lost with their worker",
		total, duration, *soakSeed, s.count("files"), len(s.batches), s.count("attempts WHERE outcome IN ('lost', 'crash')"))
}

func (s *soak) note(fault string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults[fault]++
}

// pause waits for a random time up to limit, and reports whether the soak goes on.
func (l lane) pause(limit time.Duration) bool {
	return l.sleep(time.Duration(l.rng.Int64N(int64(limit))))
}

func (l lane) sleep(d time.Duration) bool {
	select {
	case <-l.ctx.Done():
		return false
	case <-time.After(d):
		return !l.t.Failed()
	}
}

func pick[T any](l lane, choices ...T) T { return choices[l.rng.IntN(len(choices))] }
