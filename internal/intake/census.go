package intake

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A census is the batch as the scan found it, read in one pass. With it, an unchanged file
// costs Postgres nothing more. Only a retry can change the batch meanwhile, and its copies are alike.
type census struct {
	taken chan struct{}
	err   error
	files []countedFile // by path
	paths []uint64      // those of files, apart so that a search stays in the cache
	met   []bool
}

// A countedFile is a current version in hashes, whose seed no source can know.
type countedFile struct {
	path, content uint64
	blob          int64
	storedAs
}

// storedAs is what the seal needs to see that a file is paired as it should be.
type storedAs struct {
	id           int64
	pairing      uint64
	expectedBlob int64
}

func contentHash(kind solver.Kind, sum blob.Sum) uint64 {
	return maphash.String(pathSeed, string(kind)) ^ maphash.Bytes(pathSeed, sum[:])
}

func pairingHash(e *ledger.Expected, otherProblem, missing bool) uint64 {
	type pairing struct {
		path                  uint64
		sum                   blob.Sum
		comparison            solver.Comparison
		otherProblem, missing bool
	}
	return maphash.Comparable(pathSeed, pairing{pathHash(e.Path), e.Sum, e.Comparison, otherProblem, missing})
}

// beginCensus reads while the sources are being opened, until ctx ends. That of a new batch is empty.
func beginCensus(ctx context.Context, l *lease) *census {
	c := &census{taken: make(chan struct{})}
	go func() {
		defer close(c.taken)
		if l.scan > 1 {
			c.err = l.db.Read(ctx, "compare files", func(tx pgx.Tx) error { return c.take(ctx, tx, l) })
		}
		slices.SortFunc(c.files, func(a, b countedFile) int { return cmp.Compare(a.path, b.path) })
		c.paths, c.met = make([]uint64, len(c.files)), make([]bool, len(c.files))
		for i := range c.files {
			c.paths[i] = c.files[i].path
		}
	}()
	return c
}

func (c *census) take(ctx context.Context, tx pgx.Tx, l *lease) error {
	var f countedFile
	var path, kind string
	var sum blob.Sum
	var e ledger.Expected
	var otherProblem, missing bool
	c.files = nil
	rows, args := l.rows(`_puzzleq.file`)
	return postgres.Each(ctx, tx, []any{
		&f.id, &path, &kind, (*ledger.SumField)(&sum), &f.blob, &otherProblem, &missing,
		&e.Path, (*ledger.SumField)(&e.Sum), &f.expectedBlob, &e.Comparison.Case, &e.Comparison.Space,
	}, func() {
		f.path, f.content, f.pairing = pathHash(path), contentHash(solver.Kind(kind), sum), pairingHash(&e, otherProblem, missing)
		c.files = append(c.files, f)
	}, `SELECT id, path, coalesce(kind, ''), sha256, coalesce(blob_id, 0), other_problem, missing,
		       coalesce(expected_path, ''), expected_sha256, coalesce(expected_blob, 0), case_sensitive, space_sensitive
		FROM `+rows+` WHERE is_current`, args...)
}

// await must return nil before any other method is called.
func (c *census) await(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.taken:
		return c.err
	}
}

// find returns -1 for a path that was not in the batch.
func (c *census) find(path string) int {
	i, found := slices.BinarySearch(c.paths, pathHash(path))
	if !found {
		return -1
	}
	return i
}

// unmet lists the files whose paths the scan has not met as inputs.
func (c *census) unmet() (ids []int64) {
	for i := range c.files {
		if !c.met[i] {
			ids = append(ids, c.files[i].id)
		}
	}
	return ids
}
