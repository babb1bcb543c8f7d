// Package puzzleq solves folders and archives of puzzle files from a Go program, as the command "puzzleq run" does.
// The puzzles are Slash Maze (UVa 705) and The Game (UVa 710).
//
// [Open] connects to Postgres and Redis, and starts private ones if none are named. [Client.Run] stores the
// files as a batch, solves them, compares them with their expected answers and returns a summary.
//
// The other packages offer the steps one by one:
//
//   - [github.com/puzzleq/puzzleq/solver] solves one file, with no server.
//   - [github.com/puzzleq/puzzleq/enqueue] stores and queues files.
//   - [github.com/puzzleq/puzzleq/worker] solves queued files.
//   - [github.com/puzzleq/puzzleq/store] reads the answers and their history.
package puzzleq

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/servers"
	"github.com/puzzleq/puzzleq/store"
)

// Servers says which Postgres and Redis to use. The zero value chooses as the commands do: the
// variables PUZZLEQ_DATABASE_URL and PUZZLEQ_REDIS_URL, or else private servers under PUZZLEQ_HOME.
type Servers struct{ DatabaseURL, RedisURL string }

// A Client is a connection to the servers. It is safe for concurrent use.
// Its fields are what the packages enqueue and worker ask for.
// While Redis is down, its driver logs to stderr, unless the program has called SetLogger of go-redis.
type Client struct {
	Store    *store.Store
	RedisURL string
}

// Open connects to the servers, and brings the database's schema up to date.
//
// Private servers are started if need be, from the Postgres and Redis that are installed. They are those of the
// commands, so "puzzleq results" shows what a program has stored. They stay up after the program has ended,
// until [StopPrivateServers]. After that, call Open again to start them.
//
// The PG* variables do not apply to the private Postgres, so Open takes them out of the environment for the
// instant in which it reads that server's URL. Do not open another database that needs them at the same time.
func Open(ctx context.Context, s Servers) (*Client, error) {
	db, redisURL, err := servers.Choice{DatabaseURL: s.DatabaseURL, RedisURL: s.RedisURL}.Open(ctx)
	if err != nil {
		return nil, err
	}
	return &Client{Store: db, RedisURL: redisURL}, nil
}

// Close closes the connections, and stops no server. Call it only after every [Client.Run] has returned.
func (c *Client) Close() { c.Store.Close() }

// StopPrivateServers does what "puzzleq local stop" does. The data stays.
func StopPrivateServers(ctx context.Context) error {
	return servers.EachPrivate(func(_ string, server *local.Server) error {
		_, err := server.Stop(ctx)
		return err
	})
}
