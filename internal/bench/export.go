package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"

	"github.com/dustin/go-humanize"
)

// export writes out a batch that has long paths and was stored in no order.
func (b *bench) export(ctx context.Context) error {
	archive, err := b.generate(ctx, "untidy-export.tar", "untidy", strconv.Itoa(b.files))
	if err == nil {
		err = b.freshDatabase(ctx)
	}
	if err == nil {
		_, err = measure(b.command(ctx, "run", archive, "--name", "bench"), 1)
	}
	if err != nil {
		return err
	}
	names := []string{"out.tar.zst", "out.zip", "out/"}
	var rivals []rival
	for _, name := range names {
		rivals = append(rivals, func() (sample, error) {
			dest := filepath.Join(b.dir, name)
			if err := os.RemoveAll(dest); err != nil {
				return sample{}, err
			}
			return measure(b.command(ctx, "export", "bench", dest, "--clean"), 1) // it leaves out the invalid
		})
	}
	m, err := inTurns(min(b.rounds, 3), rivals...)
	for i, s := range m {
		title := "export of " + humanize.Comma(int64(b.files)) + " files to " + names[i]
		b.note(title, "%.1f s", s.wall.Seconds())
		b.judge(title+": peak memory", s.peakMiB, target{128, 64, " MiB"})
	}
	return err
}
