package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/backup"
	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/servers"
	"github.com/puzzleq/puzzleq/store"
)

const (
	exitFine     = 0
	exitProblems = 1
	exitUsage    = 2
	exitFailure  = 3
	// ExitInterrupted is the status of a command that a signal cut short.
	ExitInterrupted = 130
)

// ErrTerminated is the cause with which SIGTERM ends Main's context. A worker, watch or server then exits with status 0.
var ErrTerminated = errors.New("terminated")

// errProblems ends a command that has reported problems with the data.
var errProblems = errors.New("the data has problems")

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A hintedError comes with a line on what to do.
type hintedError struct {
	error
	hint string
}

func (e hintedError) Unwrap() error { return e.error }

// problemsIf adds errProblems to the outcome of writing a report, unless the writing really failed.
func problemsIf(problems bool, writeErr error) error {
	if problems && (writeErr == nil || closedPipe(writeErr)) {
		return errProblems
	}
	return writeErr
}

// stopped is how a long-running command ends when ctx does.
func stopped(ctx context.Context) error {
	if errors.Is(context.Cause(ctx), ErrTerminated) {
		return nil
	}
	return ctx.Err()
}

// exit reports err, and is the one place where errors become exit statuses.
func (a *app) exit(ctx context.Context, cmd *cobra.Command, err error) int {
	switch {
	case err == nil, closedPipe(err):
		return exitFine
	case errors.Is(err, errProblems):
		return exitProblems
	case ctx.Err() != nil:
		a.stderr.say("puzzleq: interrupted")
		a.sayHint(err)
		return ExitInterrupted
	case !a.began:
		// Cobra's messages have several lines of their own.
		a.stderr.sayLines("puzzleq: " + hidePasswords(err.Error()))
		a.stderr.say("See: %s --help", cmd.CommandPath())
		return exitUsage
	}
	status, message := exitFailure, err.Error()
	if isWrongUsage(err) {
		status, message = exitUsage, hidePasswords(message)
	}
	a.stderr.sayLines("puzzleq: " + message)
	a.sayHint(err)
	return status
}

func isWrongUsage(err error) bool {
	_, marked := errors.AsType[usageError](err)
	_, refused := errors.AsType[backup.Refusal](err)
	mistakes := []error{store.ErrNotFound, store.ErrPruned, store.ErrBadGlob, store.ErrBadURL, enqueue.ErrOutsideRoot, queue.ErrBadURL, draw.ErrWindow, check.ErrCannotStart, check.ErrStrayOutputs, export.ErrExists, export.ErrInTheWay}
	return marked || refused || slices.ContainsFunc(mistakes, func(mistake error) bool { return errors.Is(err, mistake) })
}

func (a *app) sayHint(err error) {
	if hinted, ok := errors.AsType[hintedError](err); ok {
		a.stderr.sayLines(hinted.hint)
	} else if errors.Is(err, store.ErrDiskFull) {
		a.stderr.say("Make room, or drop old batches with puzzleq prune; then run the same command again.")
	} else if errors.Is(err, syscall.ENOSPC) {
		a.stderr.say("Make room on that disk, then run the same command again.")
	} else if a.servers.NamedRedis() != "" && errors.Is(err, queue.ErrUnavailable) {
		a.stderr.say("Check the server and %s or --redis-url. With neither, puzzleq runs its own.", servers.RedisVariable)
	}
}

// hidePasswords is for an error that quotes a URL given in the wrong place, such as for a batch's name.
func hidePasswords(message string) string {
	return regexp.MustCompile(`(://[^\s:/@]*:)\S*(@)|(password=)[^\s&"]+`).ReplaceAllString(message, "$1$3***$2")
}

// closedPipe reports that the reader of our output has gone, as head does. A server that hangs up does not count.
func closedPipe(err error) bool {
	path, isFile := errors.AsType[*fs.PathError](err)
	return isFile && errors.Is(path, syscall.EPIPE)
}

// outlastReader makes the command go on after its output pipe closes, and drops the rest of the output.
// It is for commands whose exit status depends on every file that they list.
func (a *app) outlastReader() {
	if !isTerminal(a.stdout) {
		a.stdout = &patientWriter{Writer: a.stdout}
	}
}

func (a *app) readerHasLeft() bool {
	w, isPatient := a.stdout.(*patientWriter)
	return isPatient && w.closed
}

type patientWriter struct {
	io.Writer
	closed bool
}

func (w *patientWriter) Write(p []byte) (int, error) {
	if !w.closed {
		n, err := w.Writer.Write(p)
		if w.closed = closedPipe(err); !w.closed {
			return n, err
		}
	}
	return len(p), nil
}
