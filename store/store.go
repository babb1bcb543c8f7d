// Package store reads and manages what puzzleq keeps in Postgres: puzzle files, their results and their history. To
// store, solve and check files with one call, use package [github.com/puzzleq/puzzleq].
//
// A batch is a named set of inputs with their results and history. A run is one command applied to a batch, such as
// an enqueue or a retry. When an input or its expected answer changes, its path gets a new version, and the old
// version stays in the history.
//
// [Open] a database, and then:
//
//   - [Store.Batches] tells how far each batch has come, and [Store.Wait] waits for one.
//   - [Store.Files] lists a batch's files and their results, chosen by a [Filter].
//   - [Store.Runs], [Store.Versions], [Store.Attempts] and [Store.Diff] tell what changed.
//   - [Store.Query] runs your own SQL on the views.
//   - [Store.Prune] deletes batches.
//
// Package [github.com/puzzleq/puzzleq/enqueue] adds, retries, cancels and pauses files, and package
// [github.com/puzzleq/puzzleq/worker] solves them.
//
// Every method but Query repeats its transaction after a lost connection.
package store

import (
	"context"
	"errors"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Store is a pool of connections to one puzzleq database. It is safe for concurrent use.
type Store postgres.DB

var (
	// ErrBadURL reports a URL that [Open] cannot parse. The error never quotes the URL, which may hold a password.
	ErrBadURL = postgres.ErrBadURL
	// ErrUnavailable reports a server that cannot be reached.
	ErrUnavailable = postgres.ErrUnavailable
	// ErrDiskFull reports a server that has no room to write.
	ErrDiskFull = postgres.ErrDiskFull
	// ErrNotFound reports a batch, path or version that is not stored.
	ErrNotFound = postgres.ErrNotFound
	// ErrPruned reports a question about a time or a version that was pruned.
	ErrPruned = errors.New("that part of the history was pruned")
	// ErrBusy reports a batch that another process is enqueueing.
	ErrBusy = errors.New("the batch is being enqueued")
	// ErrLost reports work that was cancelled, or taken over by another process.
	ErrLost = errors.New("cancelled, or taken over by another process")
)

// Open connects to the database at url and brings its schema up to date.
func Open(ctx context.Context, url string) (*Store, error) {
	db, err := postgres.Open(ctx, url)
	return (*Store)(db), err
}

// Close waits for statements in progress and closes the connections. End longer calls first, such as [Store.Wait].
func (s *Store) Close() { s.db().Close() }

// Installation returns this database's id. It keeps the queues of different databases apart in a shared Redis.
func (s *Store) Installation() string { return s.db().Installation() }

func (s *Store) db() *postgres.DB { return (*postgres.DB)(s) }
