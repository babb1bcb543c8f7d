package main

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/dustin/go-humanize"
)

const (
	matchingFiles = `files WHERE verdict = 'match'`
	// contestShare is the share of the pipeline's files that are of the contest's largest size.
	contestShare = 5
)

// pairs is the tar of a workload with expected answers, "paired" or "contest", in an order of [writePaired].
func (b *bench) pairs(ctx context.Context, inputs, order string, n int) (string, error) {
	count := strconv.Itoa(n)
	return b.generate(ctx, inputs+order+count+".tar", inputs, order, count)
}

// runPairs is a rival that runs such a tar.
func (b *bench) runPairs(ctx context.Context, inputs, order string, n int) rival {
	return func() (sample, error) {
		archive, err := b.pairs(ctx, inputs, order, n)
		if err != nil {
			return sample{}, err
		}
		return b.runSource(ctx, archive, n)()
	}
}

func (b *bench) runSource(ctx context.Context, source string, pairs int) rival {
	return func() (sample, error) {
		return b.loadArchive(ctx, source, pairs, matchingFiles, func(source string) *exec.Cmd { return b.command(ctx, "run", source) })
	}
}

// paired times small inputs with their expected answers, in no order, as people keep them, and the next night's run.
func (b *bench) paired(ctx context.Context) error {
	tar, err := b.pairs(ctx, "paired", "shuffled", b.files)
	if err != nil {
		return err
	}
	zip, err := b.generate(ctx, "paired.zip", "zip", tar)
	if err != nil {
		return err
	}
	folder := filepath.Join(b.dir, "paired")
	if _, err := measure(self(ctx, "unpack", tar, folder), 0); err != nil {
		return err
	}
	syscall.Sync()
	m, err := inTurns(b.rounds,
		func() (sample, error) {
			return b.loadArchive(ctx, tar, 2*b.files, "result", func(tar string) *exec.Cmd { return self(ctx, "copy", tar, b.servers.databaseURL) })
		},
		b.runSource(ctx, tar, b.files), b.runSource(ctx, zip, b.files), b.runSource(ctx, folder, b.files), b.runEdited(ctx, folder))
	if err != nil {
		return err
	}
	title := "run, " + humanize.Comma(int64(b.files)) + " pairs in no order"
	b.note("bare COPY of their files", "%.2f s", m[0].wall.Seconds())
	for i, shape := range []struct {
		name string
		target
	}{{"a tar", target{0.8, 1.5, "x"}}, {"a zip", target{0.5, 1, "x"}}, {"a folder", target{0.6, 1, "x"}}} {
		b.note(title+", as "+shape.name, "%.2f s, %.0f MiB", m[i+1].wall.Seconds(), m[i+1].peakMiB)
		b.judge("its rate against bare COPY", ratio(m[0], m[i+1]), shape.target)
	}
	b.note("the folder again, with 1% edited", "%.2f s, %.0f MiB", m[4].wall.Seconds(), m[4].peakMiB)
	b.judge("its time against the first run", ratio(m[4], m[3]), target{0.35, 0.1, "x"})
	return nil
}

// runEdited is a rival that edits a folder which has just been run, and runs it again.
func (b *bench) runEdited(ctx context.Context, folder string) rival {
	return func() (s sample, err error) {
		if err = editPairs(folder, b.files); err == nil {
			s, err = measure(b.command(ctx, "run", folder), 0)
		}
		if err == nil {
			err = b.expectRows(ctx, matchingFiles+` AND version = 2`, b.files/200*2)
		}
		return s, err
	}
}

// order times what the order of a tar's entries costs.
func (b *bench) order(ctx context.Context) error {
	n := b.files / contestShare
	m, err := inTurns(b.rounds,
		b.runPairs(ctx, "contest", "shuffled", n), b.runPairs(ctx, "contest", "sorted", n), b.runPairs(ctx, "contest", "shuffled", n/10),
		b.runPairs(ctx, "paired", "apart", b.files), b.runPairs(ctx, "paired", "sorted", b.files))
	if err != nil {
		return err
	}
	title := fmt.Sprintf("run, %d pairs of 75 x 75 in no order", n)
	b.note(title, "%.2f s", m[0].wall.Seconds())
	b.judge(title+": time against sorted", ratio(m[0], m[1]), target{1.5, 1, "x"})
	b.judge(title+": time against a tenth of them", ratio(m[0], m[2]), target{12, 10, "x"})
	b.note(fmt.Sprintf("run, %d small pairs with all inputs first, and against sorted", b.files), "%.2f s (%.2fx)", m[3].wall.Seconds(), ratio(m[3], m[4]))
	return nil
}

// pairedScale compares ten times the pairs.
func (b *bench) pairedScale(ctx context.Context) error {
	large := 10 * b.files
	m, err := inTurns(min(b.rounds, 3), b.runPairs(ctx, "paired", "shuffled", b.files), b.runPairs(ctx, "paired", "shuffled", large))
	if err != nil {
		return err
	}
	title := "run, " + humanize.Comma(int64(large)) + " pairs in no order"
	b.note(title, "%.1f s", m[1].wall.Seconds())
	b.judge(title+": time against a tenth of them", ratio(m[1], m[0]), target{12, 10, "x"})
	b.judge(title+": peak memory", m[1].peakMiB, target{256, 128, " MiB"})
	return nil
}
