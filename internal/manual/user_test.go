package manual

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestMain(m *testing.M) {
	// Typing the manual's commands takes long, and package cli tests the commands themselves.
	if flag.Parse(); !testing.Short() {
		os.Exit(testenv.Main(m))
	}
}

const (
	oneCycle      = "2 2\n/\\\n\\/\n0 0\n"
	noCycle       = "2 2\n//\n//\n0 0\n"
	noCycleAnswer = "Maze #1:\nThere are no cycles.\n\n"
	sampleMaze    = "6 4\n\\//\\\\/\n\\///\\/\n//\\\\/\\\n\\/\\///\n3 3\n///\n\\//\n\\\\\\\n0 0\n"
	sampleBoard   = "5 4\nXXXXX\nX   X\nXXX X\n XXX\n2 3 5 3\n1 3 4 4\n2 3 3 4\n0 0 0 0\n0 0\n"
)

// blocks returns the fenced code of a page by the heading above it.
func blocks(t *testing.T, page string) map[string][]string {
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	test.Check(t, err)
	found, heading := map[string][]string{}, ""
	for _, match := range regexp.MustCompile("(?ms)^#+ ([^\n]+)|^```\\w+\n(.*?)^```").FindAllStringSubmatch(string(text), -1) {
		if match[1] != "" {
			heading = match[1]
		} else {
			found[heading] = append(found[heading], match[2])
		}
	}
	return found
}

// A user has a shell with puzzleq on its PATH.
type user struct {
	*testing.T
	dir, databaseURL string
	env              []string
}

// newUser names the servers. An empty URL leaves that server to be a private one.
func newUser(t *testing.T, databaseURL, redisURL string) *user {
	path := []string{filepath.Dir(testenv.Binary(t)), filepath.Dir(testenv.Program(t, "psql")), os.Getenv("PATH")}
	return &user{t, t.TempDir(), databaseURL, append(os.Environ(),
		"PATH="+strings.Join(path, string(os.PathListSeparator)), "TZ=UTC", "PSQLRC="+os.DevNull,
		"PUZZLEQ_HOME="+testenv.Home(t), "PUZZLEQ_DATABASE_URL="+databaseURL, "PUZZLEQ_REDIS_URL="+redisURL)}
}

func parallelUser(t *testing.T) *user {
	t.Parallel()
	return newUser(t, testenv.DatabaseURL(t), testenv.RedisURL(t))
}

func (u *user) write(files map[string]string) {
	for name, text := range files {
		path := filepath.Join(u.dir, name)
		test.Check(u.T, os.MkdirAll(filepath.Dir(path), 0o755))
		test.Check(u.T, os.WriteFile(path, []byte(text), 0o644))
	}
}

// command prepares a script, which sees args as $1 and so on.
func (u *user) command(script string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), "sh", slices.Concat([]string{"-ec", script, "sh"}, args)...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

type output struct {
	*testing.T
	script, stdout, stderr string
}

// run requires a script to end with the given exit status.
func (u *user) run(status int, script string, args ...string) output {
	u.Helper()
	var stdout, stderr strings.Builder
	cmd := u.command(script, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		test.Check(u.T, err)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		u.Fatalf("%s %q: exit status %d, want %d\n%s%s", script, args, got, status, &stdout, &stderr)
	}
	return output{u.T, strings.Join(append([]string{script}, args...), " "), stdout.String(), stderr.String()}
}

func (u *user) sql(statement string) output {
	u.Helper()
	return u.run(0, `puzzleq sql --format csv "$1"`, statement)
}

// psql runs statements that may write.
func (u *user) psql(statements string) {
	u.Helper()
	u.run(0, `printf %s "$1" | psql -v ON_ERROR_STOP=1 "$PUZZLEQ_DATABASE_URL"`, statements)
}

// prints checks the whole of stdout.
func (o output) prints(lines ...string) output {
	o.Helper()
	if diff := cmp.Diff(strings.Join(append(lines, ""), "\n"), o.stdout); diff != "" {
		o.Errorf("%s (-want +got):\n%s", o.script, diff)
	}
	return o
}

// shows looks for a pattern in stdout.
func (o output) shows(pattern string) output {
	o.Helper()
	if !regexp.MustCompile(pattern).MatchString(o.stdout) {
		o.Errorf("%s: stdout does not match %s:\n%s", o.script, pattern, o.stdout)
	}
	return o
}

// says looks for text in stderr.
func (o output) says(text string) {
	o.Helper()
	if !strings.Contains(o.stderr, text) {
		o.Errorf("%s: stderr lacks %q:\n%s", o.script, text, o.stderr)
	}
}

// storeEditions makes the batches v1, with a history and every kind of problem, and v2.
func (u *user) storeEditions() {
	u.Helper()
	common := map[string]string{"maze/1.in": sampleMaze, "maze/2.in": noCycle, "game/1.in": sampleBoard, "thin.in": "1 1\n/\n0 0\n"}
	for path, text := range common {
		u.write(map[string]string{"v1/" + path: text, "v2/" + path: text})
	}
	u.write(map[string]string{"v1/copy.in": sampleBoard, "v1/cut.in": "2 2\n/\\\n", "v2/cut.in": noCycle, "v2/new.in": noCycle})
	u.run(0, `puzzleq enqueue v1; puzzleq enqueue v2; puzzleq worker --drain`)
	u.write(map[string]string{"v1/maze/2.in": oneCycle, "v1/maze/2.ans": noCycleAnswer})
	u.run(1, `puzzleq run v1 --note 'second edition'`)
	u.write(map[string]string{"v1/slow.in": oneCycle})
	u.run(1, `puzzleq run v1 --timeout 1ns --max-attempts 1`)
}
