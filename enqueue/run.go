package enqueue

import (
	"context"
	"os"
	"os/user"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// maxSources keeps a run's row small when a shell's glob names every file.
const maxSources = 100

var userAtHost = sync.OnceValue(func() string {
	name := "uid " + strconv.Itoa(os.Getuid()) // a container's user often has no name
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	host, _ := os.Hostname()
	return strings.ToValidUTF8(name+"@"+host, "?")
})

// A run is one command that is applied to a batch: a row of the table run.
type run struct {
	command string
	caller  store.Caller
	sources []string
	// repeated marks a run of a watch after the first. Its scope leaves out the earlier runs, which the
	// watch reports separately.
	repeated bool

	batch int32
	id    int // 0 until it has begun
}

// begin records the run, and saves the batch's counts in the row of the previous run. The caller holds the batch's
// lock. again reports that this is a repeat of a transaction that did commit, so the run is already recorded.
func (r *run) begin(ctx context.Context, tx pgx.Tx) (again bool, err error) {
	if r.id != 0 {
		if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.run WHERE id = $1)`, r.id).Scan(&again); again || err != nil {
			return again, err
		}
	}
	if r.command != "pause" && r.command != "resume" {
		_, err := tx.Exec(ctx, `
			UPDATE _puzzleq.run r SET matched = l.matched, mismatched = l.mismatched, unchecked = l.unchecked, invalid = l.invalid, unsolved = l.unsolved
			FROM _puzzleq.last_run l WHERE l.batch_id = $1 AND r.id = l.run_id`, r.batch)
		if err != nil {
			return false, err
		}
	}
	by := userAtHost()
	if r.caller.Via != "" {
		by += " (" + r.caller.Via + ")"
	}
	return false, tx.QueryRow(ctx, `
		INSERT INTO _puzzleq.run (batch_id, command, started_by, sources, note, narrow) VALUES ($1, $2, $3, $4, nullif($5, ''), $6) RETURNING id`,
		r.batch, r.command, by, r.sources[:min(len(r.sources), maxSources)], r.caller.Note, r.repeated).Scan(&r.id)
}

// open locks the batch, begins the run and calls change, all in one transaction. It does not call change again if an
// earlier COMMIT took effect.
func (r *run) open(ctx context.Context, db *postgres.DB, batch string, change func(pgx.Tx) error) error {
	if err := r.caller.Validate(); err != nil {
		return err
	}
	return db.Write(ctx, r.command, func(tx pgx.Tx) (err error) {
		if r.batch, err = postgres.BatchID(ctx, tx, batch); err != nil {
			return err
		}
		if err := postgres.SeizeBatch(ctx, tx, r.batch, batch); err != nil {
			return err
		}
		if again, err := r.begin(ctx, tx); again || err != nil {
			return err
		}
		return change(tx)
	})
}

// An effect is what one transaction of a run did to files.
type effect struct{ added, changed, removed int }

// count adds to the run's counts. Call it last in a transaction: it locks the run's row, and the run's other
// transactions wait for that.
func (r *run) count(ctx context.Context, tx pgx.Tx, e effect) error {
	_, err := tx.Exec(ctx, `UPDATE _puzzleq.run SET added = added + $2, changed = changed + $3, removed = removed + $4 WHERE id = $1`,
		r.id, e.added, e.changed, e.removed)
	return err
}

// finishRun records that a run has come to its end.
func finishRun(ctx context.Context, db *store.Store, id int) error {
	return (*postgres.DB)(db).Write(ctx, "finish the run", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE _puzzleq.run SET finished_at = now() WHERE id = $1 AND finished_at IS NULL`, id)
		return err
	})
}
