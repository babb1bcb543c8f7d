package postgres

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/puzzleq/puzzleq/internal/local"
)

var (
	// ErrUnavailable reports that Postgres could not be reached, or has kept refusing a call for a long time.
	ErrUnavailable = errors.New("cannot reach Postgres")
	// ErrDiskFull reports that Postgres had no room for a write. Nothing of that write was stored.
	ErrDiskFull = errors.New("the disk of Postgres is full")
)

// Plain returns an error that matches kind and has a complete message of its own. Transactions return it as it is,
// without the name of their step in front.
func Plain(kind error, format string, args ...any) error {
	return &plainError{kind, fmt.Sprintf(format, args...)}
}

type plainError struct {
	kind    error
	message string
}

func (e *plainError) Error() string { return e.message }
func (e *plainError) Unwrap() error { return e.kind }

// A connectError is a failure to connect, with a shorter message. By default pgx tries each address with TLS and then
// without, and reports both, though the first line is rarely the cause.
type connectError struct{ error }

func (e connectError) Unwrap() error { return e.error }

func (e connectError) Error() string {
	if stopped := local.WhyUnreachable(e.error); stopped != nil {
		return stopped.Error()
	}
	if server, found := errors.AsType[*pgconn.PgError](e.error); found && server.Code == codeTooManyConnections {
		return server.Message + "; " + whatHoldsConnections
	}
	lines := strings.Split(e.error.Error(), "\n")
	var kept []string
	for i, line := range lines {
		if i == len(lines)-1 || !strings.HasSuffix(line, "server refused TLS connection") {
			kept = append(kept, line)
		}
	}
	return strings.Join(slices.Compact(kept), "\n")
}

// whatHoldsConnections is the advice for a server with too many connections. It gives no counts, since getting those
// would need a connection.
const whatHoldsConnections = "every puzzleq that waits holds one connection (a worker, a watch, each run of a paused batch), and a busy one several. " +
	"Stop some of those, or raise the limit. An administrator can list the holders: " +
	"select application_name, client_addr, count(*) from pg_stat_activity group by 1, 2"

// A brokenError is an error after which the connection was closed.
type brokenError struct{ error }

func (e brokenError) Unwrap() error { return e.error }

const (
	codeReadOnly           = "25006"
	codeSerialization      = "40001"
	codeDeadlock           = "40P01"
	codeNoPrivilege        = "42501"
	codeNameTaken          = "42P07"
	codeTypeTaken          = "42710"
	codeFunctionTaken      = "42723"
	codeDiskFull           = "53100"
	codeTooManyConnections = "53300"
	codeLockTimeout        = "55P03"
	codeCancelled          = "57014"
	classConnection        = "08"
	classData              = "22"
	classConstraint        = "23"
	classLimit             = "54"
)

func unreachable(err error) bool {
	_, refused := errors.AsType[connectError](err)
	_, broken := errors.AsType[brokenError](err)
	return refused || broken || strings.HasPrefix(sqlState(err), classConnection)
}

// transient reports whether a call that failed with err may succeed if it is repeated.
func transient(err error) bool {
	passing := []string{codeReadOnly, codeSerialization, codeDeadlock, codeLockTimeout, codeCancelled}
	return unreachable(err) || slices.Contains(passing, sqlState(err))
}

// RefusesData reports whether err was caused by the values written, rather than by the server's condition.
func RefusesData(err error) bool {
	code := sqlState(err)
	return !unreachable(err) && (strings.HasPrefix(code, classData) || strings.HasPrefix(code, classConstraint) || strings.HasPrefix(code, classLimit))
}

// RefusesText reports whether Postgres cannot store text. Such text cannot be the name of anything stored.
func RefusesText(text string) bool { return !utf8.ValidString(text) || strings.ContainsRune(text, 0) }

func sqlState(err error) string {
	if server, found := errors.AsType[*pgconn.PgError](err); found {
		return server.Code
	}
	return ""
}
