package main

import (
	"archive/tar"
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/hibiken/asynq"
	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	// taskWidth is how many enqueues, tasks and commits taskPerFile overlaps.
	taskWidth = 16
	// copyFiles is how many files bare COPY commits at a time.
	copyFiles = 1000
)

// eachFile calls visit with the files of a tar archive.
func eachFile(path string, visit func(name string, data []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for archive := tar.NewReader(bufio.NewReaderSize(file, 1<<16)); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(archive, data); err != nil {
			return err
		}
		if err := visit(header.Name, data); err != nil {
			return err
		}
	}
}

// taskPerFile is the obvious design: one asynq task carries each file, and its handler solves it and inserts one row.
func (b *bench) taskPerFile(ctx context.Context, archive string) error {
	pool, err := b.openPool(ctx, taskWidth, `CREATE TABLE result (path text PRIMARY KEY, answers integer[])`)
	if err != nil {
		return err
	}
	defer pool.Close()
	options, err := redis.ParseURL(b.redisURL)
	if err != nil {
		return err
	}
	options.PoolSize = 3 * taskWidth
	connections := redis.NewClient(options)
	defer connections.Close()

	var unfinished sync.WaitGroup
	server := asynq.NewServerFromRedisClient(connections, asynq.Config{
		Concurrency: taskWidth, TaskCheckInterval: 5 * time.Millisecond, LogLevel: asynq.ErrorLevel,
	})
	err = server.Start(asynq.HandlerFunc(func(ctx context.Context, task *asynq.Task) error {
		defer unfinished.Done()
		name, data, _ := strings.Cut(string(task.Payload()), "\x00")
		if result, err := solver.Solve(ctx, []byte(data), solver.Options{}); err == nil {
			_, _ = pool.Exec(ctx, `INSERT INTO result VALUES ($1, $2)`, name, result.Values)
		}
		// A failure shows as a missing row. A retry would count the task twice.
		return nil
	}))
	if err != nil {
		return err
	}
	defer server.Shutdown()

	client := asynq.NewClientFromRedisClient(connections)
	var producers errgroup.Group
	producers.SetLimit(taskWidth)
	err = eachFile(archive, func(name string, data []byte) error {
		unfinished.Add(1)
		producers.Go(func() error {
			_, err := client.EnqueueContext(ctx, asynq.NewTask("solve", append([]byte(name+"\x00"), data...)))
			return err
		})
		return nil
	})
	if err = errors.Join(err, producers.Wait()); err == nil {
		unfinished.Wait()
	}
	return err
}

// bareCopy is the floor: each file's bytes, hash and path, and one result row,
// over a connection for each core, with no queue and no solving.
func (b *bench) bareCopy(ctx context.Context, archive string) error {
	pool, err := b.openPool(ctx, runtime.NumCPU(), `
		CREATE TABLE file (id bigint PRIMARY KEY, path text COLLATE "C" UNIQUE, sha256 bytea, body bytea);
		CREATE TABLE result (file_id bigint PRIMARY KEY, cycles integer, longest integer)`)
	if err != nil {
		return err
	}
	defer pool.Close()
	var writers errgroup.Group
	writers.SetLimit(runtime.NumCPU())
	var files, results [][]any
	flush := func() {
		fileRows, resultRows := pgx.CopyFromRows(files), pgx.CopyFromRows(results)
		files, results = nil, nil
		writers.Go(func() error {
			return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
				_, err := tx.CopyFrom(ctx, pgx.Identifier{"file"}, []string{"id", "path", "sha256", "body"}, fileRows)
				if err == nil {
					_, err = tx.CopyFrom(ctx, pgx.Identifier{"result"}, []string{"file_id", "cycles", "longest"}, resultRows)
				}
				return err
			})
		})
	}
	var id int64
	err = eachFile(archive, func(name string, data []byte) error {
		id++
		sum := sha256.Sum256(data)
		files, results = append(files, []any{id, name, sum[:], data}), append(results, []any{id, int32(0), int32(0)})
		if len(files) == copyFiles {
			flush()
		}
		return nil
	})
	flush()
	return errors.Join(err, writers.Wait())
}
