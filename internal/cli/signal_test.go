package cli_test

import (
	"bytes"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
)

func TestInterruptedRunResumes(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	var archive bytes.Buffer
	test.Check(t, workload.Tar(&archive, 200, 1))
	run := in.command(t, nil, "run", "-")
	pipe := test.Must(run.StdinPipe())
	run.start()
	test.Must(pipe.Write(archive.Bytes()[:archive.Len()/2]))
	in.await(t, `"state":"enqueueing"`, "status", "--format", "json")
	test.Check(t, run.Process.Signal(os.Interrupt))
	run.exits(130)
	contains(t, run.stderr.String(), "interrupted", "run the same command again with --name stdin")

	contains(t, in.command(t, nil, "status", "stdin", "--wait").start().exits(1), "interrupted")
	contains(t, in.command(t, &archive, "run", "-", "--name", "stdin").start().exits(0), "200 new, 0 changed, 0 unchanged")
}

func TestWorkerExitStatusAfterASignal(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	for sig, status := range map[os.Signal]int{syscall.SIGTERM: 0, os.Interrupt: 130, syscall.SIGHUP: 130} {
		if signal.Ignored(sig) && sig == syscall.SIGHUP {
			continue // under nohup, which the worker inherits
		}
		worker := in.command(t, nil, "worker").start()
		in.await(t, "Workers", "status")
		test.Check(t, worker.Process.Signal(sig))
		worker.exits(status)
		if output := in.output(t, "status"); strings.Contains(output, "Workers") {
			t.Errorf("a stopped worker is still listed:\n%s", output)
		}
	}
}

func TestClosedPipeIsNoError(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	reader, writer, err := os.Pipe()
	test.Check(t, err)
	defer writer.Close()
	test.Check(t, reader.Close())
	for _, line := range []string{
		"run ../../examples", "solve ../../examples/maze/sample.in", "solve ../../examples/maze/sample.in --draw", "status",
		"results", "results --format judge", "results --format csv", "show examples maze/sample.in --input", "export examples -", "--version",
	} {
		p := in.command(t, nil, strings.Fields(line)...)
		p.Stdout = writer
		if p.start().exits(0); p.stderr.Len() > 0 {
			t.Errorf("%s said: %s", line, &p.stderr)
		}
	}
}

func TestFullOutputDiskIsNoReasonToPrune(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close()
	p := newInstallation(t).command(t, nil, "solve", "../../examples/maze/sample.in")
	p.Stdout = full
	if p.start().exits(3); !strings.Contains(p.stderr.String(), "Make room on that disk") {
		t.Errorf("it said: %s", &p.stderr)
	}
}
