// Package store reads and manages puzzleq's record in Postgres.
//
// [Open] a database, and then:
//
//   - [Store.Batches] tells how far each batch has come, and [Store.Wait] waits for one.
//   - [Store.Files] lists a batch's files and their results, chosen by a [Filter].
//   - [Store.Runs], [Store.Versions], [Store.Attempts] and [Store.Diff] tell what changed.
//   - [Store.Query] runs your own SQL on the views.
//   - [Store.Prune] deletes batches.
//
// Package enqueue adds files and steers batches, and package worker solves them.
//
// Every method but Query repeats its transaction after a lost connection.
package store

import (
	"context"
	"errors"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Store is a pool of connections to one installation. It is safe for concurrent use.
type Store postgres.DB

var (
	// ErrBadURL reports a URL that [Open] cannot read. The error never quotes it.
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

// Close waits for calls in progress and closes the connections.
func (s *Store) Close() { s.db().Close() }

// Installation returns the id that sets this database's queues apart in Redis.
func (s *Store) Installation() string { return s.db().Installation() }

func (s *Store) db() *postgres.DB { return (*postgres.DB)(s) }
