package catalog

import (
	"context"
	"iter"
	"slices"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/solver"
)

// A comparer reads the results of only those paths that may differ, many at a time.
type comparer struct {
	Reader
	yield   func(FileDiff, error) bool
	waiting []FileDiff
	bytes   int64
	stopped bool
	err     error
}

func (c *comparer) add(ctx context.Context, d FileDiff) (more bool) {
	// The same solver gives the same bytes the same result.
	if d.sameOutcome() && d.Old.SHA256 == d.New.SHA256 && d.Old.Kind == d.New.Kind && d.Old.SolverVersion == d.New.SolverVersion {
		return true
	}
	var size int64
	for _, f := range d.files() {
		size = max(size, f.Size)
	}
	if len(c.waiting) == pageFiles || c.bytes+size > ledger.MaxResultBytes {
		c.flush(ctx)
	}
	c.waiting, c.bytes = append(c.waiting, d), c.bytes+size
	return !c.stopped && c.err == nil
}

func (c *comparer) flush(ctx context.Context) {
	if c.stopped || c.err != nil || len(c.waiting) == 0 {
		return
	}
	// Apart, since one version can be on both sides.
	var olds, news []*File
	for _, d := range c.waiting {
		olds, news = append(olds, d.Old), append(news, d.New)
	}
	for _, files := range [][]*File{olds, news} {
		if c.err = c.readResults(ctx, slices.DeleteFunc(files, isNil)...); c.err != nil {
			return
		}
	}
	for _, d := range c.waiting {
		if c.stopped = !d.same() && !c.yield(d, nil); c.stopped {
			return
		}
	}
	c.waiting, c.bytes = nil, 0
}

func isNil(f *File) bool { return f == nil }

func (d FileDiff) files() []*File { return slices.DeleteFunc([]*File{d.Old, d.New}, isNil) }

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

func (d FileDiff) sameOutcome() bool {
	return d.Old != nil && d.New != nil && d.Old.State == d.New.State && d.Old.Verdict == d.New.Verdict
}

func (d FileDiff) same() bool {
	if !d.sameOutcome() {
		return false
	}
	for range solver.Diff(d.Old.Result, d.New.Result) {
		return false
	}
	return true
}
