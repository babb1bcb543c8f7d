// Package servers chooses the Postgres and Redis to use: those that the user has named, or else private ones.
// The commands and package puzzleq both connect through it, so they see the same batches.
package servers

import (
	"cmp"
	"context"
	"errors"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/store"
)

// The variables that name servers.
const (
	DatabaseVariable = "PUZZLEQ_DATABASE_URL"
	RedisVariable    = "PUZZLEQ_REDIS_URL"
)

// A Choice says which servers to use. An empty URL is taken from its variable, and if that is empty too, the server is a private one.
type Choice struct {
	DatabaseURL, RedisURL string
	// Started, if set, is told when a private server had to be started.
	Started func(server, home string)
}

// NamedDatabase returns the user's URL for Postgres, or "" for the private server.
func (c Choice) NamedDatabase() string { return cmp.Or(c.DatabaseURL, os.Getenv(DatabaseVariable)) }

// NamedRedis returns the user's URL for Redis, or "" for the private server.
func (c Choice) NamedRedis() string { return cmp.Or(c.RedisURL, os.Getenv(RedisVariable)) }

// CheckRedis finds a malformed URL before a private Postgres is started for nothing.
func (c Choice) CheckRedis() error {
	if url := c.NamedRedis(); url != "" {
		return queue.CheckURL(url)
	}
	return nil
}

// OpenStore connects to Postgres only, which is all that reading needs.
func (c Choice) OpenStore(ctx context.Context) (*store.Store, error) {
	if url := c.NamedDatabase(); url != "" {
		return store.Open(ctx, url)
	}
	url, err := c.Start(ctx, Postgres)
	if err != nil {
		return nil, err
	}
	return openPrivate(ctx, url)
}

// Open connects to Postgres and returns the URL of Redis. Private servers start side by side.
func (c Choice) Open(ctx context.Context) (db *store.Store, redisURL string, err error) {
	if err := c.CheckRedis(); err != nil {
		return nil, "", err
	}
	var redis errgroup.Group
	if redisURL = c.NamedRedis(); redisURL == "" {
		redis.Go(func() (err error) {
			redisURL, err = c.Start(ctx, Redis)
			return err
		})
	}
	db, err = c.OpenStore(ctx)
	redisErr := redis.Wait()
	if err == nil && redisErr != nil {
		db.Close()
	}
	return db, redisURL, errors.Join(err, redisErr)
}

// OpenRunningStore is OpenStore, but fails where that would start a server.
func (c Choice) OpenRunningStore(ctx context.Context) (*store.Store, error) {
	if url := c.NamedDatabase(); url != "" {
		return store.Open(ctx, url)
	}
	if url := Postgres.runningURL(); url != "" {
		return openPrivate(ctx, url)
	}
	return nil, store.ErrUnavailable
}

// RunningRedis returns the URL of Redis, or "" if it is the private server and that is down.
func (c Choice) RunningRedis() string {
	if url := c.NamedRedis(); url != "" {
		return url
	}
	return Redis.runningURL()
}

func openPrivate(ctx context.Context, url string) (*store.Store, error) {
	db, err := postgres.OpenPrivate(ctx, url)
	return (*store.Store)(db), err
}
