package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

func TestRefusalsTakeNoMemory(t *testing.T) {
	for _, test := range []struct {
		data  []byte
		cause string
	}{
		{[]byte("2000000000 2000000000\n//\n"), "25 million"},
		{[]byte("4294967297 4294967297\n/\n0 0\n"), "25 million"},
		{[]byte("25000001 1\nX\n0 0 0 0\n0 0\n"), "25 million"},
		{[]byte("1 25000000\n/\n"), "cut short"},
		{[]byte("25000000 1\n//"), "cut short"},
		{[]byte("1 25000000\nX\n"), "cut short"},
		{make([]byte, solver.MaxFileSize+1), "128 MiB"},
	} {
		var err error
		took := allocated(func() { _, err = solver.Solve(t.Context(), test.data, solver.Options{}) })
		if _, ok := errors.AsType[*solver.Error](err); !ok || !strings.Contains(err.Error(), test.cause) || took > 1<<20 {
			t.Errorf("%.30q: got %v after taking %d bytes, want %q", test.data[:12], err, took, test.cause)
		}
	}
}

func TestLargestGridIsAccepted(t *testing.T) {
	for _, file := range []string{"25000000 1\nX\n0 0 0 0\n0 0\n", "5000 5000\n" + strings.Repeat("X\n", 5000) + "0 0 0 0\n0 0\n"} {
		if result := solve(t, file); result.Cases != 1 {
			t.Errorf("got %+v, want one case", result)
		}
	}
}

// A countdown is a context that ends at a given look at it.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// A cancellation must never pass for an answer or an invalid file, at whichever look it comes.
func TestCancellationAtEveryStage(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for _, data := range [][]byte{
		workload.Maze(rng, 300, 300), workload.Maze(rng, 20_000, 3),
		workload.Board(rng, 260, 260, 0.3, 10), []byte("30000 3\nX\n\n  X\n1 1 3 3\n"),
	} {
		for name, call := range map[string]func(context.Context) error{
			"Solve": func(ctx context.Context) error {
				_, err := solver.Solve(ctx, data, solver.Options{Parallelism: 1})
				return err
			},
			"Explain": func(ctx context.Context) error {
				_, err := solver.Explain(ctx, data, "", 1, 0)
				return err
			},
		} {
			for looks := int64(0); ; looks++ {
				ctx := &countdown{Context: t.Context()}
				ctx.left.Store(looks)
				err := call(ctx)
				if ctx.left.Load() >= 0 {
					if err != nil || looks < 4 {
						t.Errorf("%s(%.12q): got %v after only %d looks", name, data, err, looks)
					}
					break
				}
				if !errors.Is(err, context.Canceled) {
					t.Fatalf("%s(%.12q) cancelled at look %d: got %v", name, data, looks, err)
				}
			}
		}
	}
}

func TestDeadlineStopsASlowFile(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err := solver.Solve(ctx, workload.Slow(), solver.Options{Parallelism: 4}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
