// Puzzleq solves puzzle files in bulk and keeps the answers in Postgres.
// Run "puzzleq help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/puzzleq/puzzleq/internal/cli"
)

// echo is how soon a second signal is only the first again: timeout(1) sends it to the process, and then to its group.
const echo = 500 * time.Millisecond

func main() {
	ctx, stop := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if <-signals == syscall.SIGTERM {
			stop(cli.ErrTerminated)
		} else {
			stop(nil)
		}
		for first := time.Now(); time.Since(first) < echo; {
			<-signals
		}
		os.Exit(cli.ExitInterrupted)
	}()
	// A closed terminal may hang up twice, which is no call for haste. Under nohup it is none at all.
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, _ = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	// A closed pipe then fails the write, rather than killing the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
