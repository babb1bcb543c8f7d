package enqueue

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// readStored reads the stored state of the batch for a plan. A concurrent retry keeps the files' contents, so this
// snapshot stays valid.
func readStored(ctx context.Context, db *postgres.DB, batch int32, checkBytes bool) (b plan.Batch, err error) {
	err = db.Read(ctx, "read the batch", func(tx pgx.Tx) error {
		b.MovedAway = map[string]bool{}
		if b.Files, err = readFiles(ctx, tx, batch, checkBytes, b.MovedAway); err != nil {
			return err
		}
		if err := noteSetbacks(ctx, tx, batch, b); err != nil {
			return err
		}
		if checkBytes {
			if err := noteMisread(ctx, tx, batch, b); err != nil {
				return err
			}
		}
		var skip naming.Skip
		b.Skips = map[string]naming.Skip{}
		return postgres.Each(ctx, tx, []any{&skip.Path, &skip.Reason, &skip.Unreadable, &skip.Advice}, func() { b.Skips[skip.Path] = skip },
			`SELECT path, reason, unreadable, coalesce(advice, '') FROM _puzzleq.skip WHERE batch_id = $1`, batch)
	})
	return b, err
}

// A sumField scans a SHA-256, and NULL as zero.
type sumField blob.Sum

// ScanBytes implements pgtype.BytesScanner.
func (f *sumField) ScanBytes(sum []byte) error {
	*f = sumField{}
	copy(f[:], sum)
	return nil
}

func readFiles(ctx context.Context, tx pgx.Tx, batch int32, checkBytes bool, movedAway map[string]bool) (files []plan.File, err error) {
	var f plan.File
	var movedFrom string
	var blobs [2]int64
	var count int
	if err := tx.QueryRow(ctx, `SELECT coalesce(sum(files), 0) FROM _puzzleq.pack WHERE batch_id = $1`, batch).Scan(&count); err != nil {
		return nil, err
	}
	files, blobsOfFiles, used := make([]plan.File, 0, count), make([][2]int64, 0, count), map[int64]bool{}
	err = postgres.Each(ctx, tx, []any{
		&f.Path, &f.ExpectedPath, &f.OtherProblem, &f.Missing, (*string)(&f.Kind), &f.Size, (*sumField)(&f.Sum), (*sumField)(&f.ExpectedSum),
		&f.Comparison.Case, &f.Comparison.Space, &blobs[0], &blobs[1], &movedFrom,
	}, func() {
		files, blobsOfFiles = append(files, f), append(blobsOfFiles, blobs)
		used[blobs[0]], used[blobs[1]], movedAway[movedFrom] = true, true, true
	}, `SELECT path, coalesce(expected_path, ''), other_problem, missing, coalesce(kind, ''), size, sha256, expected_sha256,
		       case_sensitive, space_sensitive, coalesce(blob_id, 0), coalesce(expected_blob, 0), coalesce(moved_from, '')
		FROM _puzzleq.file WHERE batch_id = $1 AND is_current ORDER BY path`, batch)
	if delete(used, 0); err == nil && checkBytes {
		var damaged map[int64]bool
		damaged, err = blob.Damaged(ctx, tx, slices.Collect(maps.Keys(used)))
		for i, blobs := range blobsOfFiles {
			files[i].Damaged = damaged[blobs[0]] || damaged[blobs[1]]
		}
	}
	return files, err
}

// noteSetbacks marks the files that need solving again: the cancelled, those that failed because of damaged bytes,
// and the misjudged. Old data can hold two sorts of misjudged file:
//
//   - a mismatch with an expected answer whose stored bytes were damaged;
//   - in format 2, a match with an expected answer that has a byte order mark or is UTF-16, although its ICPC package
//     asks for a strict comparison.
func noteSetbacks(ctx context.Context, tx pgx.Tx, batch int32, b plan.Batch) error {
	var path string
	var setback plan.Setback
	return postgres.Each(ctx, tx, []any{&path, &setback}, func() {
		if f := b.Find(path); f != nil {
			f.Setback = setback
		}
	}, `SELECT f.path, $2::integer FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+pack.IsMember+`
		WHERE p.batch_id = $1 AND p.state = 'cancelled' AND p.files > 0 AND f.is_current
		UNION ALL
		SELECT problem_path, CASE WHEN cause = 'damaged' THEN $3::integer ELSE $4::integer END FROM _puzzleq.outcome
		WHERE batch_id = $1 AND problem_path IS NOT NULL
		AND (cause = 'damaged' OR starts_with(difference, 'expected answer: the stored bytes are damaged'))
		UNION ALL
		SELECT f.path, $4 FROM _puzzleq.pack p, LATERAL (
		    SELECT f.path FROM _puzzleq.file f JOIN _puzzleq.outcome o ON o.file_id = f.id
		    WHERE `+pack.IsMember+` AND f.is_current AND (f.case_sensitive OR f.space_sensitive)
		    AND o.verdict = 'match' AND o.answer_format LIKE '%plain ASCII' OFFSET 0) f
		WHERE p.batch_id = $1 AND p.deviating > 0 AND p.solver_version = '2'`, batch, plan.Cancelled, plan.FailedOfDamage, plan.Misjudged)
}

// A storedFile is a path with some of its stored bytes.
type storedFile struct {
	Path string
	blob.Span
}

// eachStored calls visit with the stored bytes of each file, or with nil if they are damaged. It reads a few files at
// a time to bound memory.
func eachStored(ctx context.Context, tx pgx.Tx, files []storedFile, visit func(path string, data []byte) error) error {
	for group := range blob.Groups(files, pack.MaxBytes, func(f *storedFile) int64 { return f.Size }) {
		spans := make([]blob.Span, len(group))
		for i, f := range group {
			spans[i] = f.Span
		}
		contents, err := blob.Read(ctx, tx, spans)
		for i := 0; i < len(group) && err == nil; i++ {
			err = visit(group[i].Path, contents[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteMisread marks as misjudged the files that an older solver version answered and this one refuses. The older
// solver gave each such file a warning, so only files with warnings are checked.
func noteMisread(ctx context.Context, tx pgx.Tx, batch int32, b plan.Batch) error {
	warned, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[storedFile], `
		SELECT f.path, `+blob.InputSpan+` FROM _puzzleq.pack p, LATERAL (
		    SELECT f.* FROM _puzzleq.outcome o JOIN _puzzleq.file f ON f.id = o.file_id
		    WHERE o.file_id BETWEEN p.first_file AND p.last_file AND o.warnings IS NOT NULL AND f.pack_id = p.id AND f.is_current OFFSET 0) f
		WHERE p.batch_id = $1 AND p.warned > 0 AND p.solver_version::integer < `+solver.Version, batch)
	if err != nil {
		return err
	}
	return eachStored(ctx, tx, warned, func(path string, data []byte) error {
		f := b.Find(path)
		if _, _, err := solver.Clean(ctx, data, f.Kind); data != nil && errors.As(err, new(*solver.Error)) {
			f.Setback = plan.Misjudged
		}
		return ctx.Err()
	})
}
