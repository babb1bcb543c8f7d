package check

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// lookahead is how far the work may run ahead of the next file to visit. It bounds the memory for results that wait.
const lookahead = 4096

// inOrder examines the files 0 to n-1 concurrently, and visits them in order. It returns only when all of its
// goroutines have ended.
func inOrder(ctx context.Context, n, goroutines int, examine func(context.Context, int) (File, error), visit func(File) error) error {
	type job struct {
		index int
		done  chan File
	}
	group, ctx := errgroup.WithContext(ctx)
	waiting, unvisited := make(chan job, min(n, lookahead)), make(chan job, min(n, lookahead))
	for range min(goroutines, n) {
		group.Go(func() error {
			for j := range waiting {
				f, err := examine(ctx, j.index)
				if err != nil {
					return err
				}
				j.done <- f
			}
			return nil
		})
	}
	group.Go(func() error {
		defer close(waiting)
		for sent, visited := 0, 0; visited < n; visited++ {
			for ; sent < min(n, visited+lookahead); sent++ {
				j := job{sent, make(chan File, 1)}
				waiting <- j
				unvisited <- j
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case f := <-(<-unvisited).done:
				if err := visit(f); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return group.Wait()
}
