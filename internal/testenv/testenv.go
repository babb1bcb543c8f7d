// Package testenv gives tests real Postgres and Redis servers, the puzzleq
// binary and the other programs they need. A package that uses it has
//
//	func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }
//
// A test whose programs are missing is skipped, unless PUZZLEQ_TEST_REQUIRE=1
// makes that a failure. With PUZZLEQ_TEST_PGBOUNCER set to the path of
// pgbouncer, DatabaseURL goes through it in transaction mode.
package testenv

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

// packageDir is where the tests began; a test may change directory later.
var packageDir string

// Main runs the tests, then stops and removes the servers that they used.
func Main(m *testing.M) int { return MainAfter(m, func() error { return nil }) }

// MainAfter is [Main] for a package that has something to prepare before its first test.
func MainAfter(m *testing.M, prepare func() error) int {
	if dir := os.Getenv(janitorEnv); dir != "" {
		return runJanitor(dir)
	}
	var err error
	if packageDir, err = os.Getwd(); err != nil {
		fmt.Fprintln(os.Stderr, "testenv:", err)
		return 1
	}
	local.ForgetClientSettings()
	code := 1
	if err = keepCacheApart(); err == nil {
		err = prepare()
	}
	if err == nil {
		code = m.Run()
	}
	if err := errors.Join(err, closeScratch()); err != nil {
		fmt.Fprintln(os.Stderr, "testenv:", err)
		return max(code, 1)
	}
	return code
}

// keepCacheApart gives puzzleq a temporary cache folder, so that tests leave nothing in the user's.
// It pins GOCACHE first, so that Go's builds still use the user's build cache.
func keepCacheApart() error {
	builds, goErr := exec.Command("go", "env", "GOCACHE").Output()
	dir, err := scratchDir()
	return errors.Join(goErr, err, os.Setenv("GOCACHE", strings.TrimSpace(string(builds))), os.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache")))
}

// Home returns an empty PUZZLEQ_HOME for a test that crashes or flushes its
// servers. They are stopped when the test ends.
func Home(t testing.TB) string {
	t.Helper()
	Program(t, "postgres")
	Program(t, "redis-server", "valkey-server")
	home, err := newHome()
	checkOrSkip(t, err)
	t.Cleanup(func() {
		if err := removeHome(home); err != nil {
			t.Error(err)
		}
	})
	return home
}

// Binary returns the path of puzzleq, built once per process.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := buildBinary()
	checkOrSkip(t, err)
	return path
}

var buildBinary = sync.OnceValues(func() (string, error) { return Build() })

// Contestant returns the path of a program that solves a puzzle with a chosen mistake, as package contestant does.
func Contestant(t testing.TB) string {
	t.Helper()
	path, err := buildContestant()
	checkOrSkip(t, err)
	return path
}

var buildContestant = sync.OnceValues(func() (string, error) { return build("contestant", "internal/contestant/cmd") })

// Build builds puzzleq with flags of go build, in a folder that lasts as long as the tests do.
// A process must not use both Build and [Binary], since they write the same file.
func Build(flags ...string) (string, error) { return build("puzzleq", "cmd/puzzleq", flags...) }

func build(name, source string, flags ...string) (string, error) {
	dir, err := scratchDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "bin", name)
	cmd := exec.Command("go", slices.Concat([]string{"build", "-o", path}, flags, []string{"github.com/puzzleq/puzzleq/" + source})...)
	cmd.Dir = packageDir
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", name, err, output)
	}
	return path, nil
}

// offPath has the programs that Debian keeps out of a user's PATH.
var offPath = map[string]string{
	"ip":        "/usr/sbin/ip",
	"pgbouncer": "/usr/sbin/pgbouncer",
}

// Program returns the path of the first of the named programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := local.Program(name); err == nil {
			return path
		}
		if path, err := exec.LookPath(offPath[name]); err == nil {
			return path
		}
	}
	NotInstalled(t, strings.Join(names, " or "))
	return ""
}

// NotInstalled skips a test that needs a missing program, or fails it under PUZZLEQ_TEST_REQUIRE=1.
func NotInstalled(t testing.TB, program string) {
	t.Helper()
	checkOrSkip(t, fmt.Errorf("%s is %w", program, local.ErrNotInstalled))
}

// checkOrSkip is [test.Check], except that a missing program skips the test.
func checkOrSkip(t testing.TB, err error) {
	t.Helper()
	if isReasonToSkip(err) {
		t.Skipf("%v (`make test` installs what the tests need)", err)
	}
	test.Check(t, err)
}
