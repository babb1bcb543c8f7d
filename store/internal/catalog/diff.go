package catalog

import (
	"context"
	"fmt"
	"iter"

	"github.com/puzzleq/puzzleq/solver"
)

// A FileDiff is a path whose state, verdict or result differs. Old is nil for
// a path that was added, and New for one that was removed. Both have their Result.
type FileDiff struct {
	Path     string
	Old, New *File
}

// Diff yields, by path, how two batches differ, or with an empty after, the last two versions in one.
func (r Reader) Diff(ctx context.Context, before, after string) iter.Seq2[FileDiff, error] {
	return func(yield func(FileDiff, error) bool) {
		olds, news, err := r.diffSides(ctx, before, after)
		if err == nil {
			err = mergeByPath(olds, news, func(d FileDiff) bool { return d.same() || yield(d, nil) })
		}
		if err != nil {
			yield(FileDiff{}, err)
		}
	}
}

func (r Reader) diffSides(ctx context.Context, before, after string) (olds, news iter.Seq2[File, error], err error) {
	all := Filter{Results: true}
	first, err := r.Batch(ctx, before)
	if err != nil {
		return nil, nil, err
	}
	if after == "" {
		const replaced = `NOT f.is_current AND EXISTS (SELECT FROM _puzzleq.file n
			WHERE n.batch_id = f.batch_id AND n.path = f.path AND n.version = f.version + 1 AND n.is_current)`
		later := fmt.Sprintf(`f.is_current AND (f.version > 1 OR f.scan > %d)`, first.firstSealedScan)
		return r.list(ctx, first, all, replaced), r.list(ctx, first, all, later), nil
	}
	second, err := r.Batch(ctx, after)
	return r.list(ctx, first, all, `f.is_current`), r.list(ctx, second, all, `f.is_current`), err
}

func mergeByPath(olds, news iter.Seq2[File, error], visit func(FileDiff) bool) error {
	nextOld, stop := iter.Pull2(olds)
	defer stop()
	old, err, more := nextOld()
	// passOlds reports as removed the old paths before limit, or all for "".
	passOlds := func(limit string) bool {
		for ; more && err == nil && (limit == "" || old.Path < limit); old, err, more = nextOld() {
			if removed := old; !visit(FileDiff{Path: old.Path, Old: &removed}) {
				return false
			}
		}
		return err == nil
	}
	for file, newErr := range news {
		if newErr != nil {
			return newErr
		}
		if !passOlds(file.Path) {
			return err
		}
		diff := FileDiff{Path: file.Path, New: &file}
		if more && old.Path == file.Path {
			diff.Old = new(old)
			old, err, more = nextOld()
		}
		if !visit(diff) {
			return nil
		}
	}
	passOlds("")
	return err
}

func (d FileDiff) same() bool {
	if d.Old == nil || d.New == nil || d.Old.State != d.New.State || d.Old.Verdict != d.New.Verdict {
		return false
	}
	for range solver.Diff(d.Old.Result, d.New.Result) {
		return false
	}
	return true
}
