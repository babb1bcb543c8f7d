package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/postgres/schema"
)

// A QueryError says why Postgres, or [Store.Query] itself, rejected a statement.
type QueryError struct {
	Code                  string // SQLSTATE
	Message, Detail, Hint string
	Position              int // where in the statement, in characters from 1; 0 if unknown
}

func (e *QueryError) Error() string { return e.Message }

// The codes of statements that Query refuses by itself.
const (
	codeBadText     = "22021"
	codeReadOnly    = "25006"
	codeNoParameter = "42P02"
)

// A Receiver has the callbacks to which [Store.Query] passes a result: Header once, and then Row for each
// row. Both are required.
type Receiver struct {
	Header func(columns []string) error
	Row    func([]Cell) error // the cells are valid only during the call
	// Warning, if set, is called once for each distinct warning from the server.
	Warning func(message string)
}

func (r Receiver) onNotice() pgconn.NoticeHandler {
	heard := map[string]bool{}
	return func(_ *pgconn.PgConn, notice *pgconn.Notice) {
		if r.Warning != nil && notice.SeverityUnlocalized == "WARNING" && !heard[notice.Message] {
			heard[notice.Message] = true
			r.Warning(notice.Message)
		}
	}
}

// Query runs one SQL statement in a read-only transaction, and streams its result to the receiver. When
// ctx ends or a callback fails, the statement is cancelled on the server too. Times are in the local
// zone, unless PGTZ or the URL names another.
//
// The read-only transaction guards against accidents only. To run SQL that you do not trust, use a login
// that may only SELECT.
func (s *Store) Query(ctx context.Context, statement string, to Receiver) error {
	if to.Header == nil || to.Row == nil {
		return errors.New("a query needs both callbacks, header and row")
	}
	if postgres.RefusesText(statement) {
		return &QueryError{Code: codeBadText, Message: "the statement is not UTF-8 text", Hint: "Save it as UTF-8."}
	}
	// A throwaway connection, so that no SET or LISTEN outlives the statement. It keeps the login's statement_timeout.
	conn, err := s.db().Connect(ctx, func(config *pgx.ConnConfig) {
		config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler { return canceller{conn} }
		config.OnNotice = to.onNotice()
	})
	if err != nil {
		return queryFailure(ctx, err)
	}
	// Closing rolls the transaction back.
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()

	// After its first snapshot, a transaction can no longer be made writable.
	_, err = conn.Exec(ctx, `BEGIN READ ONLY; SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 1;
		SET LOCAL jit = off; SET LOCAL idle_in_transaction_session_timeout = 0;`+schema.FindViews)
	if err == nil {
		err = useLocalZone(ctx, conn)
	}
	if err != nil {
		return queryFailure(ctx, err)
	}
	// The extended protocol takes a single statement, so none can follow a COMMIT.
	described, err := conn.PgConn().Prepare(ctx, "", statement, nil)
	switch {
	case err != nil:
		return queryFailure(ctx, err)
	case len(described.Fields) == 0:
		// Do not run a statement without columns: even READ ONLY would let COPY overwrite a file on the server.
		return &QueryError{
			Code: codeReadOnly, Message: "the statement returns no columns, so it was not run",
			Hint: "Give one query, such as SELECT, WITH, TABLE, SHOW or EXPLAIN.",
		}
	case len(described.ParamOIDs) > 0:
		return &QueryError{Code: codeNoParameter, Message: "the statement has parameters", Hint: "Write a value in place of $1."}
	}
	return streamRows(ctx, conn, described.Fields, to.Header, to.Row)
}

// cancelGrace is how long the server gets to stop a statement before the connection is abandoned.
const cancelGrace = 2 * time.Second

// A canceller has the server stop a statement whose context has ended. Unlike
// pgx's own, it waits for the reply: hanging up first crashes PgBouncer 1.18.
type canceller struct{ conn *pgconn.PgConn }

func (c canceller) HandleCancel(ended context.Context) {
	deadline := time.Now().Add(cancelGrace)
	_ = c.conn.Conn().SetDeadline(deadline)
	ctx, cancel := context.WithDeadline(context.WithoutCancel(ended), deadline)
	defer cancel()
	_ = c.conn.CancelRequest(ctx) // if it fails, the deadline ends the statement's wait
}

// HandleUnwatchAfterCancel leaves the deadline set, since the connection is about to be closed.
func (canceller) HandleUnwatchAfterCancel() {}

// queryFailure returns a [QueryError] if the server rejected the statement, and [ErrUnavailable] if the
// server was lost.
func queryFailure(ctx context.Context, err error) error {
	server, isServers := errors.AsType[*pgconn.PgError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isServers && server.SeverityUnlocalized == "ERROR":
		return &QueryError{server.Code, server.Message, server.Detail, server.Hint, int(server.Position)}
	}
	return fmt.Errorf("%w: %w", postgres.ErrUnavailable, err)
}

// streamRows runs the connection's unnamed statement.
func streamRows(ctx context.Context, conn *pgx.Conn, fields []pgconn.FieldDescription, header func([]string) error, row func([]Cell) error) error {
	columns, decoders := make([]string, len(fields)), make([]cellDecoder, len(fields))
	for i, field := range fields {
		columns[i], decoders[i] = field.Name, newCellDecoder(conn.TypeMap(), field.DataTypeOID)
	}
	ctx, stopServer := context.WithCancel(ctx)
	defer stopServer()
	result := conn.PgConn().ExecPrepared(ctx, "", nil, nil, nil)
	// Read the first row before calling header, so that a statement that fails at once gives no header.
	if !result.NextRow() {
		if _, err := result.Close(); err != nil {
			return queryFailure(ctx, err)
		}
		return header(columns)
	}
	cells := make([]Cell, len(fields))
	err := header(columns)
	for more := true; more && err == nil; more = err == nil && result.NextRow() {
		for i, value := range result.Values() {
			if cells[i] = (Cell{}); value != nil {
				cells[i] = decoders[i].decode(string(value))
			}
		}
		err = row(cells)
	}
	if err != nil {
		stopServer()
		_, _ = result.Close()
		return err
	}
	if _, err := result.Close(); err != nil {
		return queryFailure(ctx, err)
	}
	return nil
}
