package puzzle

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
)

// failOnce returns work that fails in one goroutine, and waits to be stopped in the others.
func failOnce(fail func() error) func(context.Context) error {
	var started atomic.Int32
	return func(ctx context.Context) error {
		if started.Add(1) == 2 {
			return fail()
		}
		<-ctx.Done()
		return ctx.Err()
	}
}

func TestTogetherReturnsTheFirstError(t *testing.T) {
	if err := Together(t.Context(), 4, failOnce(func() error { return io.EOF })); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestTogetherRaisesAPanicInTheCaller(t *testing.T) {
	defer func() {
		if value := recover(); value != "broken" {
			t.Errorf("recovered %v", value)
		}
	}()
	err := Together(t.Context(), 4, failOnce(func() error { panic("broken") }))
	t.Errorf("returned %v", err)
}
