package store_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzleq/puzzleq/store"
)

func TestQueryCannotWrite(t *testing.T) {
	f := newFixture(t)
	connect(t, f.url, `create table notes as select 1 as n; create sequence tickets;
		create procedure wipe(inout n int) language plpgsql as 'begin commit; delete from notes; end'`)
	// A relative name would not do: the server takes only absolute ones.
	export := filepath.Join(f.rows(`show data_directory`)[0], "export.csv")
	for _, statement := range []string{
		`delete from notes`,
		`update notes set n = 2 returning n`,
		`with gone as (delete from notes returning n) select * from gone`,
		`explain analyze insert into notes values (2)`,
		`select 1; delete from notes`,
		`commit; delete from notes`,
		`set transaction read write`,
		`select set_config('transaction_read_only', 'off', true)`,
		`select * into extra from notes`,
		`create temp table extra (n int)`,
		`truncate notes`,
		`drop view mazes`,
		`select nextval('tickets')`,
		`select * from notes for update`,
		`do 'begin delete from notes; end'`,
		`call wipe(1)`,
		`copy notes from stdin`,
		`copy notes to stdout`,
		`copy notes to '` + export + `'`,
		`vacuum full notes`,
		`-- nothing`,
	} {
		if _, err := f.query(statement); !errors.As(err, new(*store.QueryError)) {
			t.Errorf("%s: %v", statement, err)
		}
	}
	// Some versions of Postgres let this through, and only the rollback undoes it.
	_, _ = f.query(`explain analyze create table extra as select 1`)
	f.expect(`select n, to_regclass('extra'), (select is_called from tickets), (select count(*) from mazes) from notes`, "1 - false 0")
	if _, err := os.Stat(export); err == nil {
		t.Error("COPY wrote a file on the server")
	}
}

func TestQueryObjections(t *testing.T) {
	f := newFixture(t)
	for statement, want := range map[string]store.QueryError{
		`select 'é' frm files`:                            {Code: "42601", Position: 16},
		`select nothing_here`:                             {Code: "42703", Position: 8},
		`select 1 / (3 - n) from generate_series(1, 5) n`: {Code: "22012"},
		`select $1::int`:                                  {Code: "42P02"},
		"select 1\x00, 2":                                 {Code: "22021"},
		"select '\xff'":                                   {Code: "22021"},
	} {
		_, err := f.query(statement)
		if got, ok := errors.AsType[*store.QueryError](err); !ok || got.Code != want.Code || got.Position != want.Position {
			t.Errorf("%q: %#v", statement, err)
		}
	}
	if err := f.db.Query(t.Context(), `select 1`, store.Receiver{}); err == nil {
		t.Error("a query ran without callbacks")
	}
	if _, err := f.query(`select pg_terminate_backend(pg_backend_pid()), pg_sleep(60)`); !errors.Is(err, store.ErrUnavailable) {
		t.Errorf("a lost connection: %v", err)
	}
}

func TestQueryTakesAnyStatementWithRows(t *testing.T) {
	f := newFixture(t)
	f.expect("-- why\nselect 1;\n", "1")
	f.expect(`values (1, null), (2, '')`, "1 -", "2 ")
	f.expect(`table files`)
	f.expect(`select set_config('search_path', '', false)`, "")
	f.expect(`show search_path`, `"$user", public`)
}

const sleepers = `select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`

func TestQueryStopsTheServer(t *testing.T) {
	f := newFixture(t)
	// The rows fill the server's buffer, and so arrive before it sleeps.
	const statement = `select repeat('x', 9000), pg_sleep(n / 3 * 600) from generate_series(1, 3) n`

	enough := errors.New("enough")
	err := f.db.Query(t.Context(), statement, store.Receiver{Header: anyHeader, Row: func([]store.Cell) error {
		f.await(sleepers, "1")
		return enough
	}})
	if !errors.Is(err, enough) {
		t.Errorf("after the callback failed: %v", err)
	}
	f.await(sleepers, "0")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = f.db.Query(ctx, statement, store.Receiver{Header: anyHeader, Row: func([]store.Cell) error {
		if ctx.Err() == nil {
			f.await(sleepers, "1")
			cancel()
		}
		return nil
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after the context ended: %v", err)
	}
	f.await(sleepers, "0")
}
