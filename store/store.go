// Package store is puzzleq's record in Postgres, and holds every SQL statement.
//
// Programs read results with [Store.Batches], [Store.Files], [Store.Diff]
// and [Store.Query]. [Scan] and [Shift] are the two halves of the queue
// protocol that packages enqueue and worker drive.
//
// Every method repeats its whole transaction after a lost connection, so each
// is safe to run again when the fate of a COMMIT is unknown. Locks are taken in
// one order: the batch, then the blobs, then packs by id.
package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const connectTimeout = 4 * time.Second

// Store is a connection pool to one installation. It is safe for concurrent use.
type Store struct {
	session
	pool *pgxpool.Pool
	// pulse carries renewals, which must not wait behind long commits.
	pulse        *pgxpool.Pool
	installation string
}

// Open connects to the database at url and brings its schema up to date. It
// refuses a schema newer than this program's. An up-to-date database needs only
// the right to SELECT.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	s := &Store{}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("set up Postgres connections: %w", err)
	}
	s.db = s.pool
	config = config.Copy()
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, 2
	if s.pulse, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		s.pool.Close()
		return nil, fmt.Errorf("set up Postgres connections: %w", err)
	}
	if err := s.prepare(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// ErrBadURL reports a URL that [Open] cannot read. The error never quotes it.
var ErrBadURL = errors.New("the database URL is not valid")

func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	// The parser's error can quote the password.
	if err != nil || misread(url, config.ConnConfig) {
		return nil, fmt.Errorf("%w: write postgres://user:password@host:5432/database, "+
			"percent-encode special characters in the password, and check any certificate file that it names", ErrBadURL)
	}
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "puzzleq"
	}
	conn.RuntimeParams["client_encoding"] = "UTF8"
	// A prepared statement would keep a plan made while the tables were empty,
	// and would not survive a transaction pooler.
	conn.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = int32(min(runtime.GOMAXPROCS(0)+6, 24))
	}
	return config, nil
}

var (
	// cutPassword matches a URL in which a bare @ or / ends the password early.
	cutPassword = regexp.MustCompile(`^postgres(ql)?://([^/@]*@[^/]*|[^/?]*/[^?]*)@`)
	settingName = regexp.MustCompile(`^[\w.]+$`)
)

// misread reports a URL whose password would be taken for a host, a database or
// the name of a setting, all of which connection errors print.
func misread(url string, config *pgx.ConnConfig) bool {
	for name := range config.RuntimeParams {
		if !settingName.MatchString(name) {
			return true
		}
	}
	return cutPassword.MatchString(url)
}

func (s *Store) prepare(ctx context.Context) error {
	conn, err := s.pool.Acquire(ctx)
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, connectError{err})
	}
	conn.Release()
	if err := s.migrate(ctx); err != nil {
		return err
	}
	return persist(ctx, "read the installation id", func() error {
		return s.pool.QueryRow(ctx, `SELECT id::text FROM _puzzleq.installation`).Scan(&s.installation)
	})
}

// Installation returns the id that sets this database's queues apart in Redis.
func (s *Store) Installation() string { return s.installation }

// Close waits for calls in progress and closes the connections.
func (s *Store) Close() {
	s.pulse.Close()
	s.pool.Close()
}
