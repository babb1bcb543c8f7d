package intake

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A change gives a file another expected answer, or none.
type change struct {
	file, size int64
	expected   int  // an index of the scan's pairing, or noExpected
	inPlace    bool // rather than as a new version
	missing    bool
}

const noExpected = -1

// A storedInput is a current version as the plan reads it.
type storedInput struct {
	naming.Input
	id, size int64
	scan     int32
	missing  bool
	expected ledger.Expected
}

// plan lists, by id, the files that do not have their best expected answer, and
// counts those that are missing from the source. It streams the batch twice at most.
func (s *Scan) plan(ctx context.Context) (changes []change, err error) {
	if s.isFirst() && len(s.expected) == 0 {
		return nil, nil
	}
	var unwritten []naming.Input
	if s.dryRun != nil {
		unwritten = s.dryRun.added
	}
	for _, in := range unwritten {
		s.pairing.Meet(in)
	}
	err = s.lease.db.Read(ctx, "pair expected answers with inputs", func(tx pgx.Tx) error {
		if len(s.expected) > 0 {
			if err := s.eachStored(ctx, tx, func(f *storedInput) { s.pairing.Meet(f.Input) }); err != nil {
				return err
			}
		}
		changes, s.tally.Left = nil, 0
		return s.eachStored(ctx, tx, func(f *storedInput) {
			if f.missing {
				s.tally.Left++
			}
			if c, needed := s.planFile(f); needed {
				changes = append(changes, c)
			}
		})
	})
	for _, in := range unwritten {
		s.choose(in)
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.file, b.file) })
	return changes, err
}

func (s *Scan) eachStored(ctx context.Context, tx pgx.Tx, visit func(*storedInput)) error {
	var f storedInput
	var path, key string
	return postgres.Each(ctx, tx, append([]any{&f.id, &f.size, &f.scan, &path, &key}, f.expected.Fields()...), func() {
		f.missing = !s.isFirst() && !s.met.has(path)
		f.Input = naming.NewInput(path, cmp.Or(key, path), f.missing && !s.mayBeUnread(path))
		if s.dryRun != nil && s.dryRun.superseded[f.id] {
			f.scan = s.lease.scan
		}
		visit(&f)
	}, `SELECT f.id, f.size, f.scan, f.path, coalesce(f.pair_key, ''), `+ledger.ExpectedFields+`
		FROM _puzzleq.file f WHERE f.batch_id = $1 AND f.is_current`, s.lease.batch)
}

// mayBeUnread reports that a path which the scan has not met may still be in the source.
func (s *Scan) mayBeUnread(path string) bool { return s.partial || s.skips.hides(path) }

func (s *Scan) choose(in naming.Input) int {
	index, found := s.pairing.Choose(in)
	if !found {
		return noExpected
	}
	s.expected[index].used = true
	return index
}

func (s *Scan) planFile(f *storedInput) (c change, needed bool) {
	old := f.expected
	vanished := old.Path != "" && !s.pairing.Offered(f.Input, old.Path)
	hidden := vanished && s.mayBeUnread(old.Path)
	if hidden && s.pairing.Prefers(f.Input, old.Path) {
		return c, false
	}
	c = change{file: f.id, size: f.size, expected: s.choose(f.Input), missing: f.missing}
	var samePath, sameBytes bool
	if c.expected != noExpected {
		samePath, sameBytes = old.Path == s.pairing.Path(c.expected), old.Sum == s.expected[c.expected].sum
	} else if old.Path == "" || f.missing {
		return c, false
	}
	// A final verdict is kept in the history, so changing it takes a new version. It is
	// final once a scan has read all the sources. After one that broke off, it is final
	// only against edits of its own expected answer: a better name may have been missed.
	edited := vanished && !hidden || samePath
	final := f.scan <= s.lease.wholeScan || edited && f.scan <= s.lease.sealedScan
	c.inPlace = sameBytes || !final
	return c, !samePath || !sameBytes
}
