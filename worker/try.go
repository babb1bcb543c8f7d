package worker

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// maxPanicLength bounds what is stored of a panic's value. The log has all of it.
const maxPanicLength = 300

// A timeLimit gives each file of a pack its timeout, and up to a hundredth more.
// Making a context takes a third as long as solving a small file, so files that
// start within that hundredth share one.
type timeLimit struct {
	parent  context.Context
	timeout time.Duration

	shared      context.Context
	sharedUntil time.Time
	cancel      context.CancelFunc
}

func (l *timeLimit) from(start time.Time) context.Context {
	if start.After(l.sharedUntil) {
		l.stop()
		l.sharedUntil = start.Add(l.timeout / 100)
		l.shared, l.cancel = context.WithDeadline(l.parent, l.sharedUntil.Add(l.timeout))
	}
	return l.shared
}

func (l *timeLimit) stop() {
	if l.cancel != nil {
		l.cancel()
	}
}

// try solves one file. It reports false if the limit's parent ended first, which says nothing about the file.
func (w *worker) try(limit *timeLimit, job pack.Job) (try ledger.Try, finished bool) {
	started := time.Now()
	defer func() {
		if value := recover(); value != nil {
			w.log.Error("the solver panicked; please report this with the file", "path", job.Path, "panic", value, "stack", string(debug.Stack()))
			message := fmt.Sprint(value)
			try = ledger.Try{Cause: store.Panic, Message: "the solver panicked: " + strconv.Quote(message[:min(len(message), maxPanicLength)])}
			finished = true
		}
		try.Elapsed = time.Since(started)
	}()

	err := job.Err
	if err == nil {
		try.Result, err = solver.Solve(limit.from(started), job.Data, solver.Options{Kind: job.Kind})
	}
	invalid, isInvalid := errors.AsType[*solver.Error](err)
	switch {
	case err == nil:
	case isInvalid:
		try = ledger.Try{Invalid: invalid}
	case limit.parent.Err() != nil:
		return ledger.Try{}, false
	case errors.Is(err, context.DeadlineExceeded):
		try = ledger.Try{Cause: store.Timeout, Message: fmt.Sprintf("not solved within %v", limit.timeout)}
	default:
		try = ledger.Try{Cause: store.Damaged, Message: err.Error()}
	}
	return try, true
}
