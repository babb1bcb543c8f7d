package solver

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

const (
	// These limit a batch of cases: enough work to be worth taking the lock, and little enough to stay in
	// the CPU cache.
	batchWork  = 500 * time.Microsecond
	batchCases = 256
	// A case that needs more than soloMemory, or has several pairs and needs more than soloWork, is solved alone by
	// all goroutines, so that only one huge grid is in memory at a time.
	soloMemory = 32 << 20
	soloWork   = 20 * time.Millisecond
	// maxPooledBytes keeps one huge file from pinning its memory in a pool.
	maxPooledBytes = 1 << 20
	// A result grows by doubling up to maxGuessedBytes. Beyond that, its final size is found by scanning the rest of
	// the file, so that a huge result is not copied and so in memory twice.
	maxGuessedBytes = 8 << 20
)

// A job solves one file. Its goroutines take turns to read a batch of cases and
// then solve it, so reading overlaps solving and each grid stays with one core.
type job struct {
	parallelism int // as in Options

	mu     sync.Mutex
	file   file
	values []int32 // the result, with a gap for each batch that is being solved
}

// A batch is some consecutive cases of one file. It has nothing to do with the batches of package store.
type batch struct {
	cases  []puzzle.Case
	ends   []int // where each case's rows end in values
	values []int32
	solo   bool // the last case is solved with no other batch being read; see soloMemory
	// gridBytes is the memory of the grids in cases, including those between its length and its capacity.
	gridBytes int
}

var (
	jobs    = sync.Pool{New: func() any { return new(job) }}
	batches = sync.Pool{New: func() any { return new(batch) }}
)

func (j *job) release() {
	j.file, j.values = file{}, nil
	jobs.Put(j)
}

func (j *job) run(ctx context.Context) error {
	// Most files fit in one batch, so solve the first without starting a goroutine.
	if err := j.work(ctx, 1); err != nil || j.file.done {
		return err
	}
	if n := j.goroutines(); n > 1 {
		return puzzle.Together(ctx, n, func(ctx context.Context) error { return j.work(ctx, MaxFileSize) })
	}
	return j.work(ctx, MaxFileSize)
}

// goroutines returns how many goroutines the job may use. It is called only for large files, since GOMAXPROCS takes
// the scheduler's lock.
func (j *job) goroutines() int {
	if j.parallelism > 0 {
		return j.parallelism
	}
	return runtime.GOMAXPROCS(0)
}

// work solves batches until the file ends or it has done limit of them.
func (j *job) work(ctx context.Context, limit int) error {
	b := batches.Get().(*batch)
	defer b.release()
	for range limit {
		start, err := j.take(ctx, b)
		if err != nil || len(b.cases) == 0 {
			return err
		}
		if !b.solo {
			if err := b.solve(ctx, j.file.kind, 1); err != nil {
				return err
			}
		}
		j.mu.Lock()
		copy(j.values[start:], b.values)
		j.mu.Unlock()
	}
	return nil
}

// take reads the next batch and returns where its values go. It also solves a solo
// batch, while the lock keeps the other goroutines from reading on.
func (j *job) take(ctx context.Context, b *batch) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if err := b.read(&j.file); err != nil {
		return 0, err
	}
	start := len(j.values)
	j.makeRoom(b)
	if b.solo {
		return start, b.solve(ctx, j.file.kind, j.goroutines())
	}
	return start, nil
}

// makeRoom extends the result by the values of b.
func (j *job) makeRoom(b *batch) {
	f, size := &j.file, len(j.values)+len(b.values)
	switch {
	case size <= cap(j.values):
	case len(j.values) == 0 && f.done && 4*cap(b.values) > maxPooledBytes:
		j.values = b.values // take the buffer: it is the whole result, and too large for the pool
	case 2*4*size > maxGuessedBytes:
		j.values = append(make([]int32, 0, size+f.valuesLeft()), j.values...)
	default:
		j.values = puzzle.Reserve(j.values, len(b.values))
	}
	j.values = j.values[:size]
}

func (b *batch) read(f *file) error {
	if b.gridBytes > maxPooledBytes {
		b.cases, b.gridBytes = nil, 0 // otherwise each element of cases would keep the largest grid it ever had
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

func (b *batch) release() {
	if 4*cap(b.values)+b.gridBytes <= maxPooledBytes {
		batches.Put(b)
	}
}
