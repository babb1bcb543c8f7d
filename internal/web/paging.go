package web

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/catalog"
	"github.com/puzzleq/puzzleq/store"
)

const (
	filesPerPage = 50
	// maxCounted bounds the files that are read only to count them.
	maxCounted = 10_000
)

// A leaf is one page of the files that pass a filter.
type leaf struct {
	Files []store.File
	// From is the number of the first among them all, or 0 if that is not known.
	From int64
	// Total counts them all. If AtLeast, there are more.
	Total   int64
	AtLeast bool
	More    bool // files follow
}

// To is the number of the last file.
func (l *leaf) To() int64 { return l.From + int64(len(l.Files)) - 1 }

// readLeaf returns the files that follow the filter's After. It reads from the first file on,
// which is the only way to number them. Total is -1 unless the batch's counts tell it.
func (s *site) readLeaf(ctx context.Context, filter store.Filter, total int64) (*leaf, error) {
	l := &leaf{From: 1}
	all := catalog.Brief(filter)
	if all.After, all.Limit = "", maxCounted+1; total >= 0 && filter.After == "" {
		all.Limit = filesPerPage + 1
	}
	var seen int64
	for file, err := range s.db.Files(ctx, all) {
		if err != nil {
			return nil, err
		}
		switch seen++; {
		case file.Path <= filter.After:
			l.From++
		case len(l.Files) < filesPerPage:
			l.Files = append(l.Files, file)
		default:
			l.More = true
		}
		if l.More && total >= 0 {
			break
		}
	}
	if l.Total = total; total < 0 {
		l.Total, l.AtLeast = min(seen, maxCounted), seen > maxCounted
	}
	if l.More || seen <= maxCounted {
		return l, nil
	}
	// The page lies beyond the files that were counted.
	filter.Limit = filesPerPage + 1
	files, err := s.list(ctx, filter)
	l.From, l.Files, l.More = 0, files[:min(len(files), filesPerPage)], len(files) > filesPerPage
	return l, err
}

// pageBefore returns the path that the page which precedes a path follows, or "" if that page is the first.
func (s *site) pageBefore(ctx context.Context, filter store.Filter, path string) (after string, err error) {
	filter.Limit = filesPerPage + 1
	files, err := s.list(ctx, catalog.Backward(catalog.Brief(filter), path))
	if len(files) > filesPerPage {
		after = files[filesPerPage].Path
	}
	return after, err
}

func (s *site) list(ctx context.Context, filter store.Filter) ([]store.File, error) {
	var files []store.File
	for file, err := range s.db.Files(ctx, filter) {
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// counted returns how many files pass a filter, if the batch keeps that count, and otherwise -1.
func counted(b store.Batch, filter store.Filter) int64 {
	problems := b.Invalid + b.Failed + b.Mismatched
	filter.Batch, filter.After = "", ""
	n, kept := map[store.Filter]int64{
		{}:                     b.Files,
		{State: store.Queued}:  b.Queued,
		{State: store.Running}: b.Running,
		{State: store.Solved}:  b.Solved,
		{State: store.Invalid}: b.Invalid,
		{State: store.Invalid, Ours: true, Problems: true}: b.Invalid - b.OtherProblems,
		{State: store.Failed}:                              b.Failed,
		{State: store.Cancelled}:                           b.Cancelled,
		{Verdict: store.Match}:                             b.Matched,
		{Verdict: store.Mismatch}:                          b.Mismatched,
		{Verdict: store.Unchecked}:                         b.Solved - b.Matched - b.Mismatched,
		{Problems: true}:                                   problems,
		{Problems: true, Ours: true}:                       problems - b.OtherProblems,
		{Others: true}:                                     b.OtherProblems,
		{Warned: true}:                                     b.Warned,
		{Deviating: true}:                                  b.Deviating,
	}[filter]
	if !kept {
		return -1
	}
	return n
}
