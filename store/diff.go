package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A FileDiff is a path whose state, verdict or result differs between the two sides of a diff.
type FileDiff struct {
	Path string
	// Old is nil for a path that was added, and New for one that was removed. Both have their Result.
	Old, New *File
}

// Diff yields the paths that differ between the batches named before and after, sorted by path. If after is "", it
// compares the last two versions of each path within the first batch.
func (s *Store) Diff(ctx context.Context, before, after string) iter.Seq2[FileDiff, error] {
	return sequence(func(emit func(FileDiff) error) error {
		a, err := s.Batch(ctx, before)
		if err != nil {
			return err
		}
		if after == "" {
			return s.diff(ctx, lastToEnd(a), lastToBegin(a), emit)
		}
		b, err := s.Batch(ctx, after)
		if err != nil {
			return err
		}
		return s.diff(ctx, current(a), current(b), emit)
	})
}

// DiffBetween yields the paths of a batch that differ between the times since and until, sorted by path.
// A zero until means now.
func (s *Store) DiffBetween(ctx context.Context, batch string, since, until time.Time) iter.Seq2[FileDiff, error] {
	return sequence(func(emit func(FileDiff) error) error {
		b, err := s.Batch(ctx, batch)
		if err != nil {
			return err
		}
		after := (&Filter{AsOf: until}).selection(b)
		after.isSecond = true
		return s.diff(ctx, (&Filter{AsOf: since}).selection(b), after, emit)
	})
}

func current(b Batch) selection { return selection{batches: []Batch{b}, condition: `f.is_current`} }

// lastToEnd selects the old side of a diff within one batch: the versions that a current one replaced, and the last
// versions of removed paths.
func lastToEnd(b Batch) selection {
	return selection{batches: []Batch{b}, condition: `NOT f.is_current AND coalesce(
		(SELECT n.is_current AND f.removed_at IS NULL FROM _puzzleq.file n WHERE (n.batch_id, n.path, n.version) = (f.batch_id, f.path, f.version + 1)),
		f.removed_at IS NOT NULL)`}
}

// lastToBegin selects the new side of a diff within one batch: the current versions that changed or were added after
// the first complete enqueue. It leaves out a version whose predecessor was pruned.
func lastToBegin(b Batch) selection {
	return selection{batches: []Batch{b}, condition: fmt.Sprintf(`f.is_current AND CASE WHEN f.version = 1 THEN f.scan > %d ELSE f.reason = 'restored' OR EXISTS (
		SELECT FROM _puzzleq.file o WHERE (o.batch_id, o.path, o.version) = (f.batch_id, f.path, f.version - 1) OFFSET 0) END`, b.firstWholeReading)}
}

// diff has Postgres find the paths that may differ, and then compares their files.
func (s *Store) diff(ctx context.Context, before, after selection, emit func(FileDiff) error) error {
	paths, err := s.pathsThatMayDiffer(ctx, before, after)
	if err != nil {
		return err
	}
	list := func(paths []string) ([]FileDiff, error) {
		var olds, news []File
		err := s.readSelected(ctx, "list files", func(tx pgx.Tx) (err error) {
			if olds, err = before.filesAt(ctx, tx, keysIn(before.batches[0], paths)); err == nil {
				news, err = after.filesAt(ctx, tx, keysIn(after.batches[0], paths))
			}
			return err
		}, before, after)
		return pairByPath(olds, news), err
	}
	for page := range slices.Chunk(paths, pageFiles) {
		listed, err := list(page)
		if err != nil {
			return err
		}
		for group := range blob.Groups(listed, maxGroupBytes, (*FileDiff).size) {
			pairs, err := completed(group, func(d *FileDiff) string { return d.Path }, list, func(pairs []FileDiff) error { return s.readBothResults(ctx, pairs) })
			for i := 0; i < len(pairs) && err == nil; i++ {
				if pairs[i].differs() {
					err = emit(pairs[i])
				}
			}
			if err != nil {
				return err
			}
			clear(group)
		}
	}
	return nil
}

func keysIn(batch Batch, paths []string) []fileKey {
	keys := make([]fileKey, len(paths))
	for i, path := range paths {
		keys[i] = fileKey{batch.id, path}
	}
	return keys
}

// planByMerging lets the planner use a merge join of a large batch's files and outcomes, which saves a
// third of a diff's time.
const planByMerging = `SET LOCAL enable_mergejoin = on; SET LOCAL work_mem = '32MB'`

// pathsThatMayDiffer lists the paths worth comparing. It reads no results, since one solver version always gives the
// same result for the same bytes.
func (s *Store) pathsThatMayDiffer(ctx context.Context, before, after selection) (paths []string, err error) {
	err = s.readSelected(ctx, "compare files", func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, planByMerging); err != nil {
			return err
		}
		paths, err = postgres.Collect(ctx, tx, pgx.RowTo[string], `
			SELECT path FROM `+before.rows()+` a FULL JOIN `+after.rows()+` b USING (path)
			WHERE (a.path, a.state, a.verdict, a.sha256, a.kind, a.solver_version)
			      IS DISTINCT FROM (b.path, b.state, b.verdict, b.sha256, b.kind, b.solver_version)
			ORDER BY path`, before.argsWith(after.argsWith(pgx.NamedArgs{})))
		return err
	}, before, after)
	return paths, err
}

// pairByPath merges two lists that are sorted by path.
func pairByPath(olds, news []File) (pairs []FileDiff) {
	for len(olds) > 0 || len(news) > 0 {
		var d FileDiff
		// Copy the files, so that a FileDiff that the caller keeps does not keep a whole list in memory.
		if len(news) == 0 || len(olds) > 0 && olds[0].Path <= news[0].Path {
			d.Path, d.Old, olds = olds[0].Path, new(olds[0]), olds[1:]
		}
		if len(news) > 0 && (d.Old == nil || d.Path == news[0].Path) {
			d.Path, d.New, news = news[0].Path, new(news[0]), news[1:]
		}
		pairs = append(pairs, d)
	}
	return pairs
}

// readBothResults fills in the Result of both sides. It reads each side separately, since one version can be on both.
func (s *Store) readBothResults(ctx context.Context, pairs []FileDiff) error {
	var olds, news []*File
	for _, d := range pairs {
		olds, news = append(olds, d.Old), append(news, d.New)
	}
	return cmp.Or(s.readResults(ctx, olds...), s.readResults(ctx, news...))
}

// size returns the size of the larger input.
func (d *FileDiff) size() int64 { return max(cmp.Or(d.Old, d.New).Size, cmp.Or(d.New, d.Old).Size) }

func (d *FileDiff) differs() bool {
	if d.Old == nil || d.New == nil || d.Old.State != d.New.State || d.Old.Verdict != d.New.Verdict {
		return true
	}
	for range solver.Diff(d.Old.Result, d.New.Result) {
		return true
	}
	return false
}
