package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// The rows that a run must leave, one for each input.
const (
	matched = `files WHERE verdict = 'match'`
	solved  = `files WHERE state = 'solved'`
)

// solve takes the CPU time of a program that reads the mazes or the boards on stdin.
func (b *bench) solve(puzzles, program string, args ...string) trial {
	return func(ctx context.Context) (sample, error) {
		src := source{"solvers", b.files, ""}
		if err := b.generate(ctx, src); err != nil {
			return sample{}, err
		}
		input, err := os.Open(filepath.Join(b.path(src), puzzles+".in"))
		if err != nil {
			return sample{}, err
		}
		defer input.Close()
		var got bytes.Buffer
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Stdin, cmd.Stdout = input, &got
		if _, err := execute(cmd); err != nil {
			return sample{}, err
		}
		want, err := os.ReadFile(filepath.Join(b.path(src), puzzles+".ans"))
		if err == nil && !bytes.Equal(got.Bytes(), want) {
			err = fmt.Errorf("%s printed other answers than expected", program)
		}
		return sample{seconds: (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()}, err
	}
}

// run times puzzleq run on an empty database.
func (b *bench) run(src source, outcome string) trial {
	return func(ctx context.Context) (sample, error) {
		if err := errors.Join(b.generate(ctx, src), b.freshDatabase(ctx)); err != nil {
			return sample{}, err
		}
		s, err := execute(b.command(ctx, "run", b.path(src), "--name", "a"))
		return s, errors.Join(err, b.expectRows(ctx, outcome, src.inputs))
	}
}

// runAgain runs the source of the row before it once more. Of a folder it first edits one test in a hundred.
func (b *bench) runAgain(src source) trial {
	return func(ctx context.Context) (_ sample, err error) {
		var edited int
		if src.extension == "" {
			if edited, err = editTests(b.path(src), src.inputs); err != nil {
				return sample{}, err
			}
			settle()
		}
		s, err := execute(b.command(ctx, "run", b.path(src), "--name", "a"))
		return s, errors.Join(err, b.expectRows(ctx, matched, src.inputs), b.expectRows(ctx, matched+` AND version = 2`, edited))
	}
}

// baseline times another way to load a tar into an empty database. The time for a smaller tar is scaled up to -files.
func (b *bench) baseline(load func(context.Context, string) error, src source, rows int) trial {
	return func(ctx context.Context) (sample, error) {
		if err := errors.Join(b.generate(ctx, src), b.freshDatabase(ctx)); err != nil {
			return sample{}, err
		}
		started := time.Now()
		err := load(ctx, b.path(src))
		s := sample{seconds: time.Since(started).Seconds() * float64(b.files) / float64(src.inputs)}
		return s, errors.Join(err, b.expectRows(ctx, "result", rows))
	}
}

// storeTwice makes the equal batches a and b.
func (b *bench) storeTwice(src source) trial {
	return func(ctx context.Context) (sample, error) {
		_, firstErr := b.run(src, solved)(ctx)
		_, secondErr := execute(b.command(ctx, "run", b.path(src), "--name", "b"))
		// Otherwise autovacuum would compete with some of the rows.
		_, vacuumErr := execute(b.sql(ctx, b.databaseURL, `VACUUM ANALYZE`))
		return sample{}, errors.Join(firstErr, secondErr, vacuumErr, b.expectRows(ctx, solved, 2*src.inputs))
	}
}

// copyViews times psql as it prints the rows of batch a.
func (b *bench) copyViews(lines int, views ...string) trial {
	var copies []string
	for _, view := range views {
		copies = append(copies, `COPY (SELECT * FROM `+view+` WHERE batch = 'a') TO STDOUT (FORMAT csv)`)
	}
	return func(ctx context.Context) (sample, error) {
		return expectLines(b.sql(ctx, b.databaseURL, copies...), lines)
	}
}

// list times a puzzleq command that must print that many lines.
func (b *bench) list(lines int, args ...string) trial {
	return func(ctx context.Context) (sample, error) { return expectLines(b.command(ctx, args...), lines) }
}

func expectLines(cmd *exec.Cmd, want int) (sample, error) {
	var got lineCounter
	cmd.Stdout = &got
	s, err := execute(cmd)
	if err == nil && int(got) != want {
		err = fmt.Errorf("printed %d lines, expected %d", got, want)
	}
	return s, err
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}
