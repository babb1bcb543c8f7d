// Package journal records runs: each time that a command was applied to a batch,
// by whom, from what, and with what effect.
package journal

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/user"
	"strconv"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Command is what a run does.
type Command string

// The commands.
const (
	Run     Command = "run"
	Enqueue Command = "enqueue"
	Retry   Command = "retry"
	Cancel  Command = "cancel"
	Pause   Command = "pause"
	Resume  Command = "resume"
)

const (
	// maxText has room for a commit message.
	maxText = 10_000
	// maxSources keeps a run's row small when a shell's glob names every file.
	maxSources = 100
)

// A Caller says who starts a run, and why.
type Caller struct {
	// Note is free text, such as a commit id.
	Note string
	// Via names the program that acts for someone else, such as "page". It is recorded after the user and the host.
	Via string
}

// Validate reports text that cannot be recorded.
func (c Caller) Validate() error {
	if text := c.Note + c.Via; len(text) > maxText || postgres.RefusesText(text) {
		return fmt.Errorf("a note is at most %d bytes of UTF-8 text", maxText)
	}
	return nil
}

var userAtHost = sync.OnceValue(func() string {
	name := "uid " + strconv.Itoa(os.Getuid()) // a container's user often has no name
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	host, _ := os.Hostname()
	return strings.ToValidUTF8(name+"@"+host, "?")
})

// An Entry is what is known of a run when it begins.
type Entry struct {
	Command Command // Enqueue if empty
	Caller  Caller
	Sources []string
	Narrow  bool // it reads only what has changed since the run before
}

// An ID is the number of a run. It is 0 for none.
type ID int32

// Begin records a run of a batch that the caller has seized, and sets id. If id is set
// already, this is the repeat after a failed COMMIT, and again reports that it took effect.
func (id *ID) Begin(ctx context.Context, tx pgx.Tx, batch int32, e Entry) (again bool, err error) {
	if *id != 0 {
		if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.run WHERE id = $1)`, *id).Scan(&again); again || err != nil {
			return again, err
		}
	}
	by := userAtHost()
	if e.Caller.Via != "" {
		by += " (" + e.Caller.Via + ")"
	}
	return false, tx.QueryRow(ctx, `
		INSERT INTO _puzzleq.run (batch_id, command, started_by, sources, note, narrow) VALUES ($1, $2, $3, $4, nullif($5, ''), $6) RETURNING id`,
		batch, cmp.Or(e.Command, Enqueue), by, e.Sources[:min(len(e.Sources), maxSources)], e.Caller.Note, e.Narrow).Scan(id)
}

// An Effect is what one transaction of a run did to files.
type Effect struct{ Added, Changed, Removed int64 }

// Count adds to a run's counts. It comes last in its transaction, since others of the run wait for the row.
func (id ID) Count(ctx context.Context, tx pgx.Tx, e Effect) error {
	if e == (Effect{}) {
		return nil
	}
	_, err := tx.Exec(ctx, `UPDATE _puzzleq.run SET added = added + $2, changed = changed + $3, removed = removed + $4 WHERE id = $1`,
		id, e.Added, e.Changed, e.Removed)
	return err
}

// Confirm fails if the run's row has fewer added and changed files than its producer has seen committed.
func (id ID) Confirm(ctx context.Context, tx pgx.Tx, committed int64) error {
	var recorded int64
	err := tx.QueryRow(ctx, `SELECT coalesce(sum(added + changed), 0) FROM _puzzleq.run WHERE id = $1`, id).Scan(&recorded)
	if err == nil && recorded < committed {
		return postgres.Plain(postgres.ErrUnavailable,
			"Postgres has lost %d of the files that it had stored, as when a replica that was behind takes over", committed-recorded)
	}
	return err
}

// Seal records what is known only at the end of the sources. Whole says that none of them broke off.
func (id ID) Seal(ctx context.Context, tx pgx.Tx, unchanged, missing int64, whole bool) error {
	_, err := tx.Exec(ctx, `UPDATE _puzzleq.run SET unchanged = $2, missing = $3, whole = $4 WHERE id = $1`, id, unchanged, missing, whole)
	return err
}

// Drop deletes a run that nothing refers to.
func (id ID) Drop(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `DELETE FROM _puzzleq.run WHERE id = $1`, id)
	return err
}

// Finish records that a run has come to its end.
func (id ID) Finish(ctx context.Context, db *postgres.DB) error {
	if id == 0 {
		return nil
	}
	return db.Write(ctx, "finish the run", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE _puzzleq.run SET finished_at = now() WHERE id = $1 AND finished_at IS NULL`, id)
		return err
	})
}
