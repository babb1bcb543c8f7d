// Bench measures a puzzleq binary against its speed targets, on private servers
// with stock settings. Run it with "make bench" on an otherwise idle machine.
//
// Rivals take turns within one run, and each figure is a median or a ratio of medians.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/puzzleq/puzzleq/internal/table"
)

// A part is one group of measurements.
type part struct {
	name    string
	measure func(*bench, context.Context) error
}

var parts = []part{
	{"solvers", (*bench).solvers},
	{"grids", (*bench).grids},
	{"pipeline", (*bench).pipeline},
	{"paired", (*bench).paired},
	{"order", (*bench).order},
	{"reading", (*bench).reading},
	{"huge", (*bench).hugeFile},
	{"export", (*bench).export},
	{"workers", (*bench).workers},
	{"scale", (*bench).scale},
	{"paired-scale", (*bench).pairedScale},
	{"history", (*bench).history},
	{"pages", (*bench).pages},
}

// A bench is one run, with its scratch directory.
type bench struct {
	puzzleq                string
	mazeSolver, gameSolver string
	rounds, files          int
	dir                    string
	servers                *servers
	report                 *table.Writer
	missed                 bool
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	b := &bench{}
	flag.StringVar(&b.puzzleq, "puzzleq", "bin/puzzleq", "the binary to measure")
	flag.StringVar(&b.mazeSolver, "maze-solver", "", "an outside program to compare with, which reads mazes on stdin")
	flag.StringVar(&b.gameSolver, "game-solver", "", "the same for boards")
	flag.IntVar(&b.rounds, "rounds", 5, "turns that each rival takes")
	flag.IntVar(&b.files, "files", 100_000, "files in the pipeline's workload; the scales, history and pages take ten times as many")
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	only := flag.String("only", "", "parts to run, with commas between: "+strings.Join(names, ", "))
	if flag.Parse(); flag.NArg() > 0 {
		return runChild(ctx, flag.Args())
	}
	chosen := slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		return *only != "" && !slices.Contains(strings.Split(*only, ","), p.name)
	})
	if len(chosen) == 0 || b.rounds < 1 || b.files < 1000 {
		return errors.New("choose a part, a round and 1000 files at least; see -help")
	}
	if b.puzzleq, err = filepath.Abs(b.puzzleq); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "puzzleq-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.servers.stop(), os.RemoveAll(b.dir)) }()

	fmt.Printf("%s/%s, %d cores, %s, %d rounds\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.rounds)
	b.report = table.New(os.Stdout, table.Table, "measure", "result", "must", "goal", "reached")
	for _, p := range chosen {
		fmt.Fprintln(os.Stderr, "Measuring:", p.name)
		if err = p.measure(b, ctx); err != nil {
			break
		}
	}
	if err = errors.Join(err, b.report.Close()); err == nil && b.missed {
		err = errors.New("a figure is short of what it must reach")
	}
	return err
}

// note reports a figure that has no target.
func (b *bench) note(measure, format string, args ...any) {
	// Close returns any error.
	_ = b.report.Row(table.Text(measure), table.Text(fmt.Sprintf(format, args...)), table.Null(), table.Null(), table.Null())
}

// A target is what a figure must reach and what it aims for. Unless the goal is above the must, less is better.
type target struct {
	must, goal float64
	unit       string
}

func (b *bench) judge(measure string, value float64, t target) {
	reaches := func(bound float64) bool { return value == bound || value > bound == (t.goal > t.must) }
	reached := "goal"
	if !reaches(t.must) {
		reached, b.missed = "NEITHER", true
	} else if !reaches(t.goal) {
		reached = "must"
	}
	text := func(x float64) table.Value { return table.Text(threeDigits(x) + t.unit) }
	_ = b.report.Row(table.Text(measure), text(value), text(t.must), text(t.goal), table.Text(reached))
}

// threeDigits rounds as %.3g does, but never gives an exponent.
func threeDigits(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
