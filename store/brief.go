package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
)

// mayBeBrief reports whether [listing.briefPage] can read the next page. Only their packs tell which files are unexamined.
func (l *listing) mayBeBrief() bool {
	return l.brief && l.versions.current && !l.onlyProblems() && l.batch.Unexamined == 0
}

// briefPage reads the next files for a [Filter] that is [Brief], with their words. Most of the cost of
// file_state is to look up each outcome by itself, so this reads those of small, solved files in runs of ids.
func (l *listing) briefPage(ctx context.Context, tx pgx.Tx, size int) ([]File, error) {
	page := l.buffer(size)
	err := eachRow(ctx, tx, func(row *fields) {
		page = page[:len(page)+1]
		f := &page[len(page)-1]
		f.Batch, f.Current = l.batch.Name, true
		f.id, f.Path, f.Version, f.Size, f.Missing = row.int64(), row.text(), row.int(), row.int64(), row.bool()
	}, `SELECT f.id, f.path, f.version, f.size, f.missing FROM _puzzleq.file f
		WHERE f.batch_id = @batch AND `+l.versions.condition+` AND `+l.direction.onward(`f.path`),
		pgx.NamedArgs{"batch": l.batch.id, "after": l.After, "size": size})
	if err != nil {
		return nil, err
	}
	files := pointers(page)
	if err := readSolved(ctx, tx, slices.DeleteFunc(slices.Clone(files), isLarge)); err != nil {
		return nil, err
	}
	rest := slices.DeleteFunc(files, func(f *File) bool { return f.State != "" })
	if len(rest) == 0 {
		return page, nil
	}
	whole, err := queryFiles(ctx, tx, l.batch.Name, len(rest), `unnest($1::bigint[]) WITH ORDINALITY wanted (file, n),
		LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = wanted.file OFFSET 0) f ORDER BY wanted.n`, idsOf(rest))
	for i, file := range whole {
		*rest[i] = file
	}
	return page, err
}

// isLarge reports a file whose result a brief listing leaves to [Store.Piece].
func isLarge(f *File) bool { return f.Size > maxResultBytes }

// readSolved fills in the outcomes of those files that are solved and have cases. It reorders the list.
func readSolved(ctx context.Context, tx pgx.Tx, files []*File) error {
	slices.SortFunc(files, func(a, b *File) int { return cmp.Compare(a.id, b.id) })
	ids := idsOf(files)
	firsts, lasts := runsOf(ids)
	known, packed := names{}, make([]int64, 0, 2*len(files))
	return eachRow(ctx, tx, func(row *fields) {
		i, found := slices.BinarySearch(ids, row.int64())
		if !found {
			return
		}
		f, start := files[i], len(packed)
		f.State, f.Kind, f.Verdict = Solved, solver.Kind(row.name(known)), Verdict(row.name(known))
		f.Cases, f.Difference = row.int(), row.text()
		f.Warnings, _ = row.texts()
		f.Deviations, _ = row.texts()
		if answerFormat := row.text(); answerFormat != "" {
			f.Deviations = append(f.Deviations, answerFormat)
		}
		packed = row.appendInt64s(packed)
		f.words = packed[start:]
	}, `SELECT o.file_id, o.kind, o.verdict, o.cases, o.difference, o.warnings, o.deviations, o.answer_format, `+words.Column+`
		FROM unnest($1::bigint[], $2::bigint[]) run (first, last), LATERAL (
		    SELECT * FROM _puzzleq.outcome WHERE file_id BETWEEN run.first AND run.last AND state = 'solved' AND kind IS NOT NULL OFFSET 0) o`,
		firsts, lasts)
}

// runsOf covers ascending ids with ranges.
func runsOf(ids []int64) (firsts, lasts []int64) {
	// A needless row costs about half as much as another descent of the index.
	const maxStep = 2
	for i, id := range ids {
		if i > 0 && id-ids[i-1] <= maxStep {
			lasts[len(lasts)-1] = id
		} else {
			firsts, lasts = append(firsts, id), append(lasts, id)
		}
	}
	return firsts, lasts
}
