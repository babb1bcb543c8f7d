package faults

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

// A cluster is one installation: a database, a Redis, and the test's own connections to them.
type cluster struct {
	launcher
	home         string
	installation string
	db           *pgxpool.Pool
	redis        *redis.Client
}

// newCluster makes the test parallel, and gives it a Redis of its own and a database on the shared Postgres.
func newCluster(t *testing.T) *cluster {
	t.Helper()
	skipIfShort(t)
	return newQuickCluster(t)
}

// newQuickCluster is for the few tests that -short runs too: the commonest faults, which wait out no long timeout.
func newQuickCluster(t *testing.T) *cluster {
	t.Helper()
	t.Parallel()
	return connect(t, testenv.Home(t), testenv.DatabaseURL(t))
}

// newDirectCluster is for a test that needs Postgres to see its processes' own connections.
func newDirectCluster(t *testing.T) *cluster {
	t.Helper()
	skipIfShort(t)
	t.Parallel()
	return connect(t, testenv.Home(t), testenv.DirectDatabaseURL(t))
}

// newPrivateCluster has a Postgres of its own too, with the settings that a user's has.
func newPrivateCluster(t testing.TB) *cluster {
	t.Helper()
	skipIfShort(t)
	home := testenv.Home(t)
	return connect(t, home, startServer(t, local.Postgres(home)))
}

func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test is slow")
	}
}

func connect(t testing.TB, home, databaseURL string) *cluster {
	t.Helper()
	c := &cluster{launcher: launcher{t: t, binary: binary, databaseURL: databaseURL}, home: home}
	c.redisURL = startServer(t, local.Redis(home))
	db, err := store.Open(t.Context(), databaseURL)
	test.Check(t, err)
	c.installation = db.Installation()
	db.Close()

	config, err := pgxpool.ParseConfig(databaseURL)
	test.Check(t, err)
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeExec
	config.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	config.ConnConfig.RuntimeParams["application_name"] = "test"
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// Without statistics, Postgres would take longer to compile the checks than to run them.
		_, err := conn.Exec(ctx, "SET jit = off")
		return err
	}
	c.db, err = pgxpool.NewWithConfig(t.Context(), config)
	test.Check(t, err)
	t.Cleanup(c.db.Close)
	options, err := redis.ParseURL(c.redisURL)
	test.Check(t, err)
	c.redis = redis.NewClient(options)
	t.Cleanup(func() { _ = c.redis.Close() })
	return c
}

func startServer(t testing.TB, server *local.Server) (url string) {
	t.Helper()
	url, _, err := server.Start(context.Background())
	test.Check(t, err)
	return url
}

func signalServer(t testing.TB, server *local.Server, signal syscall.Signal) {
	t.Helper()
	status, err := server.Status()
	if err != nil || status.PID == 0 {
		t.Fatalf("no %s to signal: %v", status.Name, err)
	}
	test.Check(t, syscall.Kill(status.PID, signal))
}

func crashServer(t testing.TB, server *local.Server) {
	t.Helper()
	signalServer(t, server, syscall.SIGKILL)
	test.Await(t, "the server's death", func() bool {
		status, err := server.Status()
		return err == nil && !status.Running
	})
}

// viaPostgresProxy returns a launcher whose processes reach Postgres through a new proxy.
func (l launcher) viaPostgresProxy() (launcher, *proxy) {
	l.t.Helper()
	config, err := pgconn.ParseConfig(l.databaseURL)
	test.Check(l.t, err)
	var sockets []string
	for _, way := range slices.Concat([]*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port}}, config.Fallbacks) {
		_, socket := pgconn.NetworkAddress(way.Host, way.Port)
		sockets = append(sockets, socket)
	}
	p := newProxy(l.t, nil, sockets...)
	l.databaseURL = fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", config.User, strings.Join(p.addresses, ","), config.Database)
	return l, p
}

func (l launcher) viaRedisProxy() (launcher, *proxy) {
	l.t.Helper()
	p := newProxy(l.t, nil, l.redisSocket())
	l.redisURL = "redis://" + p.addresses[0]
	return l, p
}

func (l launcher) redisSocket() string { return strings.TrimPrefix(l.redisURL, "unix://") }

// exec runs statements as an administrator, also while the database is read-only.
func (c *cluster) exec(statements string) {
	c.t.Helper()
	_, err := c.db.Exec(c.t.Context(), "BEGIN READ WRITE; "+statements+"; COMMIT", pgx.QueryExecModeSimpleProtocol)
	test.Check(c.t, err)
}

// setDefault changes a setting for the database's new sessions.
func (c *cluster) setDefault(name, value string) {
	c.t.Helper()
	c.exec("ALTER DATABASE " + c.db.Config().ConnConfig.Database + " SET " + name + " = '" + value + "'")
}

// makeReadOnly ends puzzleq's sessions, and leaves their successors read-only for as long as they last.
func (c *cluster) makeReadOnly() {
	c.t.Helper()
	c.setDefault("default_transaction_read_only", "on")
	c.exec(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'puzzleq%'`)
}

// count returns the number of rows in "table WHERE condition".
func (c *cluster) count(rows string) (n int) {
	c.t.Helper()
	test.Check(c.t, c.db.QueryRow(c.t.Context(), "SELECT count(*) FROM "+rows).Scan(&n))
	return n
}

func (c *cluster) expectCount(want int, rows string) {
	c.t.Helper()
	if got := c.count(rows); got != want {
		c.t.Errorf("%d rows in %s, want %d", got, rows, want)
	}
}

func (c *cluster) awaitCount(want int, rows string) {
	c.t.Helper()
	test.Await(c.t, fmt.Sprintf("%d rows in %s", want, rows), func() bool { return c.count(rows) == want })
}

// keys returns the keys of this installation's queues that end in the given pattern.
func (c *cluster) keys(pattern string) []string {
	c.t.Helper()
	keys, err := c.redis.Keys(c.t.Context(), "asynq:{puzzleq:"+c.installation+":*}:"+pattern).Result()
	test.Check(c.t, err)
	return keys
}

func (c *cluster) setRedis(parameter, value string) {
	c.t.Helper()
	test.Check(c.t, c.redis.ConfigSet(c.t.Context(), parameter, value).Err())
}
