package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// A FileDiff is a path whose state, verdict or result differs. Old is nil for
// a path that was added, and New for one that was removed. Both have their Result.
type FileDiff struct {
	Path     string
	Old, New *File
}

// A diff is a comparison of two sides.
type diff struct {
	*Store
	old, new side
}

// Diff yields, by path, how two batches differ, or with an empty after, the last two versions in one.
func (s *Store) Diff(ctx context.Context, before, after string) iter.Seq2[FileDiff, error] {
	return s.diff(ctx, before, cmp.Or(after, before), func(b Batch) (olds, news selection) {
		if after == "" {
			return lastToEnd, lastToBegin(b)
		}
		return currentVersions, currentVersions
	})
}

// DiffSince yields, by path, how a batch differs from what it was at a time.
func (s *Store) DiffSince(ctx context.Context, batch string, then time.Time) iter.Seq2[FileDiff, error] {
	return s.diff(ctx, batch, batch, func(Batch) (olds, news selection) { return selection{condition: `true`, asOf: then}, currentVersions })
}

// lastToEnd selects the versions that a current one replaced, and those of paths that have left the batch.
var lastToEnd = selection{condition: `NOT f.is_current AND coalesce(
		(SELECT n.is_current AND f.removed_at IS NULL FROM _puzzleq.file n WHERE (n.batch_id, n.path, n.version) = (f.batch_id, f.path, f.version + 1)),
		f.removed_at IS NOT NULL)`}

// lastToBegin selects the current versions that came after the first enqueue, unless the one that they replaced was pruned.
func lastToBegin(b Batch) selection {
	return selection{condition: fmt.Sprintf(`f.is_current AND CASE WHEN f.version = 1 THEN f.scan > %d ELSE f.reason = 'restored' OR EXISTS (
		SELECT FROM _puzzleq.file o WHERE (o.batch_id, o.path, o.version) = (f.batch_id, f.path, f.version - 1) OFFSET 0) END`, b.firstSealedScan)}
}

func (s *Store) diff(ctx context.Context, before, after string, choose func(after Batch) (olds, news selection)) iter.Seq2[FileDiff, error] {
	return func(yield func(FileDiff, error) bool) {
		d := diff{Store: s}
		var err error
		if d.old.batch, err = s.Batch(ctx, before); err == nil {
			d.new.batch, err = s.Batch(ctx, after)
		}
		if err == nil {
			d.old.versions, d.new.versions = choose(d.new.batch)
			err = readAhead(ctx, d.readPairs, func(pairs []FileDiff) error { return s.compare(ctx, pairs, yield) })
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(FileDiff{}, err)
		}
	}
}

// readPairs emits, page by page, the pairs of files that may differ.
func (d *diff) readPairs(ctx context.Context, emit func([]FileDiff) error) error {
	for s := (stretch{size: shortStretch}); s.size > 0; {
		var paths []string
		var next stretch
		err := d.step(ctx, "compare files", func(tx pgx.Tx) (err error) {
			paths, next, err = d.search(ctx, tx, s)
			return err
		}, d.old, d.new)
		if err != nil {
			return err
		}
		for page := range slices.Chunk(paths, pageFiles) {
			pairs, err := d.pairsAt(ctx, page)
			if err == nil {
				err = emit(pairs)
			}
			if err != nil {
				return err
			}
		}
		s = next
	}
	return nil
}

func (d *diff) pairsAt(ctx context.Context, paths []string) ([]FileDiff, error) {
	var olds, news []File
	err := d.step(ctx, "list files", func(tx pgx.Tx) (err error) {
		if olds, err = d.old.filesAt(ctx, tx, paths); err == nil {
			news, err = d.new.filesAt(ctx, tx, paths)
		}
		return err
	}, d.old, d.new)
	if err != nil {
		return nil, err
	}
	return pairByPath(olds, news), nil
}
