package ledger

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A Version is a new row of the table file.
type Version struct {
	Path, Key  string
	Number     int32
	Scan       int32
	Profile    solver.Profile
	KindForced bool
	Sum        blob.Sum
	At         blob.Span // without a blob for a file over the size limit
	Expected   Expected
	// OtherProblem says that neither it nor its expected answer looks like one of ours.
	OtherProblem bool
}

// Insert stores versions as the members of a new pack, with the ids from first on.
func Insert(ctx context.Context, tx pgx.Tx, batch int32, pack uuid.UUID, first int64, versions []Version) error {
	id := first
	err := postgres.Copy(ctx, tx, `_puzzleq.file (id, pack_id, batch_id, scan, version, path, pair_key, memory, work_ns, kind_forced, kind,
		other_problem, size, blob_offset, blob_id, sha256, `+expectedColumns+`)`, slices.Values(versions), func(row *postgres.Row, v Version) {
		row.Start(23)
		row.Int64(id)
		row.Bytes(pack[:])
		row.Int32(batch)
		v.encode(row)
		v.Expected.encode(row)
		id++
	})
	if err != nil {
		return err
	}
	return applyDeltas(ctx, tx, &delta{pack: pack, files: len(versions)})
}

func (v *Version) encode(row *postgres.Row) {
	row.Int32(v.Scan)
	row.Int32(v.Number)
	row.Text(v.Path)
	if v.Key == v.Path {
		row.Nulls(1)
	} else {
		row.Text(v.Key)
	}
	row.Int64(v.Profile.Memory)
	row.Int64(int64(v.Profile.Work))
	row.Bool(v.KindForced)
	row.TextOrNull(string(v.Profile.Kind))
	row.Bool(v.OtherProblem)
	row.Int64(v.At.Size)
	row.Int32(v.At.Offset)
	if v.At.Blob == 0 {
		row.Nulls(2)
		return
	}
	row.Int64(v.At.Blob)
	row.Bytes(v.Sum[:])
}

// Repeat supersedes files by queued copies, which are the members of a new pack with the ids from first on.
func Repeat(ctx context.Context, tx pgx.Tx, pack uuid.UUID, first int64, files []int64) error {
	const inherited = `batch_id, path, pair_key, scan, size, memory, work_ns, kind_forced, kind, other_problem,
		sha256, blob_id, blob_offset, ` + expectedColumns
	_, err := tx.Exec(ctx, `
		INSERT INTO _puzzleq.file (id, pack_id, version, `+inherited+`)
		SELECT $2 + old.n - 1, $3, version + 1, `+inherited+`
		FROM unnest($1::bigint[]) WITH ORDINALITY old (id, n) JOIN _puzzleq.file f USING (id)`, files, first, pack)
	if err != nil {
		return err
	}
	if err := Supersede(ctx, tx, files); err != nil {
		return err
	}
	return applyDeltas(ctx, tx, &delta{pack: pack, files: len(files)})
}

// Supersede moves files into the history; a path without a later version leaves its batch.
// One that is still queued stays so, and gets its outcome there.
func Supersede(ctx context.Context, tx pgx.Tx, files []int64) error {
	return amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			WITH old AS (UPDATE _puzzleq.file SET is_current = false WHERE id = ANY ($1))
			UPDATE _puzzleq.outcome SET problem_path = NULL WHERE file_id = ANY ($1) AND problem_path IS NOT NULL`, files)
		return err
	})
}

// Move makes each file a member of the open pack at the same index. A failed file is thereby queued again.
func Move(ctx context.Context, tx pgx.Tx, files []int64, packs [][16]byte) error {
	return amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			WITH failure AS (DELETE FROM _puzzleq.outcome WHERE file_id = ANY ($1))
			UPDATE _puzzleq.file f SET pack_id = m.pack FROM unnest($1::bigint[], $2::uuid[]) m (id, pack) WHERE f.id = m.id`, files, packs)
		return err
	})
}
