package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func TestEachDatabaseIsEmpty(t *testing.T) {
	t.Parallel()
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			test.Check(t, execute(DatabaseURL(t), "CREATE TABLE only_once ()"))
		})
	}
}

func TestDatabaseIsDroppedWithAClientConnected(t *testing.T) {
	t.Parallel()
	observer, err := pgx.Connect(t.Context(), DatabaseURL(t))
	test.Check(t, err)
	defer observer.Close(t.Context())

	var name string
	t.Run("leaves a connection open", func(inner *testing.T) {
		conn, err := pgx.Connect(t.Context(), DatabaseURL(inner))
		test.Check(inner, err)
		t.Cleanup(func() { _ = conn.Close(t.Context()) })
		name = conn.Config().Database
	})
	var remains bool
	err = observer.QueryRow(t.Context(), "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", name).Scan(&remains)
	test.Check(t, err)
	if remains {
		t.Errorf("%s outlived its test", name)
	}
}

func TestRedisAnswers(t *testing.T) {
	t.Parallel()
	options, err := redis.ParseURL(RedisURL(t))
	test.Check(t, err)
	client := redis.NewClient(options)
	defer client.Close()
	test.Check(t, client.Ping(t.Context()).Err())
}

// rerun runs the calling test alone in a child process, where isChild is true.
func rerun(t *testing.T, env ...string) (string, error) {
	cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	cmd.Env = append(append(os.Environ(), "TESTENV_CHILD=1", "GORACE=atexit_sleep_ms=0"), env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func isChild() bool { return os.Getenv("TESTENV_CHILD") != "" }

func TestServersEndWithTheTestBinary(t *testing.T) {
	t.Parallel()
	endings := map[string]func(){
		"return": func() {},
		// Like a timeout, a panic outside the test's goroutine runs no clean-up.
		"panic": func() {
			go panic("on purpose")
			select {}
		},
	}
	for name, end := range endings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := Home(t)
			if isChild() {
				RedisURL(t)
				_, _, err := local.Postgres(home).Start(t.Context())
				checkOrSkip(t, err)
				fmt.Println("scratch:", scratch.dir)
				end()
				return
			}
			output, _ := rerun(t)
			_, rest, found := strings.Cut(output, "scratch: ")
			if !found {
				t.Fatalf("the child started no servers:\n%s", output)
			}
			// The directory goes only after every server in it has stopped.
			dir, _, _ := strings.Cut(rest, "\n")
			test.Await(t, dir+" to be removed", func() bool {
				_, err := os.Stat(dir)
				return os.IsNotExist(err)
			})
		})
	}
}

func TestMissingProgramSkipsUnlessRequired(t *testing.T) {
	t.Parallel()
	if isChild() {
		Program(t, "no-such-program")
		return
	}
	output, err := rerun(t, "PUZZLEQ_TEST_REQUIRE=")
	if err != nil || !strings.Contains(output, "SKIP") || !strings.Contains(output, "make test") {
		t.Errorf("want a skip that names make test, got %v:\n%s", err, output)
	}
	output, err = rerun(t, "PUZZLEQ_TEST_REQUIRE=1")
	if err == nil || !strings.Contains(output, "no-such-program is not installed") {
		t.Errorf("want a failure that names the program, got %v:\n%s", err, output)
	}
}

func TestProgramTakesTheFirstInstalled(t *testing.T) {
	t.Parallel()
	if path := Program(t, "no-such-program", "sh", "env"); !strings.HasSuffix(path, "/sh") {
		t.Errorf("got %s, want sh", path)
	}
}
