package worker

import (
	"bytes"
	"context"
	"os"
	"syscall"
	"time"

	"github.com/puzzleq/puzzleq/solver"
)

// riggedSolve stands before the solver in the tests' binary. In a rigged process it obeys a file's title.
func riggedSolve(ctx context.Context, data []byte, opts solver.Options) (*solver.Result, error) {
	if os.Getenv("PUZZLEQ_TEST_RIGGED") == "" {
		return solver.Solve(ctx, data, opts)
	}
	title, _, _ := bytes.Cut(data, []byte("\n"))
	switch string(title) {
	case "panic":
		panic("rigged \x00\xff")
	case "kill":
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		time.Sleep(time.Hour)
	case "stall":
		os.Stderr.WriteString("stalling\n")
		<-ctx.Done()
	}
	return solver.Solve(ctx, data, opts)
}
