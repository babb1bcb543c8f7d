package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/local"
)

// servers is a private Postgres and Redis. Measurements use a database of their own, made anew each time.
type servers struct {
	home                            string
	adminURL, databaseURL, redisURL string
}

// freshDatabase starts the servers if need be, and leaves nothing of the last measurement to slow the next.
func (b *bench) freshDatabase(ctx context.Context) (err error) {
	if b.servers == nil {
		b.servers = &servers{home: filepath.Join(b.dir, "home")}
		if err := b.servers.start(ctx); err != nil {
			return err
		}
	}
	conn, err := pgx.Connect(ctx, b.servers.adminURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, statement := range []string{`DROP DATABASE IF EXISTS bench WITH (FORCE)`, `CREATE DATABASE bench`, `CHECKPOINT`} {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (s *servers) start(ctx context.Context) (err error) {
	if s.adminURL, _, err = local.Postgres(s.home).Start(ctx); err != nil {
		return err
	}
	s.databaseURL = s.adminURL + "&dbname=bench"
	s.redisURL, _, err = local.Redis(s.home).Start(ctx)
	return err
}

func (s *servers) stop() error {
	if s == nil {
		return nil
	}
	_, postgresErr := local.Postgres(s.home).Stop(context.Background())
	_, redisErr := local.Redis(s.home).Stop(context.Background())
	return errors.Join(postgresErr, redisErr)
}

// command prepares a puzzleq command that uses these servers.
func (b *bench) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, b.puzzleq, append(args, "--database-url", b.servers.databaseURL, "--redis-url", b.servers.redisURL)...)
}

// count runs a query for one number.
func (b *bench) count(ctx context.Context, query string) (n int, err error) {
	conn, err := pgx.Connect(ctx, b.servers.databaseURL)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	err = conn.QueryRow(ctx, query).Scan(&n)
	return n, err
}

// expectRows makes sure that what was timed did its whole job.
func (b *bench) expectRows(ctx context.Context, from string, want int) error {
	got, err := b.count(ctx, `SELECT count(*) FROM `+from)
	if err != nil || got == want {
		return err
	}
	return fmt.Errorf("%s has %d rows, expected %d", from, got, want)
}
