package store

import (
	"context"
	"sync"
)

// readAhead has consume take what produce emits, and lets produce work on the next item meanwhile.
// That begins only after the first item, which is all that many callers want.
func readAhead[T any](ctx context.Context, produce func(ctx context.Context, emit func(T) error) error, consume func(T) error) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	items, wanted := make(chan T), make(chan struct{})
	var producer sync.WaitGroup
	defer producer.Wait()
	defer cancel()
	var produceErr error
	producer.Go(func() {
		defer close(items)
		produceErr = produce(ctx, func(item T) error {
			select {
			case items <- item:
			case <-ctx.Done():
				return ctx.Err()
			}
			select {
			case <-wanted:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	wantMore := sync.OnceFunc(func() { close(wanted) })
	for item := range items {
		if err := consume(item); err != nil {
			return err
		}
		wantMore()
	}
	return produceErr
}
