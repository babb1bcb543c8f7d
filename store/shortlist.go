package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"runtime"
	"slices"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

const (
	// shortlistPaths bounds the look-ups that a shortlist costs when another filter turns all of it down.
	shortlistPaths = 2000
	// maxSifters bounds the cores, and the buffers, that one search takes.
	maxSifters = 8
)

// A shortlist is the first paths, in order, that may pass a filter's Search, Kind and After.
type shortlist struct {
	paths []string
	last  []byte // of all such paths, also those left out

	search, after []byte
	cutoff        []byte // no later path can be among the first
	folded        []byte
}

func newShortlist(filter Filter) *shortlist {
	return &shortlist{search: filter.lowerSearch(), after: []byte(filter.After)}
}

// readShortlist returns nil if a list is damaged, since the files themselves can still tell.
// None is ever missing: a list commits with its files.
func readShortlist(ctx context.Context, tx pgx.Tx, batch int32, filter Filter) (*shortlist, error) {
	// A file of no known kind may get one when it is solved.
	rows, err := tx.Query(ctx, `SELECT paths FROM _puzzleq.path_list WHERE batch_id = $1 AND ($2 = '' OR kind IN ($2, ''))`,
		batch, filter.Kind)
	if err != nil {
		return nil, err
	}
	frames := make(chan []byte)
	shares := make([]*shortlist, min(runtime.GOMAXPROCS(0), maxSifters))
	var sifters errgroup.Group
	for i := range shares {
		shares[i] = newShortlist(filter)
		sifters.Go(func() error { return shares[i].siftAll(frames) })
	}
	var frame []byte
	_, err = pgx.ForEachRow(rows, []any{&frame}, func() error {
		frames <- frame
		return nil
	})
	close(frames)
	if damaged := sifters.Wait() != nil; damaged || err != nil {
		return nil, err
	}
	return merged(shares), nil
}

// siftAll takes frames until the channel is closed, even after a damaged one.
func (s *shortlist) siftAll(frames <-chan []byte) (err error) {
	var list []byte
	for frame := range frames {
		if err != nil {
			continue
		}
		if list, err = decompressor().DecodeAll(frame, list[:0]); err != nil || !bytes.HasSuffix(list, []byte{0}) {
			err = errDamaged
			continue
		}
		s.sift(list)
	}
	return err
}

// sift searches a list as one text, which is far quicker than path by path.
func (s *shortlist) sift(list []byte) {
	folded := list
	if hasLetter(s.search) {
		s.folded = appendLower(s.folded[:0], list)
		folded = s.folded
	}
	for len(list) > 0 {
		hit := bytes.Index(folded, s.search)
		if hit < 0 {
			return
		}
		start, end := 0, bytes.IndexByte(list, 0)
		if end < hit { // where most paths match, the next one does, and the slow search backwards is spared
			start, end = bytes.LastIndexByte(list[:hit], 0)+1, hit+bytes.IndexByte(list[hit:], 0)
		}
		s.add(list[start:end])
		list, folded = list[end+1:], folded[end+1:]
	}
}

func (s *shortlist) add(path []byte) {
	if bytes.Compare(path, s.after) <= 0 {
		return
	}
	if bytes.Compare(path, s.last) > 0 {
		s.last = append(s.last[:0], path...)
	}
	if s.cutoff != nil && bytes.Compare(path, s.cutoff) >= 0 {
		return
	}
	if s.paths = append(s.paths, string(path)); len(s.paths) == 2*shortlistPaths {
		s.trim()
	}
}

// merged finishes shortlists that have shared the lists between them.
func merged(shares []*shortlist) *shortlist {
	s := slices.MaxFunc(shares, func(a, b *shortlist) int { return bytes.Compare(a.last, b.last) })
	for _, share := range shares {
		if share != s {
			s.paths = append(s.paths, share.paths...)
		}
	}
	s.trim()
	return s
}

func (s *shortlist) trim() {
	slices.Sort(s.paths)
	if s.paths = slices.Compact(s.paths); len(s.paths) >= shortlistPaths {
		s.paths = s.paths[:shortlistPaths]
		s.cutoff = []byte(s.paths[shortlistPaths-1])
	}
}

// complete reports that no path was left out.
func (s *shortlist) complete() bool { return s.cutoff == nil || bytes.Equal(s.cutoff, s.last) }

// appendLower does what lower does to a column with the C collation.
func appendLower(to, text []byte) []byte {
	to = append(to, text...)
	rest := to[len(to)-len(text):]
	// Eight bytes at a time: adding 0x80-x to seven bits sets the eighth if they are x or more.
	for ; len(rest) >= 8; rest = rest[8:] {
		const each = 0x0101010101010101
		word := binary.LittleEndian.Uint64(rest)
		low := word & (0x7f * each)
		capitals := (low + (0x80-'A')*each) &^ (low + (0x80-'Z'-1)*each) &^ word & (0x80 * each)
		binary.LittleEndian.PutUint64(rest, word|capitals>>2)
	}
	for i, b := range rest {
		if 'A' <= b && b <= 'Z' {
			rest[i] = b + 'a' - 'A'
		}
	}
	return to
}

// hasLetter reports whether case matters to a lower-case search. Folding is half the cost of one.
func hasLetter(search []byte) bool {
	return slices.ContainsFunc(search, func(b byte) bool { return 'a' <= b && b <= 'z' })
}
