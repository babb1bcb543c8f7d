package web

import "context"

// turns is a semaphore: it bounds how many requests do something at once.
type turns chan struct{}

// take waits for a turn. It is safe to call end after an error too.
func (t turns) take(ctx context.Context) (end func(), err error) {
	select {
	case t <- struct{}{}:
		return func() { <-t }, nil
	case <-ctx.Done():
		return func() {}, ctx.Err()
	}
}
