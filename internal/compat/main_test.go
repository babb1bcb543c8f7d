package compat_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

// slow marks a test as parallel, and skips it under -short.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes several seconds")
	}
	t.Parallel()
}

// An installation is a test's own database and a Redis. Its methods run the puzzleq binary against them.
type installation struct {
	t                     *testing.T
	databaseURL, redisURL string
}

func newInstallation(t *testing.T) installation {
	return installation{t, testenv.DatabaseURL(t), testenv.RedisURL(t)}
}

func restored(t *testing.T, dump string) installation {
	in := newInstallation(t)
	output(t, exec.Command(testenv.Program(t, "psql"), "-X", "-q", "-1", "-v", "ON_ERROR_STOP=1", "-f", dump, in.databaseURL), 0)
	return in
}

func (in installation) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(in.t.Context(), testenv.Binary(in.t), args...)
	cmd.Env = append(os.Environ(), "PUZZLEQ_DATABASE_URL="+in.databaseURL, "PUZZLEQ_REDIS_URL="+in.redisURL,
		"PUZZLEQ_HOME="+in.t.TempDir(), "TZ=UTC")
	return cmd
}

// puzzleq runs a command and returns its stdout. Exit status 1, which reports problems with the files, does not fail the test.
func (in installation) puzzleq(stdin io.Reader, args ...string) string {
	in.t.Helper()
	cmd := in.command(args...)
	cmd.Stdin = stdin
	return output(in.t, cmd, 0, 1)
}

func (in installation) query(statement string) string {
	in.t.Helper()
	return in.puzzleq(nil, "sql", "--format", "json", statement)
}

func output(t *testing.T, cmd *exec.Cmd, statuses ...int) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState == nil || !slices.Contains(statuses, cmd.ProcessState.ExitCode()) {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, &stderr)
	}
	return string(out)
}
