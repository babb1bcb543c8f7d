// Bench measures a puzzleq binary against its speed limits, on private servers
// with stock settings. Run it with "make bench" on an otherwise idle machine.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"
)

// A bench is one run, with its scratch directory and its servers.
type bench struct {
	puzzleq, mazeSolver, gameSolver string
	rounds, files                   int
	million                         bool

	dir                                   string
	psql, adminURL, databaseURL, redisURL string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	b := &bench{}
	only := regexp.MustCompile("")
	flag.StringVar(&b.puzzleq, "puzzleq", "bin/puzzleq", "the binary to measure")
	flag.StringVar(&b.mazeSolver, "maze-solver", "", "an outside program to compare with, which reads mazes on stdin")
	flag.StringVar(&b.gameSolver, "game-solver", "", "the same for boards")
	flag.IntVar(&b.rounds, "rounds", 5, "repetitions of each measurement")
	flag.IntVar(&b.files, "files", 100_000, "inputs in a workload")
	flag.BoolVar(&b.million, "million", false, "also run ten times as many tests, which is slow")
	flag.TextVar(only, "only", only, "a `regexp` for the groups to run: solvers, tests, inputs, reading, check, batches, million")
	write := flag.String("write", "", "measure nothing, and write this `workload`: shuffled, sorted, apart, inputs or solvers")
	to := flag.String("to", "workload.tar", "the new .tar, .zip or folder that -write makes")
	if flag.Parse(); flag.NArg() > 0 || b.rounds < 1 || b.files < 200 {
		return errors.New("give only flags, with at least 1 round and 200 files; see -help")
	}
	if *write != "" {
		return writeWorkload(ctx, *write, b.files, *to)
	}
	if b.dir, err = os.MkdirTemp("", "puzzleq-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.stopServers(), os.RemoveAll(b.dir)) }()
	if err := b.startServers(ctx); err != nil {
		return err
	}
	return b.report(ctx, only)
}
