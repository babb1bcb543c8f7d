package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
)

// A QueryError is Postgres's objection to a statement given to [Store.Query].
type QueryError struct {
	Code                  string // SQLSTATE
	Message, Detail, Hint string
	Position              int // in characters from 1, or 0
}

func (e *QueryError) Error() string { return e.Message }

// Query runs one statement of the user's, read-only, and streams its result: one
// call to header, then one to row for each row, whose cells are valid only during
// the call. When ctx ends or a callback fails, the server stops too.
//
// It guards against accidents. Only a SELECT-only login guards against intent.
func (s *Store) Query(ctx context.Context, statement string, header func(columns []string) error, row func([]Cell) error) error {
	// A throwaway connection, so that no SET or LISTEN outlives the statement.
	config := s.pool.Config().ConnConfig
	config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: 2 * time.Second}
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	// Closing rolls the transaction back.
	defer func() { _ = conn.Close(context.WithoutCancel(ctx)) }()

	// After its first snapshot, a transaction can no longer be made writable.
	_, err = conn.Exec(ctx, `BEGIN READ ONLY; SET LOCAL DateStyle = ISO; SET LOCAL jit = off; SELECT`)
	if err == nil {
		err = streamRows(ctx, conn, statement, header, row)
	}
	var server *pgconn.PgError
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &server) && !transient(err):
		return &QueryError{server.Code, server.Message, server.Detail, server.Hint, int(server.Position)}
	}
	return err
}

func streamRows(ctx context.Context, conn *pgx.Conn, statement string, header func([]string) error, row func([]Cell) error) error {
	ctx, stopServer := context.WithCancel(ctx)
	defer stopServer()
	// The extended protocol takes a single statement, so none can follow a COMMIT.
	result := conn.PgConn().ExecParams(ctx, statement, nil, nil, nil, nil)
	fields := result.FieldDescriptions()
	columns, decoders := make([]string, len(fields)), make([]cellDecoder, len(fields))
	for i, field := range fields {
		columns[i], decoders[i] = field.Name, newCellDecoder(conn.TypeMap(), field.DataTypeOID)
	}
	// A statement that fails at once prints no header.
	more := result.NextRow()
	if !more {
		tag, err := result.Close()
		if err != nil {
			return err
		}
		if len(fields) == 0 && !tag.Select() {
			return &QueryError{Message: "the statement returns no rows", Hint: "Give one query, such as SELECT, WITH, TABLE, SHOW or EXPLAIN."}
		}
		return header(columns)
	}
	err := header(columns)
	cells := make([]Cell, len(fields))
	for ; more && err == nil; more = result.NextRow() {
		for i, text := range result.Values() {
			cells[i] = decoders[i].decode(text)
		}
		if err = row(cells); err != nil {
			break
		}
	}
	if err != nil {
		stopServer()
		_, _ = result.Close()
		return err
	}
	_, err = result.Close()
	return err
}

// A ViewColumn describes one column of a view that queries can use.
type ViewColumn struct {
	View, ViewComment   string
	Name, Type, Comment string
}

// Views describes the views on the login's search path, in order of name and position.
func (s *Store) Views(ctx context.Context) ([]ViewColumn, error) {
	return list[ViewColumn](ctx, s.session, "list the views", `
		SELECT v.relname::text, coalesce(obj_description(v.oid, 'pg_class'), ''),
		       a.attname::text, format_type(a.atttypid, a.atttypmod), coalesce(col_description(v.oid, a.attnum), '')
		FROM pg_class v JOIN pg_attribute a ON a.attrelid = v.oid
		WHERE v.relkind = 'v' AND pg_table_is_visible(v.oid)
		  AND v.relnamespace NOT IN ('pg_catalog'::regnamespace, '_puzzleq'::regnamespace)
		ORDER BY v.relname, a.attnum`)
}
