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

// A cursor says where a page of files lies. It is zero for the first.
type cursor struct {
	after, before string
	// Numbering a page afresh would take reading all before it, so links pass on
	// the number of its first file, and how many were counted. Each is 0 if unknown.
	from, of int
}

func readCursor(r *request) (c cursor, err error) {
	c.after, c.before = r.FormValue("after"), r.FormValue("before")
	if c.from, err = r.ordinal("from"); err == nil {
		c.of, err = r.ordinal("of")
	}
	return c, err
}

func (c cursor) parameters() []string {
	return []string{"after", c.after, "before", c.before, "from", optional(c.from), "of", optional(c.of)}
}

// A leaf is one page of the files that pass a filter.
type leaf struct {
	Files          []store.File
	Earlier, Later bool // files precede it, and follow it
	// From is the number of the first among them all, or 0 if that is not known.
	From int64
	// Total counts them all. If AtLeast, there may be more.
	Total   int64
	AtLeast bool

	counted int // Total, if it took reading the files
}

// To is the number of the last file.
func (l *leaf) To() int64 { return max(l.From, 1) + int64(len(l.Files)) - 1 }

// readLeaf reads up to limit files from the cursor on, of which it keeps a page.
func (s *site) readLeaf(ctx context.Context, filter store.Filter, c cursor, limit int) (*leaf, error) {
	if filter.After, filter.Limit = c.after, limit; c.before != "" {
		filter.After, filter.Before = "", c.before
	}
	files, err := s.list(ctx, filter)
	l := &leaf{Files: files[:min(len(files), filesPerPage)], Earlier: c.after != "", Later: len(files) > filesPerPage, From: int64(c.from), counted: c.of}
	switch {
	case c.before != "":
		slices.Reverse(l.Files)
		l.Earlier, l.Later = l.Later, len(files) > 0
	case c.after == "" && len(files) < limit:
		l.counted = len(files)
	}
	if !l.Earlier {
		l.From = 1
	}
	return l, err
}

// countedLeaf also fills in Total. The batch's counts tell that for some filters, and the first page counts for the others.
func (s *site) countedLeaf(ctx context.Context, filter store.Filter, c cursor) (*leaf, error) {
	b, err := s.db.Batch(ctx, filter.Batch)
	if err != nil {
		return nil, err
	}
	total, limit := counted(b, filter), filesPerPage+1
	if total < 0 && c.after+c.before == "" {
		limit = maxCounted + 1
	}
	l, err := s.readLeaf(ctx, filter, c, limit)
	switch {
	case total >= 0:
		l.Total, l.counted = total, 0
	case l.From > 0 && !l.Later:
		l.Total = l.To()
	case int64(l.counted) > l.To():
		l.Total = int64(l.counted)
	case limit > maxCounted:
		l.Total, l.AtLeast = maxCounted, true
	default:
		l.Total, l.AtLeast = l.To(), true
	}
	if l.To() > l.Total { // the batch has changed since the link was made
		l.From = 0
	}
	return l, err
}

func (l *leaf) previous() cursor {
	if l.From > 0 && l.From <= filesPerPage+1 {
		return cursor{}
	}
	return cursor{before: l.Files[0].Path, from: max(int(l.From)-filesPerPage, 0), of: l.counted}
}

func (l *leaf) next() cursor {
	c := cursor{after: l.Files[len(l.Files)-1].Path, of: l.counted}
	if l.From > 0 {
		c.from = int(l.To()) + 1
	}
	return c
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
