package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// An Expected is the expected answer that a version is paired with. It is zero for none.
type Expected struct {
	Path string
	Sum  blob.Sum
	At   blob.Span
}

const expectedColumns = `expected_path, expected_sha256, expected_blob, expected_offset, expected_size`

// ExpectedFields selects, from a file f, what [Expected.Fields] scans.
const ExpectedFields = `coalesce(f.expected_path, ''), f.expected_sha256, ` + ExpectedSpan

// Fields returns the destinations for scanning [ExpectedFields].
func (e *Expected) Fields() []any {
	return []any{&e.Path, (*SumField)(&e.Sum), &e.At.Blob, &e.At.Offset, &e.At.Size}
}

// A SumField scans a SHA-256, and NULL as zero.
type SumField blob.Sum

// ScanBytes implements pgtype.BytesScanner.
func (f *SumField) ScanBytes(sum []byte) error {
	*f = SumField{}
	copy(f[:], sum)
	return nil
}

func (e *Expected) encode(row *postgres.Row) {
	if e.Path == "" {
		row.Nulls(5)
		return
	}
	row.Text(e.Path)
	row.Bytes(e.Sum[:])
	row.Int64(e.At.Blob)
	row.Int32(e.At.Offset)
	row.Int64(e.At.Size)
}

// Pair gives each file the expected answer at the same index, and the solved
// ones their new verdicts. The inputs should fit [MaxResultBytes].
func Pair(ctx context.Context, tx pgx.Tx, files []int64, expected []Expected) error {
	var paths []string
	var sums [][]byte
	var blobs, offsets, sizes []int64
	for _, e := range expected {
		paths, sums = append(paths, e.Path), append(sums, e.Sum[:])
		blobs, offsets, sizes = append(blobs, e.At.Blob), append(offsets, int64(e.At.Offset)), append(sizes, e.At.Size)
	}
	return amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			UPDATE _puzzleq.file f SET (`+expectedColumns+`) = (SELECT e.path, e.sum, e.blob, e.start, e.size WHERE e.path <> '')
			FROM unnest($1::bigint[], $2::text[], $3::bytea[], $4::bigint[], $5::bigint[], $6::bigint[]) e (id, path, sum, blob, start, size)
			WHERE f.id = e.id`, files, paths, sums, blobs, offsets, sizes)
		if err != nil {
			return err
		}
		return judgeAgain(ctx, tx, files)
	})
}

// judgeAgain gives the solved ones among files a verdict on their stored results.
func judgeAgain(ctx context.Context, tx pgx.Tx, files []int64) error {
	var solved []int64
	var comparisons []*comparison
	results := map[int64]*solver.Result{}
	var id int64
	var result solver.Result
	var at blob.Span
	err := postgres.Each(ctx, tx, []any{&id, (*string)(&result.Kind), &result.Cases, &at.Blob, &at.Offset, &at.Size}, func() {
		results[id] = new(result)
		solved, comparisons = append(solved, id), append(comparisons, &comparison{result: results[id], expected: at})
	}, `SELECT f.id, coalesce(o.kind, ''), o.cases, `+ExpectedSpan+`
		FROM _puzzleq.file f JOIN _puzzleq.outcome o ON o.file_id = f.id WHERE f.id = ANY ($1) AND o.state = 'solved'`, files)
	if err != nil || len(solved) == 0 {
		return err
	}
	if err := ReadResults(ctx, tx, results); err != nil {
		return err
	}
	if err := judge(ctx, tx, comparisons); err != nil {
		return err
	}
	verdicts, differences := make([]string, len(solved)), make([]string, len(solved))
	for i, c := range comparisons {
		verdicts[i], differences[i] = string(c.verdict), c.difference
	}
	_, err = tx.Exec(ctx, `
		UPDATE _puzzleq.outcome o
		SET verdict = v.verdict, difference = nullif(v.difference, ''),
		    problem_path = (SELECT path FROM _puzzleq.file WHERE id = v.id AND is_current AND v.verdict = 'mismatch')
		FROM unnest($1::bigint[], $2::text[], $3::text[]) v (id, verdict, difference)
		WHERE o.file_id = v.id AND (o.verdict <> v.verdict OR v.verdict = 'mismatch')`, solved, verdicts, differences)
	return err
}
