// Package postgres connects to the database, keeps its schema up to date, and
// runs transactions for the packages that hold the SQL.
//
// A transaction is repeated whole after a lost connection, so each must be safe
// to run again when the fate of its COMMIT is unknown.
package postgres

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/postgres/address"
)

// ErrBadURL reports a URL that [Open] cannot read. The error never quotes it.
var ErrBadURL = address.ErrBadURL

// A DB holds the connections to one puzzleq database. It is safe for concurrent use.
//
// The public type store.Store is defined as a DB, so no field may be exported or embedded.
type DB struct {
	// pool runs most transactions. aside and heartbeat have one connection each, for calls that must not wait for pool.
	pool, aside, heartbeat *pgxpool.Pool
	leader                 *address.Leader
	installation           string
	trickledAt             atomic.Int64 // when a large write last stalled, in Unix time
	reservations           atomic.Int32 // how many callers of Reserve have not released yet

	mu        sync.Mutex
	abandoned []string        // the marks of transactions whose connections broke
	closing   []chan struct{} // each is closed when pgx is done with a broken connection
}

// Open connects to the database at url and brings its schema up to date.
func Open(ctx context.Context, url string) (*DB, error) {
	config, err := address.Parse(url)
	if err != nil {
		return nil, err
	}
	return open(ctx, config)
}

// parsingPrivate keeps one OpenPrivate from restoring the variables while another still needs them gone.
var parsingPrivate sync.Mutex

// OpenPrivate is [Open] for the private server, to which the PG* variables do not apply.
// It hides them only while it reads the URL, since the program may need them for a database of its own.
func OpenPrivate(ctx context.Context, url string) (*DB, error) {
	parsingPrivate.Lock()
	restore := local.ForgetClientSettings()
	config, err := address.Parse(url)
	restore()
	parsingPrivate.Unlock()
	if err != nil {
		return nil, err
	}
	return open(ctx, config)
}

func open(ctx context.Context, config *pgxpool.Config) (*DB, error) {
	db, err := newDB(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := db.prepare(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func newDB(ctx context.Context, config *pgxpool.Config) (_ *DB, err error) {
	db := &DB{}
	ready := make(chan struct{})
	defer close(ready)
	db.leader = address.NewLeader(config.ConnConfig, func() { <-ready; db.pool.Reset(); db.aside.Reset(); db.heartbeat.Reset() })
	config.BeforeConnect = db.aim
	// Never ping, since nothing would notice a ping that hangs. A dead connection fails its first statement instead,
	// and that is repeated.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
	if db.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("set up Postgres connections: %w", err)
	}
	single := config.Copy()
	single.MinConns, single.MinIdleConns, single.MaxConns = 0, 0, 1
	// Never close a connection for its age: other workers take a closed heartbeat connection as a sign of death.
	single.MaxConnLifetime, single.MaxConnIdleTime = 100*365*24*time.Hour, address.IdleLimit
	// These cannot fail, since their config differs from the first pool's only in valid limits.
	db.aside, _ = pgxpool.NewWithConfig(ctx, single)
	db.heartbeat, _ = pgxpool.NewWithConfig(ctx, single)
	return db, nil
}

// crowdPatience is how long Open waits when the server has too many connections. It is enough for other puzzleq
// processes to close their idle ones.
const crowdPatience = 3 * address.IdleLimit

func (db *DB) prepare(ctx context.Context) error {
	conn, err := backoff.Retry(ctx, func() (*pgxpool.Conn, error) {
		conn, err := db.pool.Acquire(ctx)
		if err != nil && sqlState(err) != codeTooManyConnections {
			return nil, backoff.Permanent(err)
		}
		return conn, err
	}, backoff.WithMaxElapsedTime(crowdPatience), backoff.WithBackOff(backoff.NewConstantBackOff(address.IdleLimit/8)))
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnavailable, connectError{err})
	}
	conn.Release()
	return db.migrate(ctx)
}

// Installation returns the id that sets this database's queues apart in Redis.
func (db *DB) Installation() string { return db.installation }

// Connect opens a connection outside the pools, with the login's own timeouts and settings. The caller closes it.
func (db *DB) Connect(ctx context.Context, adjust func(*pgx.ConnConfig)) (*pgx.Conn, error) {
	config := db.pool.Config().ConnConfig
	adjust(config)
	if err := db.aim(ctx, config); err != nil {
		return nil, connectError{err}
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		db.leader.Doubt()
		return nil, connectError{err}
	}
	return conn, nil
}

func (db *DB) aim(ctx context.Context, config *pgx.ConnConfig) error {
	dialWire(config)
	return db.leader.Aim(ctx, config)
}

// closeGrace is how long Close waits for the cancel requests of broken connections to reach the server.
const closeGrace = 4 * time.Second

// Close waits for statements in progress and closes the connections.
func (db *DB) Close() {
	db.heartbeat.Close()
	db.aside.Close()
	db.pool.Close()
	db.mu.Lock()
	defer db.mu.Unlock()
	limit := time.After(closeGrace)
	for _, closed := range db.closing {
		select {
		case <-closed:
		case <-limit:
			return
		}
	}
}
