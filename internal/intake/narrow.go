package intake

import (
	"slices"
)

// A Mark identifies a scan. The zero value is none.
type Mark struct{ batch, scan int32 }

// Mark is for the [Narrowing] of the next scan.
func (s *Scan) Mark() Mark { return Mark{s.lease.batch, s.lease.scan} }

// A Narrowing limits a scan to some paths and all under them, so that it costs only as much as they do. Its
// caller knows that the rest is as the scan After left it, and has no bearing on how these files pair.
// It also knows whether a source is empty, so Sync spares nothing.
type Narrowing struct {
	After Mark
	Paths []string
}

// IsNarrow reports whether the [Narrowing] holds. It does not if any other scan has come between.
func (s *Scan) IsNarrow() bool { return s.lease.bounds != nil }

// bounds are ranges of paths that do not overlap, each without its end.
type bounds struct{ from, to []string }

func (n Narrowing) bounds() *bounds {
	all := make(map[string]bool, len(n.Paths))
	for _, path := range n.Paths {
		all[path] = true
	}
	b := &bounds{}
	for path := range all {
		if !slices.ContainsFunc(slices.Collect(folders(path)), func(folder string) bool { return all[folder] }) {
			// No path has a control character, and '0' follows '/'.
			b.from, b.to = append(b.from, path, path+"/"), append(b.to, path+"\x01", path+"0")
		}
	}
	return b
}

// rows returns a FROM item f with the rows of a table that the scan answers for, and its arguments.
func (l *lease) rows(table string) (item string, args []any) {
	if l.bounds == nil {
		return `(SELECT * FROM ` + table + ` WHERE batch_id = $1) f`, []any{l.batch}
	}
	return `unnest($2::text[], $3::text[]) bounds (first, last),
		LATERAL (SELECT * FROM ` + table + ` WHERE batch_id = $1 AND path >= bounds.first AND path < bounds.last OFFSET 0) f`,
		[]any{l.batch, l.bounds.from, l.bounds.to}
}
