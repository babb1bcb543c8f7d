package catalog

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"
)

// A FileDiff is a path whose state, verdict or result differs. Old is nil for
// a path that was added, and New for one that was removed. Both have their Result.
type FileDiff struct {
	Path     string
	Old, New *File
}

// A side is the files that one half of a diff has.
type side struct {
	batch    string
	versions func(Batch) selection
}

func asItIs(Batch) selection { return currentVersions }

// Diff yields, by path, how two batches differ, or with an empty after, the last two versions in one.
func (r Reader) Diff(ctx context.Context, before, after string) iter.Seq2[FileDiff, error] {
	if after != "" {
		return r.diff(ctx, side{before, asItIs}, side{after, asItIs})
	}
	return r.diff(ctx, side{before, lastToEnd}, side{before, lastToBegin})
}

// DiffSince yields, by path, how a batch differs from what it was at a time.
func (r Reader) DiffSince(ctx context.Context, batch string, then time.Time) iter.Seq2[FileDiff, error] {
	return r.diff(ctx, side{batch, func(Batch) selection { return selection{condition: `true`, asOf: then} }}, side{batch, asItIs})
}

// lastToEnd selects the versions that a current one replaced, and those of paths that have left the batch.
func lastToEnd(Batch) selection {
	return selection{condition: `NOT f.is_current AND coalesce(
		(SELECT n.is_current AND f.removed_at IS NULL FROM _puzzleq.file n WHERE (n.batch_id, n.path, n.version) = (f.batch_id, f.path, f.version + 1)),
		f.removed_at IS NOT NULL)`}
}

// lastToBegin selects the current versions that came after the first enqueue, unless the one that they replaced was pruned.
func lastToBegin(b Batch) selection {
	return selection{condition: fmt.Sprintf(`f.is_current AND CASE WHEN f.version = 1 THEN f.scan > %d ELSE f.reason = 'restored' OR EXISTS (
		SELECT FROM _puzzleq.file o WHERE (o.batch_id, o.path, o.version) = (f.batch_id, f.path, f.version - 1) OFFSET 0) END`, b.firstSealedScan)}
}

func (r Reader) diff(ctx context.Context, before, after side) iter.Seq2[FileDiff, error] {
	return func(yield func(FileDiff, error) bool) {
		var sides []iter.Seq2[File, error]
		for _, s := range []side{before, after} {
			batch, err := r.Batch(ctx, s.batch)
			if err != nil {
				yield(FileDiff{}, err)
				return
			}
			sides = append(sides, r.list(ctx, batch, Filter{}, s.versions(batch)))
		}
		c := comparer{Reader: r, yield: yield}
		err := mergeByPath(sides[0], sides[1], func(d FileDiff) bool { return c.add(ctx, d) })
		if c.flush(ctx); !c.stopped && cmp.Or(err, c.err) != nil {
			yield(FileDiff{}, cmp.Or(err, c.err))
		}
	}
}
