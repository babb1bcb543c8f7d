package servers

import (
	"context"
	"errors"

	"github.com/puzzleq/puzzleq/internal/local"
)

// A Private is one of the two servers that puzzleq can run by itself, under PUZZLEQ_HOME.
type Private struct {
	title string
	in    func(home string) *local.Server
}

// The private servers.
var (
	Postgres = Private{"Postgres", local.Postgres}
	Redis    = Private{"Redis", local.Redis}
)

// Start returns the URL of a private server, which it starts if need be. It ignores the named servers.
func (c Choice) Start(ctx context.Context, server Private) (string, error) {
	home, err := local.DefaultHome()
	if err != nil {
		return "", err
	}
	url, started, err := server.in(home).Start(ctx)
	if started && c.Started != nil {
		c.Started(server.title, home)
	}
	return url, err
}

func (p Private) runningURL() string {
	home, err := local.DefaultHome()
	if err != nil {
		return ""
	}
	status, _ := p.in(home).Status()
	return status.URL
}

// EachPrivate visits both private servers, also if the first visit fails.
func EachPrivate(visit func(title string, server *local.Server) error) error {
	home, err := local.DefaultHome()
	if err != nil {
		return err
	}
	return errors.Join(visit(Postgres.title, Postgres.in(home)), visit(Redis.title, Redis.in(home)))
}
