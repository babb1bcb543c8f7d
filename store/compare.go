package store

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/solver"
)

// pairByPath takes two lists in order of path, and leaves out the pairs that cannot differ.
func pairByPath(olds, news []File) (pairs []FileDiff) {
	for len(olds) > 0 || len(news) > 0 {
		var d FileDiff
		// Copies, so that a pair that the caller keeps holds no list.
		if len(news) == 0 || len(olds) > 0 && olds[0].Path <= news[0].Path {
			d.Path, d.Old, olds = olds[0].Path, new(olds[0]), olds[1:]
		}
		if len(news) > 0 && (d.Old == nil || d.Path == news[0].Path) {
			d.Path, d.New, news = news[0].Path, new(news[0]), news[1:]
		}
		if !d.sameOutcome() || d.Old.SHA256 != d.New.SHA256 || d.Old.Kind != d.New.Kind || d.Old.SolverVersion != d.New.SolverVersion {
			pairs = append(pairs, d)
		}
	}
	return pairs
}

// compare reads the results of many pairs at a time, and yields those that differ.
func (s *Store) compare(ctx context.Context, pairs []FileDiff, yield func(FileDiff, error) bool) error {
	for group := range blob.Groups(pairs, maxResultBytes, (*FileDiff).size) {
		// Apart, since one version can be on both sides.
		var olds, news []*File
		for _, d := range group {
			olds, news = append(olds, d.Old), append(news, d.New)
		}
		for _, files := range [][]*File{olds, news} {
			if err := s.readResults(ctx, slices.DeleteFunc(files, isNil)...); err != nil {
				return err
			}
		}
		for _, d := range group {
			if !d.same() && !yield(d, nil) {
				return errStopped
			}
		}
		clear(group)
	}
	return nil
}

func isNil(f *File) bool { return f == nil }

// size is that of the larger input.
func (d *FileDiff) size() (size int64) {
	for _, f := range []*File{d.Old, d.New} {
		if f != nil {
			size = max(size, f.Size)
		}
	}
	return size
}

func (d *FileDiff) sameOutcome() bool {
	return d.Old != nil && d.New != nil && d.Old.State == d.New.State && d.Old.Verdict == d.New.Verdict
}

func (d *FileDiff) same() bool {
	if !d.sameOutcome() {
		return false
	}
	for range solver.Diff(d.Old.Result, d.New.Result) {
		return false
	}
	return true
}
