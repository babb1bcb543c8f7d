// Package postgres connects to the database, keeps its schema up to date, and
// runs transactions for the packages that hold the SQL.
//
// A transaction is repeated whole after a lost connection, so each must be safe
// to run again when the fate of its COMMIT is unknown.
package postgres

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

// A DB is the connections to one installation. It is safe for concurrent use.
//
// The public store.Store is defined as a DB, so no field may be exported or embedded.
type DB struct {
	pool, pulse  *pgxpool.Pool
	installation string
}

// Open connects to the database at url and brings its schema up to date.
func Open(ctx context.Context, url string) (*DB, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	db := &DB{}
	if db.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("set up Postgres connections: %w", err)
	}
	config = config.Copy()
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, 2
	if db.pulse, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		db.pool.Close()
		return nil, fmt.Errorf("set up Postgres connections: %w", err)
	}
	if err := db.prepare(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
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

func (db *DB) prepare(ctx context.Context) error {
	conn, err := db.pool.Acquire(ctx)
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, connectError{err})
	}
	conn.Release()
	if err := db.migrate(ctx); err != nil {
		return err
	}
	return Persist(ctx, "read the installation id", func() error {
		return db.pool.QueryRow(ctx, `SELECT id::text FROM _puzzleq.installation`).Scan(&db.installation)
	})
}

// Installation returns the id that sets this database's queues apart in Redis.
func (db *DB) Installation() string { return db.installation }

// Pool returns the main connections, for statements that need no transaction.
func (db *DB) Pool() *pgxpool.Pool { return db.pool }

// Pulse returns the connections for renewals, which must not wait behind long commits.
func (db *DB) Pulse() *pgxpool.Pool { return db.pulse }

// Close waits for calls in progress and closes the connections.
func (db *DB) Close() {
	db.pulse.Close()
	db.pool.Close()
}
