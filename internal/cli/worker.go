package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/worker"
)

// memorySlack is room beside the budget for the runtime, the connections and a producer.
const memorySlack = 192 << 20

type workerFlags struct {
	options     worker.Options
	metricsAddr string
	log         logFlags
}

func (f *workerFlags) add(cmd *cobra.Command) {
	f.options.Memory = worker.DefaultMemory
	positiveFlag(cmd, &f.options.Concurrency, "concurrency", "how many files to solve at once (default: the number of cores plus one)")
	sizeFlag(cmd, &f.options.Memory, 1<<20, "memory", "memory to use for solving; a file that needs more is solved alone")
	cmd.Flags().BoolVar(&f.options.Drain, "drain", false, "exit when no work is left")
	addressFlag(cmd, &f.metricsAddr, "metrics-addr", "serve /metrics, /healthz and /readyz on `HOST:PORT`")
	f.log.add(cmd)
}

func (a *app) workerCommand() *cobra.Command {
	flags := workerFlags{log: logFlags{format: "text", level: "info"}}
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Solve queued files until stopped",
		Long: `Solve queued files until stopped. Run any number of workers, on any hosts that reach
Postgres and Redis. If a server goes down, the worker waits for it.

On Ctrl-C or SIGTERM, the worker records what it has solved and hands back the rest.
A second signal stops it at once, and other workers take over within seconds.`,
		Example: `  puzzleq worker
  puzzleq worker --drain
  puzzleq worker --concurrency 8 --metrics-addr 127.0.0.1:9090 --log-format json`,
		Args: arguments(0, 0),
		RunE: a.action(func(ctx context.Context, _ []string) error { return cmp.Or(a.work(ctx, flags), stopped(ctx)) }),
	}
	flags.add(cmd)
	return cmd
}

// work returns nil when ctx ends.
func (a *app) work(ctx context.Context, flags workerFlags) error {
	db, redisURL, err := a.openServers(ctx)
	if ctx.Err() != nil && err != nil {
		return nil
	}
	if err != nil {
		return err
	}
	defer db.Close()
	options, err := a.workerOptions(flags, redisURL)
	if err != nil {
		return err
	}
	return worker.Run(ctx, db, options)
}

// workerOptions also holds the garbage collector to the memory budget.
func (a *app) workerOptions(flags workerFlags, redisURL string) (options worker.Options, err error) {
	options = flags.options
	options.RedisURL, options.Logger = redisURL, a.logger(flags.log)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(options.Memory + memorySlack)
	}
	paceCollector()
	if flags.metricsAddr != "" {
		options.Metrics, err = listen("--metrics-addr", flags.metricsAddr)
	}
	return options, err
}

func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}
