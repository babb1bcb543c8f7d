package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/puzzleq/puzzleq/internal/local"
)

func (b *bench) startServers(ctx context.Context) error {
	var psqlErr, postgresErr, redisErr error
	b.psql, psqlErr = local.Program("psql")
	b.adminURL, _, postgresErr = local.Postgres(b.dir).Start(ctx)
	b.redisURL, _, redisErr = local.Redis(b.dir).Start(ctx)
	b.databaseURL = b.adminURL + "&dbname=bench"
	return errors.Join(psqlErr, postgresErr, redisErr)
}

func (b *bench) stopServers() error {
	_, postgresErr := local.Postgres(b.dir).Stop(context.Background())
	_, redisErr := local.Redis(b.dir).Stop(context.Background())
	return errors.Join(postgresErr, redisErr)
}

// freshDatabase leaves nothing of the last trial to slow the next.
func (b *bench) freshDatabase(ctx context.Context) error { return b.copyDatabase(ctx, "template1") }

func (b *bench) copyDatabase(ctx context.Context, template string) error {
	_, err := execute(b.sql(ctx, b.adminURL, `DROP DATABASE IF EXISTS bench WITH (FORCE)`, `CREATE DATABASE bench TEMPLATE `+template, `CHECKPOINT`))
	return err
}

// command prepares a puzzleq command that uses these servers, and not the user's cache folder.
func (b *bench) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.puzzleq, append(args, "--database-url", b.databaseURL, "--redis-url", b.redisURL)...)
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+b.dir, "HOME="+b.dir)
	return cmd
}

// sql prepares a psql command that prints bare values, and stops at the first error.
func (b *bench) sql(ctx context.Context, url string, statements ...string) *exec.Cmd {
	args := []string{"-XAt", "-v", "ON_ERROR_STOP=1", url}
	for _, statement := range statements {
		args = append(args, "-c", statement)
	}
	return exec.CommandContext(ctx, b.psql, args...)
}

func (b *bench) expectRows(ctx context.Context, from string, want int) error {
	var out strings.Builder
	cmd := b.sql(ctx, b.databaseURL, `SELECT count(*) FROM `+from)
	cmd.Stdout = &out
	_, err := execute(cmd)
	if got := strings.TrimSpace(out.String()); err == nil && got != strconv.Itoa(want) {
		err = fmt.Errorf("%s has %s rows, expected %d", from, got, want)
	}
	return err
}

// openPool connects a baseline, and creates its tables.
func (b *bench) openPool(ctx context.Context, size int, schema string) (*pgxpool.Pool, error) {
	pool, err := pgxpool.New(ctx, b.databaseURL+"&pool_max_conns="+strconv.Itoa(size))
	if err == nil {
		_, err = pool.Exec(ctx, schema)
	}
	return pool, err
}
