package solver

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

const (
	// A batch is enough work to be worth a lock, and little enough to stay in the cache.
	batchWork  = 500 * time.Microsecond
	batchCases = 256
	// A case above soloMemory, or with pairs above soloWork, gets all goroutines
	// to itself, so that only one huge grid is in memory at a time.
	soloMemory = 32 << 20
	soloWork   = 20 * time.Millisecond
	// maxPooledBytes keeps one huge file from pinning its memory in a pool.
	maxPooledBytes = 1 << 20
)

// A job solves one file. Its goroutines take turns to read a batch of cases and
// then solve it, so reading overlaps solving and each grid stays with one core.
type job struct {
	goroutines int

	mu      sync.Mutex
	file    file
	results [][]int32 // the values of each batch, in the order of the file
}

// A batch is some consecutive cases.
type batch struct {
	cases  []puzzle.Case
	ends   []int // where each case's rows end in values
	values []int32
	solo   bool // the last case needs the job to itself
	// gridBytes is the memory of the grids in cases, up to its capacity.
	gridBytes int
}

var (
	jobs    = sync.Pool{New: func() any { return new(job) }}
	batches = sync.Pool{New: func() any { return new(batch) }}
)

func (j *job) release() {
	clear(j.results)
	j.file, j.results = file{}, j.results[:0]
	jobs.Put(j)
}

func (j *job) run(ctx context.Context) error {
	// The first batch is all there is of most files, and needs no goroutine.
	if err := j.work(ctx, 1); err != nil || j.file.done {
		return err
	}
	if j.goroutines == 1 {
		return j.work(ctx, MaxFileSize)
	}
	return puzzle.Together(ctx, j.goroutines, func(ctx context.Context) error { return j.work(ctx, MaxFileSize) })
}

// work solves batches until the file ends or it has done limit of them.
func (j *job) work(ctx context.Context, limit int) error {
	b := batches.Get().(*batch)
	defer b.release()
	for range limit {
		index, err := j.take(ctx, b)
		if err != nil || len(b.cases) == 0 {
			return err
		}
		if !b.solo {
			if err := b.solve(ctx, j.file.kind, 1); err != nil {
				return err
			}
		}
		values := b.takeValues()
		j.mu.Lock()
		j.results[index] = values
		j.mu.Unlock()
	}
	return nil
}

// take reads the next batch and returns its place. It also solves a solo batch,
// while the lock keeps the other goroutines from reading on.
func (j *job) take(ctx context.Context, b *batch) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	err := b.read(&j.file)
	if err == nil && b.solo {
		err = b.solve(ctx, j.file.kind, j.goroutines)
	}
	j.results = append(j.results, nil)
	return len(j.results) - 1, err
}

func (j *job) values() []int32 {
	if len(j.results) == 1 {
		return j.results[0]
	}
	return slices.Concat(j.results...)
}

func (b *batch) read(f *file) error {
	if b.gridBytes > maxPooledBytes {
		b.cases, b.gridBytes = nil, 0 // or each place in cases would keep the largest grid it ever had
	}
	b.cases, b.ends, b.values, b.solo = b.cases[:0], b.ends[:0], b.values[:0], false
	for work := time.Duration(0); !f.done && !b.solo && work < batchWork && len(b.cases) < batchCases; {
		b.cases = slices.Grow(b.cases, 1)[:len(b.cases)+1] // keeps the grid memory of an earlier batch
		c := &b.cases[len(b.cases)-1]
		c.Values = b.values
		b.gridBytes -= cap(c.Grid.Bits)
		err := f.next(c)
		if b.gridBytes += cap(c.Grid.Bits); err != nil {
			return err
		}
		rows := (len(c.Values) - len(b.values)) / len(f.kind.Columns)
		b.values, b.ends, c.Values = c.Values, append(b.ends, len(c.Values)), nil
		cost := f.kind.Cost(c.Grid.Width, c.Grid.Height, rows)
		work += cost.Work
		b.solo = isSolo(cost, rows)
	}
	return nil
}

func isSolo(cost puzzle.Cost, rows int) bool {
	return cost.Memory > soloMemory || cost.Work > soloWork && rows > 1
}

func (b *batch) solve(ctx context.Context, kind *puzzle.Definition, goroutines int) error {
	start := 0
	for i, end := range b.ends {
		c := &b.cases[i]
		c.Values, start = b.values[start:end], end
		err := kind.Solve(ctx, c, goroutines)
		c.Values = nil
		if err != nil {
			return err
		}
	}
	return nil
}

// takeValues copies small results out, and gives a large one away.
func (b *batch) takeValues() []int32 {
	values := b.values
	if 4*cap(values) > maxPooledBytes {
		b.values = nil
		return values
	}
	return append([]int32(nil), values...)
}

func (b *batch) release() {
	if 4*cap(b.values)+b.gridBytes <= maxPooledBytes {
		batches.Put(b)
	}
}
