package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// ErrNotFound reports a batch, path or version that is not stored.
	ErrNotFound = errors.New("not found")
	// ErrBusy reports a batch that a live producer is writing to.
	ErrBusy = errors.New("the batch is being enqueued")
	// ErrLost reports a claim or a scan that was cancelled or taken over.
	ErrLost = errors.New("cancelled, or taken over by another process")
	// ErrUnavailable reports that Postgres could not be reached.
	ErrUnavailable = errors.New("cannot reach Postgres")
	// ErrDiskFull reports that Postgres has no room for a write, of which it kept nothing.
	ErrDiskFull = errors.New("the disk of Postgres is full")
)

// A plainError is one of the errors above, told in a sentence that needs no step before it.
type plainError struct {
	kind    error
	message string
}

func (e *plainError) Error() string { return e.message }
func (e *plainError) Unwrap() error { return e.kind }

// A connectError tells only the tries that matter. By default pgx tries each
// address with TLS and then without, and gives a line to both.
type connectError struct{ error }

func (e connectError) Unwrap() error { return e.error }

func (e connectError) Error() string {
	lines := strings.Split(e.error.Error(), "\n")
	var kept []string
	for i, line := range lines {
		if i == len(lines)-1 || !strings.HasSuffix(line, "server refused TLS connection") {
			kept = append(kept, line)
		}
	}
	return strings.Join(slices.Compact(kept), "\n")
}

func noBatch(name string) error {
	return &plainError{ErrNotFound, fmt.Sprintf("there is no batch %q", name)}
}

func noPath(batch, path string) error {
	return &plainError{ErrNotFound, fmt.Sprintf("batch %q has no file %q", batch, path)}
}

func busyError(name string) error {
	return &plainError{ErrBusy, fmt.Sprintf("batch %q is being enqueued by another process", name)}
}

// patience is how long a call waits for Postgres to come back.
const patience = time.Minute

// persist repeats fn while it fails for a passing reason, and is the one place
// where driver errors become this package's.
func persist(ctx context.Context, step string, fn func() error) error {
	pause := &backoff.ExponentialBackOff{
		InitialInterval: 10 * time.Millisecond, MaxInterval: time.Second, Multiplier: 2, RandomizationFactor: 0.3,
	}
	var failingSince time.Time
	for {
		err := fn()
		var plain *plainError
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return fmt.Errorf("%s: %w", step, ctx.Err())
		case errors.As(err, &plain):
			return plain
		case sqlState(err) == codeDiskFull:
			return fmt.Errorf("%s: %w: %w", step, ErrDiskFull, err)
		case sqlState(err) == codeNoPrivilege:
			return fmt.Errorf("%s: this database login may not do that: %w", step, err)
		case !transient(err):
			return fmt.Errorf("%s: %w", step, err)
		case failingSince.IsZero():
			failingSince = time.Now()
		case time.Since(failingSince) > patience:
			return fmt.Errorf("%s: %w: %w", step, ErrUnavailable, err)
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%s: %w: %w (%w)", step, ErrUnavailable, err, ctx.Err())
		case <-time.After(pause.NextBackOff()):
		}
	}
}

const (
	codeIdleTimeout   = "25P03"
	codeSerialization = "40001"
	codeDeadlock      = "40P01"
	codeNoPrivilege   = "42501"
	codeNoTable       = "42P01"
	codeDiskFull      = "53100"
	codeLockTimeout   = "55P03"
	classConnection   = "08"
	classData         = "22"
	classConstraint   = "23"
	classLimit        = "54"
	classShutdown     = "57P"
)

func transient(err error) bool {
	var connect *pgconn.ConnectError
	if errors.As(err, &connect) {
		return true
	}
	switch code := sqlState(err); code {
	case "":
	case codeIdleTimeout, codeSerialization, codeDeadlock, codeLockTimeout:
		return true
	default:
		return strings.HasPrefix(code, classConnection) || strings.HasPrefix(code, classShutdown)
	}
	var network net.Error
	return errors.As(err, &network) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || pgconn.SafeToRetry(err)
}

// refusesData reports an error that lies in the values written rather than in the server's condition.
func refusesData(err error) bool {
	code := sqlState(err)
	return strings.HasPrefix(code, classData) || strings.HasPrefix(code, classConstraint) || strings.HasPrefix(code, classLimit)
}

func sqlState(err error) string {
	var server *pgconn.PgError
	if errors.As(err, &server) {
		return server.Code
	}
	return ""
}
