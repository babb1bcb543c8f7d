package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/web"
	"github.com/puzzleq/puzzleq/worker"
)

const defaultMaxUpload = 1 << 30

type serveFlags struct {
	address   string
	maxUpload int64
	worker    bool
	log       logFlags
}

func (a *app) serveCommand() *cobra.Command {
	flags := serveFlags{address: "127.0.0.1:8080", maxUpload: defaultMaxUpload, log: logFlags{format: "text", level: "info"}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a web page that shows the results and takes uploads",
		Long: `Serve a web page with live progress, failures and each file's drawings, which
takes uploads, and has buttons to pause, resume, retry and cancel. Programs get
JSON from the same routes. Without --worker it solves nothing itself.

Every visitor needs the token. Unless ` + tokenVariable + ` sets one, serve keeps its
own under PUZZLEQ_HOME and prints a link that logs in. For scripts, it is printed
by: puzzleq local token`,
		Example: `  puzzleq serve --worker
  PUZZLEQ_TOKEN=$(openssl rand -hex 16) puzzleq serve --addr 0.0.0.0:8080`,
		Args: arguments(0, 0),
		RunE: a.action(func(ctx context.Context, _ []string) error { return a.serve(ctx, flags) }),
	}
	addressFlag(cmd, &flags.address, "addr", "listen on `HOST:PORT`")
	sizeFlag(cmd, &flags.maxUpload, 0, "max-upload", "refuse a larger upload; 0 turns uploads off")
	cmd.Flags().BoolVar(&flags.worker, "worker", false, "also solve queued files, as puzzleq worker does")
	flags.log.add(cmd)
	return cmd
}

func (a *app) serve(ctx context.Context, flags serveFlags) error {
	log := a.logger(flags.log)
	if err := a.servers.CheckRedis(); err != nil {
		return err
	}
	token, kept, err := pageToken()
	if err != nil {
		return err
	}
	listener, err := listen("--addr", flags.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	options := web.Options{
		Token: token, MaxUpload: flags.maxUpload, PrivatePostgres: a.servers.NamedDatabase() == "", Logger: log,
		RedisURL: a.servers.RunningRedis,
	}
	db, err := a.openStore(postgres.LogDelays(ctx, log))
	if ctx.Err() != nil && err != nil {
		return stopped(ctx)
	}
	if err != nil {
		return err
	}
	defer db.Close()
	link := url.URL{Scheme: "http", Host: reachable(listener.Addr())}
	if kept { // a token that the user has set may not be meant for the log
		link.Path, link.RawQuery = "/", url.Values{"token": {token}}.Encode()
	}
	log.Info("serving the page", "url", link.String())
	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return web.Serve(running, listener, db, options) })
	if flags.worker {
		// The worker has connections of its own, so that a page never waits for a commit.
		group.Go(func() error {
			return a.work(running, workerFlags{options: worker.Options{Memory: worker.DefaultMemory}, log: flags.log})
		})
	}
	return cmp.Or(group.Wait(), stopped(ctx))
}

// reachable puts loopback in place of "all addresses", which a browser cannot open.
func reachable(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprint("127.0.0.1:", tcp.Port)
	}
	return addr.String()
}
