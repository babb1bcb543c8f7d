package web

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

const (
	filesPerPage = 50
	// maxCounted bounds the files that are read only to count them.
	maxCounted = 1000
)

// A cursor is the path that a page of files follows or precedes. It is zero for the first page.
type cursor struct{ after, before string }

func (c cursor) parameters() []string { return []string{"after", c.after, "before", c.before} }

// A leaf is one page of the files that pass a filter.
type leaf struct {
	Files          []store.File
	Earlier, Later bool // whether there are files before and after this page
	// From is the position of the page's first file in the whole list, from 1. It is 0 if that is not known.
	From int64
	// Total is the length of the whole list. If AtLeast is set, counting stopped there and the list is longer.
	Total   int64
	AtLeast bool
}

// To is the position of the page's last file in the whole list.
func (l *leaf) To() int64 { return l.From + int64(len(l.Files)) - 1 }

// readLeaf reads the page at a cursor. It leaves From and Total unset.
func (s *site) readLeaf(ctx context.Context, filter store.Filter, c cursor) (*leaf, error) {
	if filter.After, filter.Limit = c.after, filesPerPage+1; c.before != "" {
		filter.After, filter.Before = "", c.before
	}
	files, err := s.list(ctx, filter)
	return leafOf(files, c), err
}

// leafOf makes a page of the files that were read from a cursor. A file beyond the page shows that there are more.
func leafOf(files []store.File, c cursor) *leaf {
	l := &leaf{Files: files[:min(len(files), filesPerPage)], Earlier: c.after != "", Later: len(files) > filesPerPage}
	if c.before != "" {
		slices.Reverse(l.Files)
		l.Earlier, l.Later = l.Later, len(files) > 0
	}
	return l
}

// countedLeaf is readLeaf with From and Total, which it finds by reading the first files of the list.
// A link cannot carry those numbers, since it may be opened after the batch has changed.
func (s *site) countedLeaf(ctx context.Context, filter store.Filter, c cursor) (*leaf, error) {
	b, err := s.db.Batch(ctx, filter.Batch)
	if err != nil {
		return nil, err
	}
	total, isFirst := counted(b, filter), c == cursor{}
	if filter.Limit = maxCounted + 1; total >= 0 && isFirst {
		filter.Limit = filesPerPage + 1
	}
	head, err := s.list(ctx, filter)
	if err != nil {
		return nil, err
	}
	l := leafOf(head, cursor{})
	if !isFirst {
		if l, err = s.readLeaf(ctx, filter, c); err != nil {
			return nil, err
		}
	}
	if len(l.Files) > 0 {
		l.From = int64(slices.IndexFunc(head, func(f store.File) bool { return f.Path == l.Files[0].Path })) + 1
		l.Earlier = l.From != 1
	}
	if l.Total = total; total < 0 {
		l.Total, l.AtLeast = int64(min(len(head), maxCounted)), len(head) > maxCounted
	}
	l.Total = max(l.Total, l.To())
	return l, nil
}

func (l *leaf) previous() cursor {
	if l.From > 0 && l.From <= filesPerPage+1 {
		return cursor{}
	}
	return cursor{before: l.Files[0].Path}
}

func (l *leaf) next() cursor { return cursor{after: l.Files[len(l.Files)-1].Path} }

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
	filter.Batch = ""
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
