package main

import (
	"context"
	"os/exec"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/local"
)

// hugeCases is how many tiny mazes one file has.
const hugeCases = 3_000_000

// reading times the ways out of two equal batches, against psql copying the views of one.
func (b *bench) reading(ctx context.Context) error {
	files := 3 * b.files
	psql, err := local.Program("psql")
	if err != nil {
		return err
	}
	archive, err := b.archive(ctx, files)
	if err == nil {
		err = b.freshDatabase(ctx)
	}
	for _, name := range []string{"a", "b"} {
		if err == nil {
			_, err = measure(b.command(ctx, "run", archive, "--name", name), 0)
		}
	}
	// Otherwise autovacuum would compete with some of the rivals.
	if err == nil {
		_, err = measure(exec.CommandContext(ctx, psql, "-X", b.servers.databaseURL, "-c", "VACUUM ANALYZE"), 0)
	}
	if err != nil {
		return err
	}
	query := func(view string) string { return `SELECT * FROM ` + view + ` WHERE batch = 'a'` }
	copying := func(views ...string) rival {
		args := []string{"-X", b.servers.databaseURL}
		for _, view := range views {
			args = append(args, "-c", `COPY (`+query(view)+`) TO STDOUT (FORMAT csv)`)
		}
		return func() (sample, error) { return measure(exec.CommandContext(ctx, psql, args...), 0) }
	}
	m, err := inTurns(b.rounds, copying("files", "mazes", "pairs"), b.rival(ctx, "results", "a", "--format", "csv"), b.rival(ctx, "diff", "a", "b"),
		copying("pairs"), b.rival(ctx, "sql", query("pairs"), "--format", "csv"))
	if err != nil {
		return err
	}
	b.note("psql copying files, mazes and pairs of "+humanize.Comma(int64(files))+" files", "%.2f s", m[0].wall.Seconds())
	b.judge("results --format csv: time against that", ratio(m[1], m[0]), target{1, 0.5, "x"})
	b.judge("diff of two equal batches: time against that", ratio(m[2], m[0]), target{0.4, 0.1, "x"})
	b.note("psql copying pairs", "%.2f s", m[3].wall.Seconds())
	b.judge("sql --format csv of pairs: time against that", ratio(m[4], m[3]), target{1.2, 1, "x"})
	return nil
}

// hugeFile measures the memory that one file with very many cases takes, on the way in and out.
func (b *bench) hugeFile(ctx context.Context) error {
	path, err := b.generate(ctx, "huge.in", "cases", strconv.Itoa(hugeCases))
	if err != nil {
		return err
	}
	run := func() (sample, error) {
		return b.loadArchive(ctx, path, hugeCases, "mazes", func(path string) *exec.Cmd { return b.command(ctx, "run", path) })
	}
	m, err := inTurns(min(b.rounds, 3), run, b.rival(ctx, "results", "--format", "json"))
	if err != nil {
		return err
	}
	title := "one file of " + humanize.Comma(hugeCases) + " cases"
	b.note(title+": run, and results as JSON", "%.1f s, %.1f s", m[0].wall.Seconds(), m[1].wall.Seconds())
	b.judge(title+": peak memory of run", m[0].peakMiB, target{400, 256, " MiB"})
	b.judge(title+": peak memory of results", m[1].peakMiB, target{64, 32, " MiB"})
	return nil
}

// rival runs a puzzleq command that must succeed, and discards its output.
func (b *bench) rival(ctx context.Context, args ...string) rival {
	return func() (sample, error) { return measure(b.command(ctx, args...), 0) }
}
