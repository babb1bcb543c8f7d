package postgres

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

func TestSessionsSetTheirOwnLimits(t *testing.T) {
	ctx := t.Context()
	db := test.Must(Open(ctx, testenv.DirectDatabaseURL(t)+
		"&statement_timeout=7s&lock_timeout=7s&idle_in_transaction_session_timeout=7s&idle_session_timeout=7s&synchronous_commit=off"))
	defer db.Close()
	expect := func(conn *pgx.Conn, want string) error {
		var got string
		err := conn.QueryRow(ctx, `SELECT string_agg(current_setting(name), ' ') FROM unnest(
			'{statement_timeout,lock_timeout,idle_session_timeout,idle_in_transaction_session_timeout,synchronous_commit}'::text[]) name`).Scan(&got)
		if got != want {
			t.Errorf("the settings are %q, want %q", got, want)
		}
		return err
	}
	test.Check(t, db.Read(ctx, "read", func(tx pgx.Tx) error { return expect(tx.Conn(), "0 0 0 0 off") }))
	test.Check(t, db.Write(ctx, "write", func(tx pgx.Tx) error { return expect(tx.Conn(), "0 0 0 15s local") }))
	test.Check(t, db.Heartbeat(ctx, "renew", func(_ context.Context, conn *pgx.Conn) error { return expect(conn, "0 0 0 7s off") }))
	users := test.Must(db.Connect(ctx, func(*pgx.ConnConfig) {}))
	defer users.Close(ctx)
	test.Check(t, expect(users, "7s 7s 7s 7s off"))
}

func TestStatementThatIsGivenUpIsCancelledOnlyOnADirectConnection(t *testing.T) {
	direct := testenv.DirectDatabaseURL(t)
	observer := test.Must(pgx.Connect(t.Context(), direct))
	defer observer.Close(t.Context())
	sleeps := func() (found bool) {
		test.Check(t, observer.QueryRow(t.Context(), `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep')`).Scan(&found))
		return found
	}
	giveUp := func(url string) {
		db := test.Must(Open(t.Context(), url))
		defer db.Close()
		ctx, cancel := context.WithCancel(t.Context())
		var reader sync.WaitGroup
		reader.Go(func() {
			_ = db.Read(ctx, "sleep", func(tx pgx.Tx) error { _, err := tx.Exec(ctx, `SELECT pg_sleep(600)`); return err })
		})
		test.Await(t, "the statement", sleeps)
		cancel()
		reader.Wait()
	}
	giveUp(direct)
	test.Await(t, "the statement's end", func() bool { return !sleeps() })
	if giveUp(testenv.ThroughOneConnection(t, direct)); !sleeps() {
		t.Error("PgBouncer was asked to cancel the statement")
	}
}
