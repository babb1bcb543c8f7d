package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// maxPanicLength limits how much of a panic's value is stored. The log has all of it.
const maxPanicLength = 300

// lost is the cause of an attempt whose worker died, when the file is not known to have killed it. Such an attempt
// never makes a file fail.
const lost store.Cause = "lost"

// An attempt is the result of solving a file once. Exactly one of result, invalid and cause is set.
type attempt struct {
	*member
	elapsed time.Duration

	result  *solver.Result
	verdict store.Verdict
	// For a mismatch, difference describes the first difference, and differences is the stored JSON of all of them.
	difference, differences string
	// answerFormat is the deviation of the expected answer, if it has one.
	answerFormat string

	invalid *solver.Error

	cause   store.Cause
	message string // valid UTF-8 without NUL
}

func (a *attempt) state() store.State {
	switch {
	case a.result != nil:
		return store.Solved
	case a.invalid != nil:
		return store.Invalid
	}
	return store.Failed
}

// attempt solves one file and gives its verdict. If ctx ends first, finished is false and the attempt does not count.
func (w *worker) attempt(ctx context.Context, timeout time.Duration, m *member, input, expected []byte) (a attempt, finished bool) {
	started := time.Now()
	defer func() {
		if value := recover(); value != nil {
			w.log.Error("the solver panicked; please report this with the file", "path", m.path, "panic", value, "stack", string(debug.Stack()))
			message := fmt.Sprint(value)
			a = attempt{cause: store.Panic, message: "the solver panicked: " + strconv.Quote(message[:min(len(message), maxPanicLength)])}
			finished = true
		}
		a.member, a.elapsed = m, cmp.Or(a.elapsed, time.Since(started))
	}()

	var err error
	switch {
	case m.input.Blob == 0:
		err = solver.TooLarge()
	case input == nil, expected == nil && m.expected.Blob != 0:
		err = blob.ErrDamaged
	default:
		limited, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		a.result, err = solver.Solve(limited, input, solver.Options{Kind: m.forced})
	}
	invalid, isInvalid := errors.AsType[*solver.Error](err)
	switch {
	case err == nil:
		a.elapsed = time.Since(started)
		a.judge(expected, m.comparison)
	case isInvalid:
		a = attempt{invalid: invalid}
	case ctx.Err() != nil:
		return attempt{}, false
	case errors.Is(err, context.DeadlineExceeded):
		a = attempt{cause: store.Timeout, message: fmt.Sprintf("not solved within %v", timeout)}
	default:
		a = attempt{cause: store.Damaged, message: err.Error()}
	}
	return a, true
}

// judge compares the result with the expected answer, and sets the verdict. No other code in the worker gives verdicts.
func (a *attempt) judge(expected []byte, comparison solver.Comparison) {
	if expected == nil {
		a.verdict = store.Unchecked
		return
	}
	differences, format := comparison.JudgeAll(a.result, expected)
	if a.verdict = store.Match; len(differences) > 0 {
		a.verdict, a.difference, a.differences = store.Mismatch, differences[0].Description, words.Differences(differences)
	}
	if format != nil {
		a.answerFormat = format.String()
	}
}
