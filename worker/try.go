package worker

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// maxPanicLength bounds what is stored of a panic's value. The log has all of it.
const maxPanicLength = 300

// try solves one file. It reports false if ctx ended first, which says nothing about the file.
func (w *worker) try(ctx context.Context, job store.Job, timeout time.Duration) (try store.Try, finished bool) {
	started := time.Now()
	defer func() {
		if value := recover(); value != nil {
			w.log.Error("the solver panicked; please report this with the file", "path", job.Path, "panic", value, "stack", string(debug.Stack()))
			message := fmt.Sprint(value)
			try = store.Try{Cause: store.Panic, Message: "the solver panicked: " + strconv.Quote(message[:min(len(message), maxPanicLength)])}
			finished = true
		}
		try.Elapsed = time.Since(started)
	}()

	err := job.Err
	if err == nil {
		limited, cancel := context.WithDeadline(ctx, started.Add(timeout))
		defer cancel()
		try.Result, err = solver.Solve(limited, job.Data, solver.Options{Kind: job.Kind})
	}
	invalid, isInvalid := errors.AsType[*solver.Error](err)
	switch {
	case err == nil:
	case isInvalid:
		try = store.Try{Invalid: invalid}
	case ctx.Err() != nil:
		return store.Try{}, false
	case errors.Is(err, context.DeadlineExceeded):
		try = store.Try{Cause: store.Timeout, Message: fmt.Sprintf("not solved within %v", timeout)}
	default:
		try = store.Try{Cause: store.Damaged, Message: err.Error()}
	}
	return try, true
}
