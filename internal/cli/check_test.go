package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

// startCheck runs a shell script as the program, and returns once that has opened the named pipe "alive".
func startCheck(t *testing.T, input, script string, flags ...string) (*process, *os.File) {
	dir := writeFiles(t, t.TempDir(), map[string]string{"1.in": input})
	test.Check(t, syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600))
	p := installation{}.command(t, nil, append(append([]string{"check", "1.in"}, flags...), "--", "sh", "-c", script)...)
	p.Dir = dir
	p.start()
	alive := test.Must(os.Open(filepath.Join(dir, "alive")))
	t.Cleanup(func() { alive.Close() })
	return p, alive
}

func TestCheckLeavesNoProcessBehind(t *testing.T) {
	t.Parallel()
	// The pipe ends only when the child in the background has. If that is left, it ends by itself and says so.
	const withChild = `exec 3> alive; (sleep 170; echo survived >&3) & `
	for name, c := range map[string]struct {
		script string
		flags  []string
		signal os.Signal
		status int
	}{
		"at its end":        {withChild + `printf '` + ringAnswer + `'`, []string{"--timeout", "1h"}, nil, 0},
		"at endless output": {withChild + `yes`, []string{"--timeout", "1h", "--shrink-time", "1ns"}, nil, 1},
		"at Ctrl-C":         {withChild + `wait`, []string{"--timeout", "1h"}, os.Interrupt, 130},
		"at SIGTERM":        {withChild + `wait`, []string{"--timeout", "1h"}, syscall.SIGTERM, 130},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, alive := startCheck(t, ring, c.script, c.flags...)
			if c.signal != nil {
				test.Check(t, p.Process.Signal(c.signal))
			}
			p.exits(c.status)
			if said := test.Must(io.ReadAll(alive)); len(said) > 0 {
				t.Errorf("the program's child %s", said)
			}
		})
	}
}

func TestInterruptedShrinkingKeepsTheBestSoFar(t *testing.T) {
	t.Parallel()
	// It fails on four cases and on two, and then hangs on one.
	const script = `test "$(wc -l)" -gt 3 && exit 1; exec 3> alive; sleep 170`
	p, _ := startCheck(t, strings.Repeat("1 1\n/\n", 4)+"0 0\n", script, "--timeout", "1h", "--shrink-time", "1h", "--save", "bad.in")
	test.Check(t, p.Process.Signal(os.Interrupt))
	const best = "1 1\n/\n1 1\n/\n0 0\n"
	contains(t, p.exits(130), "The search was cut short", "Input:\n"+best+"\n")
	if saved := test.Must(os.ReadFile(filepath.Join(p.Dir, "bad.in"))); string(saved) != best {
		t.Errorf("saved %q, want %q", saved, best)
	}
}
