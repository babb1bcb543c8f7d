package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	// keptStderr is how many bytes are kept from the end of stderr, enough for the end of a stack trace.
	keptStderr = 2 << 10
	// grace is how long a child of the program, such as tee, may go on writing after the program has ended.
	grace = time.Second
)

// ErrCannotStart reports a program that does not exist, or that the system will not run.
var ErrCannotStart = errors.New("cannot start the program")

// A Program reads an input on stdin and prints its answer on stdout.
type Program struct {
	Args    []string
	Timeout time.Duration // wall-clock time for one input
}

func (p Program) String() string { return strings.Join(p.Args, " ") }

// Find fails with [ErrCannotStart] if there is no such program.
func (p Program) Find() error {
	_, err := exec.LookPath(p.Args[0])
	return p.explain(err)
}

// explain turns an error from starting the program into [ErrCannotStart] with advice. An error that the user's command
// line did not cause is wrapped without either.
func (p Program) explain(err error) error {
	name, reason := p.Args[0], ""
	info, statErr := os.Stat(name)
	switch exists := statErr == nil; {
	case err == nil:
		return nil
	case exists && info.IsDir():
		reason = "it is a folder"
	case exists && !strings.Contains(name, "/") && errors.As(err, new(*exec.Error)):
		reason = "it is not on the PATH; for the file here, write ./" + name + ", or name its interpreter before it"
	case !exists && strings.Contains(name, " "):
		reason = "no program has that name; do not quote it together with its arguments, since no shell reads it"
	case !exists && (errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist)):
		reason = "no program has that name"
	case errors.Is(err, fs.ErrNotExist):
		reason = "its interpreter was not found; look at its #! line, which must not end in CRLF"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ENOEXEC):
		reason = "it is not executable; compile it, or name its interpreter before it"
	case errors.As(err, new(*exec.Error)):
		reason = errors.Unwrap(err).Error()
	default:
		return fmt.Errorf("start the program: %w", err)
	}
	return fmt.Errorf("%w %q: %s", ErrCannotStart, name, reason)
}

// An execution is what a program did with one input.
type execution struct {
	stdout, stderr   []byte
	time             time.Duration
	timedOut, cutOff bool
	failure          string // the exit status or the signal, unless it succeeded
}

// execute runs the program in its own process group, and kills the whole group before it returns.
func (p Program) execute(ctx context.Context, input []byte, maxOutput int64) (run execution, err error) {
	stdin, err := asFile(input)
	if err != nil {
		return run, fmt.Errorf("write a temporary file (TMPDIR chooses where): %w", err)
	}
	defer stdin.Close()
	cmd := exec.Command(p.Args[0], p.Args[1:]...)
	cmd.Stdin, cmd.SysProcAttr = stdin, ownGroup()
	stdout, stdoutErr := cmd.StdoutPipe()
	stderr, stderrErr := cmd.StderrPipe()
	if err := errors.Join(stdoutErr, stderrErr); err != nil {
		return run, err
	}
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return run, p.explain(err)
	}

	wanted, cutOff := context.WithCancel(ctx)
	defer cutOff()
	var state *os.ProcessState
	exited := inBackground(func() {
		state, err = cmd.Process.Wait() // unlike cmd.Wait, it leaves the pipes open
		run.time = time.Since(began)
	})
	drained := inBackground(func() {
		tailed := inBackground(func() { run.stderr = readTail(stderr) })
		run.stdout, _ = io.ReadAll(io.LimitReader(stdout, maxOutput+1)) // after an error, judge what was read
		if run.cutOff = int64(len(run.stdout)) > maxOutput; run.cutOff {
			cutOff()
		}
		<-tailed
	})
	if run.timedOut = !await(wanted, exited, p.Timeout); !run.timedOut {
		await(wanted, drained, grace)
	}
	// These fail only if there is nothing left to kill.
	_, _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Process.Kill()
	<-exited
	// Killing the group closes the pipes, unless a process that has left the group holds them. So limit the wait.
	await(ctx, drained, grace)
	stdout.Close()
	stderr.Close()
	<-drained
	if err == nil && !state.Success() {
		run.failure = state.String()
	}
	return run, errors.Join(err, ctx.Err())
}

func inBackground(work func()) (done <-chan struct{}) {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		work()
	}()
	return finished
}

// await reports whether done is closed within the limit. It counts time in short steps, so that a period in which this
// process was suspended, as by Ctrl-Z, counts as only one step.
func await(ctx context.Context, done <-chan struct{}, limit time.Duration) bool {
	const step = 100 * time.Millisecond
	for ; limit > 0 && ctx.Err() == nil; limit -= step {
		select {
		case <-done:
			return true
		case <-ctx.Done():
		case <-time.After(min(step, limit)):
		}
	}
	return false
}

// asFile returns the input as an unlinked temporary file, since contest judges also give a file as stdin. Some programs
// mmap their input or ask for its size, which a pipe would not allow.
func asFile(input []byte) (*os.File, error) {
	file, err := os.CreateTemp("", "puzzleq-")
	if err != nil {
		return nil, err
	}
	if err = os.Remove(file.Name()); err == nil {
		_, err = file.WriteAt(input, 0)
	}
	if err != nil {
		file.Close()
	}
	return file, err
}

func readTail(r io.Reader) (tail []byte) {
	for chunk := make([]byte, keptStderr); ; {
		n, err := r.Read(chunk)
		if tail = append(tail, chunk[:n]...); len(tail) > keptStderr {
			tail = tail[:copy(tail, tail[len(tail)-keptStderr:])]
		}
		if err != nil {
			return tail
		}
	}
}
