package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// ErrUnavailable reports that Postgres could not be reached.
	ErrUnavailable = errors.New("cannot reach Postgres")
	// ErrDiskFull reports that Postgres has no room for a write, of which it kept nothing.
	ErrDiskFull = errors.New("the disk of Postgres is full")
)

// Plain returns an error of the given kind whose message is a whole sentence, so that no step is put before it.
func Plain(kind error, format string, args ...any) error {
	return &plainError{kind, fmt.Sprintf(format, args...)}
}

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

// patience is how long a call waits for Postgres to come back.
const patience = time.Minute

// Persist repeats fn while it fails for a passing reason, and is the one place
// where driver errors become this package's.
func Persist(ctx context.Context, step string, fn func() error) error {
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
	codeReadOnly      = "25006"
	codeIdleTimeout   = "25P03"
	codeSerialization = "40001"
	codeDeadlock      = "40P01"
	codeNoPrivilege   = "42501"
	codeNoTable       = "42P01"
	codeNameTaken     = "42P07"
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

// RefusesData reports an error that lies in the values written rather than in the server's condition.
func RefusesData(err error) bool {
	code := sqlState(err)
	return strings.HasPrefix(code, classData) || strings.HasPrefix(code, classConstraint) || strings.HasPrefix(code, classLimit)
}

// RefusesText reports text that Postgres cannot store, and that therefore names nothing.
func RefusesText(text string) bool { return !utf8.ValidString(text) || strings.ContainsRune(text, 0) }

func sqlState(err error) string {
	var server *pgconn.PgError
	if errors.As(err, &server) {
		return server.Code
	}
	return ""
}
