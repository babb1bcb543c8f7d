package enqueue

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/enqueue/internal/plan"
	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// readStored reads the batch for a plan. Only a retry can change it meanwhile, and that keeps the files' contents.
func readStored(ctx context.Context, db *postgres.DB, batch int32, checkBytes bool) (b plan.Batch, err error) {
	err = db.Read(ctx, "read the batch", func(tx pgx.Tx) error {
		if b.Files, err = readFiles(ctx, tx, batch, checkBytes); err != nil {
			return err
		}
		if err := noteSetbacks(ctx, tx, batch, b.Files); err != nil {
			return err
		}
		var skip naming.Skip
		b.Skips = map[string]naming.Skip{}
		err := postgres.Each(ctx, tx, []any{&skip.Path, &skip.Reason, &skip.Unreadable}, func() { b.Skips[skip.Path] = skip },
			`SELECT path, reason, unreadable FROM _puzzleq.skip WHERE batch_id = $1`, batch)
		if err != nil {
			return err
		}
		b.LoneSources, err = postgres.Collect(ctx, tx, pgx.RowTo[string], `
			SELECT origin FROM _puzzleq.batch WHERE id = $1
			UNION SELECT sources[1] FROM _puzzleq.run WHERE batch_id = $1 AND cardinality(sources) = 1`, batch)
		return err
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

func readFiles(ctx context.Context, tx pgx.Tx, batch int32, checkBytes bool) (files []plan.File, err error) {
	var f plan.File
	var blobs [2]int64
	var blobsOfFiles [][2]int64
	used := map[int64]bool{}
	err = postgres.Each(ctx, tx, []any{
		&f.Path, &f.ExpectedPath, &f.OtherProblem, &f.Missing, (*string)(&f.Kind), &f.Size, (*sumField)(&f.Sum), (*sumField)(&f.ExpectedSum),
		&f.Comparison.Case, &f.Comparison.Space, &blobs[0], &blobs[1],
	}, func() {
		files, blobsOfFiles = append(files, f), append(blobsOfFiles, blobs)
		used[blobs[0]], used[blobs[1]] = true, true
	}, `SELECT path, coalesce(expected_path, ''), other_problem, missing, coalesce(kind, ''), size, sha256, expected_sha256,
		       case_sensitive, space_sensitive, coalesce(blob_id, 0), coalesce(expected_blob, 0)
		FROM _puzzleq.file WHERE batch_id = $1 AND is_current`, batch)
	if delete(used, 0); err == nil && checkBytes {
		var damaged map[int64]bool
		damaged, err = blob.Damaged(ctx, tx, slices.Collect(maps.Keys(used)))
		for i, blobs := range blobsOfFiles {
			files[i].Damaged = damaged[blobs[0]] || damaged[blobs[1]]
		}
	}
	slices.SortFunc(files, func(a, b plan.File) int { return strings.Compare(a.Path, b.Path) })
	return files, err
}

// noteSetbacks takes files in order of path. Two sorts of outcome from earlier releases count as misjudged: a mismatch with an
// expected answer whose stored bytes were damaged, and what solver version 1 solved with a warning and no answer, which is invalid.
func noteSetbacks(ctx context.Context, tx pgx.Tx, batch int32, files []plan.File) error {
	var path string
	var setback plan.Setback
	return postgres.Each(ctx, tx, []any{&path, &setback}, func() {
		if i, found := slices.BinarySearchFunc(files, path, func(f plan.File, path string) int { return strings.Compare(f.Path, path) }); found {
			files[i].Setback = setback
		}
	}, `SELECT f.path, $2::integer FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+pack.IsMember+`
		WHERE p.batch_id = $1 AND p.state = 'cancelled' AND p.files > 0 AND f.is_current
		UNION ALL
		SELECT problem_path, CASE WHEN cause = 'damaged' THEN $3::integer ELSE $4::integer END FROM _puzzleq.outcome
		WHERE batch_id = $1 AND problem_path IS NOT NULL
		AND (cause = 'damaged' OR starts_with(difference, 'expected answer: the stored bytes are damaged'))
		UNION ALL
		SELECT f.path, $4 FROM _puzzleq.pack p, LATERAL (
		    SELECT f.path FROM _puzzleq.outcome o JOIN _puzzleq.file f ON f.id = o.file_id
		    WHERE o.file_id BETWEEN p.first_file AND p.last_file AND o.warnings IS NOT NULL AND f.pack_id = p.id AND f.is_current
		    AND NOT EXISTS (SELECT FROM _puzzleq.maze_answer WHERE file_id = f.id OFFSET 0)
		    AND NOT EXISTS (SELECT FROM _puzzleq.game_answer WHERE file_id = f.id OFFSET 0) OFFSET 0) f
		WHERE p.batch_id = $1 AND p.warned > 0 AND p.solver_version = '1'`, batch, plan.Cancelled, plan.FailedOfDamage, plan.Misjudged)
}
