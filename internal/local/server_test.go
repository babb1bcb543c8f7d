package local_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

// makesACluster opens a test that -short leaves out.
func makesACluster(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs initdb")
	}
}

func forEachServer(t *testing.T, test func(t *testing.T, newServer func(home string) *local.Server)) {
	t.Parallel()
	for name, newServer := range map[string]func(string) *local.Server{"postgres": local.Postgres, "redis": local.Redis} {
		t.Run(name, func(t *testing.T) {
			if name == "postgres" {
				makesACluster(t)
			}
			t.Parallel()
			test(t, newServer)
		})
	}
}

func TestStartStatusStop(t *testing.T) {
	forEachServer(t, func(t *testing.T, newServer func(string) *local.Server) {
		home := testenv.Home(t)
		server := newServer(home)
		if status(t, server).Running || stop(t, server) {
			t.Error("running before the first start")
		}
		if entries, _ := os.ReadDir(home); len(entries) > 0 {
			t.Errorf("looking at the server created %v", entries)
		}

		url := launch(t, server)
		if again, started, err := newServer(home).Start(t.Context()); again != url || started || err != nil {
			t.Errorf("second Start = %q, %v, %v; want %q, false, nil", again, started, err, url)
		}
		if got := status(t, server); !got.Running || got.PID <= 0 || got.URL != url {
			t.Errorf("Status = %+v", got)
		}

		if !stop(t, server) || stop(t, server) {
			t.Error("want only the first Stop to find the server running")
		}
		if got := status(t, server); got.Running || got.PID != 0 || got.URL != "" {
			t.Errorf("Status after Stop = %+v", got)
		}
		if again := launch(t, server); again != url {
			t.Errorf("the URL changed from %q to %q", url, again)
		}
	})
}

func TestSimultaneousFirstStartsLaunchOneServer(t *testing.T) {
	forEachServer(t, func(t *testing.T, newServer func(string) *local.Server) {
		home := testenv.Home(t)
		var launches atomic.Int32
		var callers sync.WaitGroup
		for range 6 {
			callers.Go(func() {
				url, started, err := newServer(home).Start(t.Context())
				if err == nil {
					err = ping(t.Context(), url)
				}
				if err != nil {
					t.Error(err)
				}
				if started {
					launches.Add(1)
				}
			})
		}
		callers.Wait()
		if launches.Load() != 1 {
			t.Errorf("%d callers launched a server, want 1", launches.Load())
		}
	})
}

func TestAwkwardHome(t *testing.T) {
	forEachServer(t, func(t *testing.T, newServer func(string) *local.Server) {
		name := `it's a "home", 100% $odd & 迷路 ` + strings.Repeat("long", 30)
		server := newServer(filepath.Join(testenv.Home(t), name))
		defer stop(t, server)
		url := launch(t, server)

		_, link, _ := strings.Cut(url, "/tmp/")
		link, _, _ = strings.Cut(strings.TrimSuffix("/tmp/"+link, "/redis.sock"), "&")
		test.Check(t, os.Remove(link))
		if _, started, err := server.Start(t.Context()); started || err != nil {
			t.Fatalf("Start without the link = %v, %v; want the same server", started, err)
		}
		test.Check(t, ping(t.Context(), url))

		stop(t, server)
		if _, err := os.Lstat(link); err == nil {
			t.Errorf("%s was left behind", link)
		}
	})
}

func TestRedisSettings(t *testing.T) {
	t.Parallel()
	options, err := redis.ParseURL(testenv.RedisURL(t))
	test.Check(t, err)
	client := redis.NewClient(options)
	defer client.Close()
	settings, err := client.ConfigGet(t.Context(), "*").Result()
	test.Check(t, err)
	for name, want := range map[string]string{"port": "0", "save": "", "appendonly": "no", "maxmemory-policy": "noeviction"} {
		if got, ok := settings[name]; !ok || got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

// launch starts a server that is down, and checks that it answers at once.
func launch(t *testing.T, server *local.Server) string {
	t.Helper()
	url, started, err := server.Start(t.Context())
	test.Check(t, err)
	if !started {
		t.Error("Start did not launch the server")
	}
	test.Check(t, ping(t.Context(), url))
	return url
}

func status(t *testing.T, server *local.Server) local.Status {
	t.Helper()
	got, err := server.Status()
	test.Check(t, err)
	return got
}

func stop(t *testing.T, server *local.Server) bool {
	t.Helper()
	wasRunning, err := server.Stop(t.Context())
	test.Check(t, err)
	return wasRunning
}

func ping(ctx context.Context, url string) error {
	if options, err := redis.ParseURL(url); err == nil {
		options.MaxRetries = -1
		client := redis.NewClient(options)
		defer client.Close()
		return client.Ping(ctx).Err()
	}
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// query returns the first value of the last statement's result, if there is one.
func query(t *testing.T, url, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	test.Check(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	test.Check(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

// setPID rewrites the first line of each of the server's pid and lock files.
func setPID(t *testing.T, dataDir string, pid int) {
	t.Helper()
	for _, pattern := range []string{"*.pid", ".*.lock"} {
		paths, err := filepath.Glob(filepath.Join(dataDir, pattern))
		test.Check(t, err)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			test.Check(t, err)
			_, rest, _ := strings.Cut(string(content), "\n")
			test.Check(t, os.WriteFile(path, []byte(strconv.Itoa(pid)+"\n"+rest), 0o600))
		}
	}
}
