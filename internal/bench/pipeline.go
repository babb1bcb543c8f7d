package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/workload"
)

const (
	solvedFiles = `files WHERE state = 'solved'`
	// jobShare is the share of the files that the job-per-file pipeline gets. Its rate is steady well before their end.
	jobShare = 5
	// badFiles is how many invalid files join the large batch, for results --problems to find.
	badFiles = 1000
)

func (b *bench) archive(ctx context.Context, files int) (string, error) {
	return b.generate(ctx, "files"+strconv.Itoa(files)+".tar", "files", strconv.Itoa(files))
}

// load is a rival that loads an archive of that many files into a fresh database, where from must then have a row for each.
func (b *bench) load(ctx context.Context, files int, from string, command func(archive string) *exec.Cmd) rival {
	return func() (sample, error) {
		archive, err := b.archive(ctx, files)
		if err != nil {
			return sample{}, err
		}
		return b.loadArchive(ctx, archive, files, from, command)
	}
}

func (b *bench) loadArchive(ctx context.Context, archive string, rows int, from string, command func(string) *exec.Cmd) (s sample, err error) {
	if err = b.freshDatabase(ctx); err == nil {
		s, err = measure(command(archive), 0)
	}
	if err == nil {
		err = b.expectRows(ctx, from, rows)
	}
	return s, err
}

func (b *bench) run(ctx context.Context, files int) rival {
	return b.load(ctx, files, solvedFiles, func(archive string) *exec.Cmd { return b.command(ctx, "run", archive, "--name", "bench") })
}

func rate(files int, s sample) float64 { return float64(files) / s.wall.Seconds() }

func perSecond(rate float64) string { return humanize.Comma(int64(rate)) + " files/s" }

func (b *bench) pipeline(ctx context.Context) error {
	m, err := inTurns(b.rounds,
		b.run(ctx, b.files),
		b.load(ctx, b.files/jobShare, "result", func(archive string) *exec.Cmd {
			return self(ctx, "job-per-file", archive, b.servers.databaseURL, b.servers.redisURL)
		}),
		b.load(ctx, b.files, "result", func(archive string) *exec.Cmd { return self(ctx, "copy", archive, b.servers.databaseURL) }))
	if err != nil {
		return err
	}
	ours, jobs, copying := rate(b.files, m[0]), rate(b.files/jobShare, m[1]), rate(b.files, m[2])
	b.note("run, "+humanize.Comma(int64(b.files))+" files", "%s", perSecond(ours))
	b.note("one task and one INSERT a file", "%s", perSecond(jobs))
	b.note("bare COPY", "%s", perSecond(copying))
	b.judge("run against a task a file", ours/jobs, target{8, 15, "x"})
	b.judge("run against bare COPY", ours/copying, target{1, 1.5, "x"})

	path, err := b.generate(ctx, "small.in", "maze", "20", "20")
	if err != nil {
		return err
	}
	runs := 0
	m, err = inTurns(solverRounds*b.rounds, func() (sample, error) {
		runs++
		return measure(b.command(ctx, "run", path, "--name", strconv.Itoa(runs)), 0)
	})
	if err == nil {
		b.judge("run of one small file", milliseconds(m[0].wall), target{300, 100, " ms"})
	}
	return err
}

// workers times worker processes, each with one pack at a time, on a backlog that is already stored.
func (b *bench) workers(ctx context.Context) error {
	counts := []int{1, 2, 4}
	var rivals []rival
	for _, count := range counts {
		enqueue := b.load(ctx, b.files, "files", func(archive string) *exec.Cmd { return b.command(ctx, "enqueue", archive) })
		rivals = append(rivals, func() (sample, error) {
			if _, err := enqueue(); err != nil {
				return sample{}, err
			}
			var group errgroup.Group
			started := time.Now()
			for range count {
				group.Go(b.command(ctx, "worker", "--drain", "--concurrency", "1").Run)
			}
			if err := group.Wait(); err != nil {
				return sample{}, fmt.Errorf("a worker: %w", err)
			}
			s := sample{wall: time.Since(started)}
			return s, b.expectRows(ctx, solvedFiles, b.files)
		})
	}
	m, err := inTurns(b.rounds, rivals...)
	for i := range m {
		b.note(fmt.Sprintf("a stored backlog, worker processes: %d", counts[i]), "%s", perSecond(rate(b.files, m[i])))
	}
	return err
}

func (b *bench) scale(ctx context.Context) error {
	large := 10 * b.files
	m, err := inTurns(min(b.rounds, 3), b.run(ctx, b.files), b.run(ctx, large))
	if err != nil {
		return err
	}
	title := "run, " + humanize.Comma(int64(large)) + " files"
	b.note(title, "%.1f s, %s", m[1].wall.Seconds(), perSecond(rate(large, m[1])))
	b.judge(title+": time against a tenth of them", ratio(m[1], m[0]), target{13, 10, "x"})
	b.judge(title+": peak memory", m[1].peakMiB, target{256, 128, " MiB"})
	size, err := b.count(ctx, `SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relnamespace = '_puzzleq'::regnamespace AND relkind = 'r'`)
	if err != nil {
		return err
	}
	b.judge(title+": tables and indexes", float64(size)/(1<<20), target{450, 300, " MiB"})

	if err := b.addBadFiles(ctx); err != nil {
		return err
	}
	for _, args := range [][]string{{"status"}, {"show", "bench", workload.Path(large / 2)}, {"results", "bench", "--problems"}} {
		m, err := inTurns(solverRounds*b.rounds, b.rival(ctx, args...))
		if err != nil {
			return err
		}
		b.judge("with those stored: "+args[0], milliseconds(m[0].wall), target{300, 50, " ms"})
	}
	return nil
}

// addBadFiles adds invalid files to the batch, with paths spread among the others.
func (b *bench) addBadFiles(ctx context.Context) error {
	dir := filepath.Join(b.dir, "bad")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	for i := range badFiles {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%04d-bad.in", i)), []byte("2 2\n/\\\n"), 0o600); err != nil {
			return err
		}
	}
	if _, err := measure(b.command(ctx, "run", dir, "--name", "bench"), 1); err != nil {
		return err
	}
	return b.expectRows(ctx, `files WHERE state = 'invalid'`, badFiles)
}
