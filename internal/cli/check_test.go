package cli_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

// startCheck runs a shell script as the program. It also returns the reading end of the named pipe "alive" in that script's folder.
func startCheck(t *testing.T, input, script string, flags ...string) (*process, *os.File) {
	dir := writeFiles(t, t.TempDir(), map[string]string{"1.in": input})
	pipe := filepath.Join(dir, "alive")
	test.Check(t, syscall.Mkfifo(pipe, 0o600))
	reader := test.Must(syscall.Open(pipe, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)) // without waiting for a writer
	test.Check(t, syscall.SetNonblock(reader, false))
	alive := os.NewFile(uintptr(reader), pipe)
	t.Cleanup(func() { alive.Close() })
	p := installation{}.command(t, nil, slices.Concat([]string{"check", "1.in"}, flags, []string{"--", "sh", "-c", script})...)
	p.Dir = dir
	return p.start(), alive
}

// signalWhenReady waits until the script has made the file "ready".
func (p *process) signalWhenReady(signal os.Signal) {
	test.Await(p.t, "the program to be ready", func() bool {
		_, err := os.Stat(filepath.Join(p.Dir, "ready"))
		return err == nil
	})
	test.Check(p.t, p.Process.Signal(signal))
}

func TestCheckLeavesNoProcessBehind(t *testing.T) {
	t.Parallel()
	// The pipe ends only when the child in the background has. If that is left, it ends by itself and says so.
	const withChild = `exec 3> alive; (sleep 170; echo survived >&3) & touch ready; `
	for name, c := range map[string]struct {
		script string
		flags  []string
		signal os.Signal
		status int
	}{
		"at its end":        {withChild + `printf '` + ringAnswer + `'`, []string{"--timeout", "1h"}, nil, 0},
		"at endless output": {withChild + `yes`, []string{"--timeout", "1h", "--shrink-time", "1ns"}, nil, 1},
		"at the timeout":    {withChild + `wait`, []string{"--timeout", "1s", "--shrink-time", "1ns"}, nil, 1},
		"at Ctrl-C":         {withChild + `wait`, []string{"--timeout", "1h"}, os.Interrupt, 130},
		"at SIGTERM":        {withChild + `wait`, []string{"--timeout", "1h"}, syscall.SIGTERM, 130},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, alive := startCheck(t, ring, c.script, c.flags...)
			if c.signal != nil {
				p.signalWhenReady(c.signal)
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
	const script = `test "$(wc -l)" -gt 3 && exit 1; touch ready; sleep 170`
	p, _ := startCheck(t, strings.Repeat("1 1\n/\n", 4)+"0 0\n", script, "--timeout", "1h", "--shrink-time", "1h", "--save", "bad.in")
	p.signalWhenReady(os.Interrupt)
	const best = "1 1\n/\n1 1\n/\n0 0\n"
	contains(t, p.exits(130), "The search was cut short", "Input:\n"+best+"\n")
	if saved := test.Must(os.ReadFile(filepath.Join(p.Dir, "bad.in"))); string(saved) != best {
		t.Errorf("saved %q, want %q", saved, best)
	}
}
