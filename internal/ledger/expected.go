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
	// Comparison is how strictly it is compared.
	Comparison solver.Comparison
}

const expectedColumns = `expected_path, expected_sha256, expected_blob, expected_offset, expected_size, case_sensitive, space_sensitive`

// ExpectedFields selects, from a file f, what [Expected.Fields] scans.
const ExpectedFields = `coalesce(f.expected_path, ''), f.expected_sha256, ` + comparisonFields

// Fields returns the destinations for scanning [ExpectedFields].
func (e *Expected) Fields() []any {
	return []any{&e.Path, (*SumField)(&e.Sum), &e.At.Blob, &e.At.Offset, &e.At.Size, &e.Comparison.Case, &e.Comparison.Space}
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
	} else {
		row.Text(e.Path)
		row.Bytes(e.Sum[:])
		row.Int64(e.At.Blob)
		row.Int32(e.At.Offset)
		row.Int64(e.At.Size)
	}
	row.Bool(e.Comparison.Case)
	row.Bool(e.Comparison.Space)
}

// A Pairing is a file with its expected answer, and what the two together say of whose input it is.
type Pairing struct {
	File         int64
	Expected     Expected
	OtherProblem bool
	Past         Past
}

// A Past says what a pairing replaces, and so what the history must keep.
type Past string

// The pasts of a pairing.
const (
	// OtherPairing is kept as a phase.
	OtherPairing Past = "other"
	// Unpaired needs only the time. It is the past of half the files in an unordered archive.
	Unpaired Past = "unpaired"
	// NoPast is that of a version from the same transaction.
	NoPast Past = "none"
)

// Pair stores pairings, and gives the solved files their new verdicts. The inputs should fit [MaxResultBytes].
func Pair(ctx context.Context, tx pgx.Tx, pairings []Pairing) error {
	var paths []string
	var sums [][]byte
	var files, blobs, offsets, sizes, replacing []int64
	var byCase, bySpace, others []bool
	var pasts []string
	for i := range pairings {
		p, e := &pairings[i], &pairings[i].Expected
		files, paths, sums = append(files, p.File), append(paths, e.Path), append(sums, e.Sum[:])
		blobs, offsets, sizes = append(blobs, e.At.Blob), append(offsets, int64(e.At.Offset)), append(sizes, e.At.Size)
		byCase, bySpace, others = append(byCase, e.Comparison.Case), append(bySpace, e.Comparison.Space), append(others, p.OtherProblem)
		if pasts = append(pasts, string(p.Past)); p.Past == OtherPairing {
			replacing = append(replacing, p.File)
		}
	}
	return amend(ctx, tx, files, func() error {
		if err := keepPhases(ctx, tx, replacing); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			UPDATE _puzzleq.file f SET case_sensitive = e.by_case, space_sensitive = e.by_space, other_problem = e.other,
			       paired_at = CASE e.past WHEN 'unpaired' THEN statement_timestamp() ELSE f.paired_at END,
			       changed_at = CASE e.past WHEN 'other' THEN `+endPhase+` ELSE f.changed_at END,
			       (expected_path, expected_sha256, expected_blob, expected_offset, expected_size) =
			           (SELECT e.path, e.sum, e.blob, e.start, e.size WHERE e.path <> '')
			FROM unnest($1::bigint[], $2::text[], $3::bytea[], $4::bigint[], $5::bigint[], $6::bigint[],
			            $7::boolean[], $8::boolean[], $9::boolean[], $10::text[])
			     e (id, path, sum, blob, start, size, by_case, by_space, other, past)
			WHERE f.id = e.id`, files, paths, sums, blobs, offsets, sizes, byCase, bySpace, others, pasts)
		if err != nil {
			return err
		}
		return judgeAgain(ctx, tx, files)
	})
}
