package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// An installation is the environment that names its servers.
type installation []string

func newInstallation(t *testing.T) installation {
	return installation{"PUZZLEQ_DATABASE_URL=" + testenv.DatabaseURL(t), "PUZZLEQ_REDIS_URL=" + testenv.RedisURL(t)}
}

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

// command prepares a process, which is killed when the test ends.
func (in installation) command(t *testing.T, stdin io.Reader, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), testenv.Binary(t), args...), t: t}
	p.Env = append(os.Environ(), in...)
	p.Stdin, p.Stdout, p.Stderr = stdin, &p.stdout, &p.stderr
	return p
}

func (p *process) start() *process {
	p.t.Helper()
	test.Check(p.t, p.Start())
	return p
}

// exits waits for the process, checks its exit status, and returns its output.
func (p *process) exits(status int) string {
	p.t.Helper()
	if err := p.Wait(); !errors.As(err, new(*exec.ExitError)) {
		test.Check(p.t, err)
	}
	if got := p.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%q: exit status %d, want %d\n%s%s", p.Args[1:], got, status, &p.stdout, &p.stderr)
	}
	return p.stdout.String()
}

// output runs a command that has to succeed.
func (in installation) output(t *testing.T, args ...string) string {
	t.Helper()
	return in.command(t, nil, args...).start().exits(0)
}

// await repeats a command until its output holds the text.
func (in installation) await(t *testing.T, text string, args ...string) {
	t.Helper()
	test.Await(t, fmt.Sprintf("%q to print %s", args, text), func() bool {
		return strings.Contains(in.output(t, args...), text)
	})
}

func contains(t *testing.T, output string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			t.Errorf("%q is missing from:\n%s", text, output)
		}
	}
}
