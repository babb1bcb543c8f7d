package testenv

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/local"
)

var databaseCount atomic.Int64

// DatabaseURL returns the URL of a new, empty database on the Postgres server
// that this process's tests share. It is dropped when the test ends.
func DatabaseURL(t testing.TB) string {
	t.Helper()
	server, err := sharedPostgres()
	checkOrSkip(t, err)
	return server.newDatabase(t, server.clientURL)
}

// DirectDatabaseURL is [DatabaseURL] without any PgBouncer, for programs that change their session's settings.
func DirectDatabaseURL(t testing.TB) string {
	t.Helper()
	server, err := sharedPostgres()
	checkOrSkip(t, err)
	return server.newDatabase(t, server.directURL)
}

func (server postgresServer) newDatabase(t testing.TB, database url.URL) string {
	t.Helper()
	name := fmt.Sprintf("test_%d", databaseCount.Add(1))
	checkOrSkip(t, execute(server.adminURL, "CREATE DATABASE "+name+" TEMPLATE template0"))
	t.Cleanup(func() {
		if err := execute(server.adminURL, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	database.Path = "/" + name
	return database.String()
}

// RedisURL returns the URL of the Redis server that this process's tests
// share. A test that flushes or stops Redis needs a Home instead.
func RedisURL(t testing.TB) string {
	t.Helper()
	redisURL, err := sharedRedis()
	checkOrSkip(t, err)
	return redisURL
}

var sharedRedis = sync.OnceValues(func() (string, error) {
	home, err := newHome()
	if err != nil {
		return "", err
	}
	redisURL, _, err := local.Redis(home).Start(context.Background())
	return redisURL, err
})

type postgresServer struct {
	adminURL  string
	directURL url.URL
	clientURL url.URL // through PgBouncer, if there is one
}

var sharedPostgres = sync.OnceValues(func() (postgresServer, error) {
	home, err := newHome()
	if err != nil {
		return postgresServer{}, err
	}
	adminURL, err := startTuned(local.Postgres(home))
	if err != nil {
		return postgresServer{}, err
	}
	clientURL, err := url.Parse(adminURL)
	if err != nil {
		return postgresServer{}, err
	}
	directURL := *clientURL
	if program := os.Getenv("PUZZLEQ_TEST_PGBOUNCER"); program != "" {
		clientURL.RawQuery, err = startPgBouncer(program, clientURL.Query().Get("host"), 20)
	}
	return postgresServer{adminURL: adminURL, directURL: directURL, clientURL: *clientURL}, err
})

// startTuned trades durability, which a server that never crashes does not
// need, for speed.
func startTuned(server *local.Server) (string, error) {
	ctx := context.Background()
	adminURL, _, err := server.Start(ctx)
	if err != nil {
		return "", err
	}
	err = execute(adminURL,
		"ALTER SYSTEM SET fsync = off",
		"ALTER SYSTEM SET full_page_writes = off",
	)
	if err != nil {
		return "", err
	}
	if _, err := server.Stop(ctx); err != nil {
		return "", err
	}
	adminURL, _, err = server.Start(ctx)
	return adminURL, err
}

func execute(databaseURL string, statements ...string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}
