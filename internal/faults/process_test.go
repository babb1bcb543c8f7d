package faults

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

// raceOptions spares each process the second that the race detector sleeps at its exit.
const raceOptions = "atexit_sleep_ms=0"

// A launcher starts puzzleq with one binary and one pair of servers.
type launcher struct {
	t                             testing.TB
	binary, databaseURL, redisURL string
	// host, if set, runs a function on the network that the processes are to be in.
	host func(func())
	// wrapper, if set, is the command that runs the binary.
	wrapper []string
	env     []string
}

// A process is a running puzzleq. It is killed when the test ends.
type process struct {
	t              testing.TB
	name           string
	cmd            *exec.Cmd
	stdout, stderr test.Transcript
	done           chan struct{}
}

func (l launcher) start(stdin io.Reader, args ...string) *process {
	l.t.Helper()
	words := slices.Concat(l.wrapper, []string{l.binary}, args)
	p := &process{t: l.t, name: args[0], cmd: exec.Command(words[0], words[1:]...), done: make(chan struct{})}
	p.cmd.Env = slices.Concat(os.Environ(), l.env, []string{"GORACE=" + raceOptions, "PUZZLEQ_DATABASE_URL=" + l.databaseURL, "PUZZLEQ_REDIS_URL=" + l.redisURL})
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr, p.cmd.SysProcAttr = stdin, &p.stdout, &p.stderr, noOrphan()
	var err error
	if start := func() { err = p.cmd.Start() }; l.host != nil {
		l.host(start)
	} else {
		start()
	}
	test.Check(l.t, err)
	go func() {
		defer close(p.done)
		_ = p.cmd.Wait() // status reports it
		if closer, ok := stdin.(io.Closer); ok {
			_ = closer.Close()
		}
	}()
	l.t.Cleanup(func() {
		p.kill()
		if _, report, found := strings.Cut(p.stderr.String(), "WARNING: DATA RACE"); found {
			l.t.Errorf("puzzleq %s has a data race:%s", p.name, report)
		} else if l.t.Failed() {
			l.t.Logf("puzzleq %s: %v\n%.3000s", strings.Join(args, " "), p.cmd.ProcessState, p.stderr.String())
		}
	})
	return p
}

// run returns the output of a command that has to succeed.
func (l launcher) run(args ...string) string {
	l.t.Helper()
	p := l.start(nil, args...)
	p.expectExit(0)
	return p.stdout.String()
}

func (l launcher) worker(flags ...string) *process {
	l.t.Helper()
	p := l.start(nil, append([]string{"worker"}, flags...)...)
	p.awaitLog("worker started")
	return p
}

func (l launcher) producer(b batch, flags ...string) *process {
	l.t.Helper()
	return l.start(b.tar(), append([]string{"enqueue", "-", "--name", b.name}, flags...)...)
}

// runner starts run on a batch.
func (l launcher) runner(b batch, flags ...string) *process {
	l.t.Helper()
	return l.start(b.tar(), append([]string{"run", "-", "--name", b.name}, flags...)...)
}

func (l launcher) enqueue(b batch, flags ...string) {
	l.t.Helper()
	l.producer(b, flags...).expectExit(0)
}

// signal does nothing to a process that has ended.
func (p *process) signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.done
}

func (p *process) exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// status waits for the exit. It is -1 after death by a signal.
func (p *process) status() int {
	p.t.Helper()
	test.Await(p.t, "the exit of puzzleq "+p.name, p.exited)
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) expectExit(want int) {
	p.t.Helper()
	if got := p.status(); got != want {
		p.t.Fatalf("puzzleq %s: exit status %d, want %d", p.name, got, want)
	}
}

func (p *process) logged(text string) bool { return strings.Contains(p.stderr.String(), text) }

func (p *process) awaitLog(text string) {
	p.t.Helper()
	test.Await(p.t, "the log line "+text, func() bool { return p.exited() || p.logged(text) })
	if !p.logged(text) {
		p.t.Fatalf("the process ended without logging %q", text)
	}
}

// expectQuiet fails if a process has logged more than a person would read.
func (p *process) expectQuiet() {
	p.t.Helper()
	if lines := strings.Count(p.stderr.String(), "\n"); lines > 12 {
		p.t.Errorf("%d log lines, want a few", lines)
	}
}
