package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/store"
)

const smallBatches, smallBatchFiles = 1000, 10

// manyBatches compares work on many small batches with the same work in one piece.
func (b *bench) manyBatches() group {
	const problems = `SELECT * FROM files WHERE state IN ('invalid', 'failed') OR verdict = 'mismatch' ORDER BY batch, path`
	return group{name: "batches", rounds: b.rounds, prepare: b.storeTemplates, rows: []row{
		{name: "sql for problems", trial: b.onCopy("many", b.list(1+smallBatches, "sql", problems, "--format", "csv"))},
		{name: "results --problems", trial: b.onCopy("many", b.list(1+smallBatches, "results", "--problems", "--format", "csv")), against: "sql for problems", maxTime: 3},
		{name: "prune one", trial: b.onCopy("one", b.pruneAll)},
		{name: "prune many", trial: b.onCopy("many", b.pruneAll), against: "prune one", maxTime: 10},
	}}
}

// storeTemplates makes the databases "many" and "one", which hold the same files. One in ten has a wrong expected answer.
func (b *bench) storeTemplates(ctx context.Context) (sample, error) {
	all, small := fstest.MapFS{}, map[string]fstest.MapFS{}
	var n int
	for name, data := range workload.Files(smallBatches*smallBatchFiles, seed) {
		batch := strconv.Itoa(n / smallBatchFiles)
		if small[batch] == nil {
			small[batch] = fstest.MapFS{strings.TrimSuffix(name, "in") + "ans": {Data: []byte("Maze #1:\nThere are no cycles.\n\nMaze #2:\n")}}
		}
		small[batch][name] = &fstest.MapFile{Data: data}
		maps.Copy(all, small[batch])
		n++
	}
	return sample{}, errors.Join(b.storeTemplate(ctx, "many", small), b.storeTemplate(ctx, "one", map[string]fstest.MapFS{"all": all}))
}

func (b *bench) storeTemplate(ctx context.Context, template string, batches map[string]fstest.MapFS) error {
	if err := b.freshDatabase(ctx); err != nil {
		return err
	}
	db, err := store.Open(ctx, b.databaseURL)
	if err != nil {
		return err
	}
	for name, files := range batches {
		if err == nil {
			_, err = enqueue.Run(ctx, db, enqueue.Options{FS: files, Name: name})
		}
	}
	db.Close()
	_, solveErr := execute(b.command(ctx, "worker", "--drain"))
	_, vacuumErr := execute(b.sql(ctx, b.databaseURL, `VACUUM ANALYZE`))
	_, renameErr := execute(b.sql(ctx, b.adminURL, `ALTER DATABASE bench RENAME TO `+template))
	return errors.Join(err, solveErr, vacuumErr, renameErr)
}

// onCopy runs a trial on a fresh copy of a database.
func (b *bench) onCopy(template string, measured trial) trial {
	return func(ctx context.Context) (sample, error) {
		if err := cmp.Or(b.copyDatabase(ctx, template), b.expectRows(ctx, solved, smallBatches*smallBatchFiles)); err != nil {
			return sample{}, err
		}
		return measured(ctx)
	}
}

func (b *bench) pruneAll(ctx context.Context) (sample, error) {
	s, err := execute(b.command(ctx, "prune", "--older-than", "1ms", "--yes"))
	return s, errors.Join(err, b.expectRows(ctx, "_puzzleq.file", 0), b.expectRows(ctx, "_puzzleq.batch", 0), b.expectRows(ctx, "_puzzleq.blob", 0))
}
