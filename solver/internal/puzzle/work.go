package puzzle

import (
	"context"
	"sync"
)

// pollSteps is how many steps pass between checks of the context. That is well under a millisecond of work, unless each
// step misses the cache.
const pollSteps = 1 << 15

// A Pace checks a context at intervals during long work.
type Pace struct {
	ctx   context.Context
	steps int
	err   error
}

// NewPace returns a Pace for ctx.
func NewPace(ctx context.Context) Pace { return Pace{ctx: ctx} }

// Spend counts some steps of work. It returns false once it has seen that the context has ended.
func (p *Pace) Spend(steps int) bool {
	if p.steps += steps; p.steps >= pollSteps {
		p.steps, p.err = 0, p.ctx.Err()
	}
	return p.err == nil
}

// Err returns the context's error once Spend has seen it.
func (p *Pace) Err() error { return p.err }

// Together runs work on n goroutines, the caller's among them, and waits for
// all. The first error or panic ends the context of the others, and is returned
// or raised again in the caller's goroutine.
func Together(ctx context.Context, n int, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		mu       sync.Mutex
		first    error
		panicked any
		helpers  sync.WaitGroup
	)
	run := func() {
		var err error
		defer func() {
			value := recover()
			if err == nil && value == nil {
				return
			}
			mu.Lock()
			defer mu.Unlock()
			if first == nil {
				first = err
			}
			if panicked == nil {
				panicked = value
			}
			cancel()
		}()
		err = work(ctx)
	}
	for range n - 1 {
		helpers.Go(run)
	}
	run()
	helpers.Wait()
	if panicked != nil {
		panic(panicked)
	}
	return first
}
