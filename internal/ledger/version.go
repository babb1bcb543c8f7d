package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A Reason is why a version exists.
type Reason string

// The reasons.
const (
	New           Reason = "new"
	InputChanged  Reason = "input changed"
	AnswerChanged Reason = "answer changed"
	KindChanged   Reason = "kind changed"
	Retried       Reason = "retry"
	Restored      Reason = "restored"
)

// The estimates of a file that is within both of these are not stored, and read as zero.
const (
	LightMemory = 1 << 20
	lightWork   = 50 * time.Microsecond
)

// A NewPack is where new versions go.
type NewPack struct {
	ID    uuid.UUID
	Batch int32
	Run   int32
	First int64 // the id of its first member
}

// A Version is a new row of the table file.
type Version struct {
	Path, Key  string
	Number     int32
	Scan       int32
	Reason     Reason
	Replaces   int64 // the current version of its path, or 0
	Profile    solver.Profile
	KindForced bool
	Sum        blob.Sum
	At         blob.Span // without a blob for a file over the size limit
	Expected   Expected
	// OtherProblem says that neither it nor its expected answer looks like one of ours.
	OtherProblem bool
}

// Insert stores versions as the members of a new pack, and supersedes those that they replace.
func Insert(ctx context.Context, tx pgx.Tx, pack NewPack, versions []Version) error {
	at, err := clock(ctx, tx)
	if err != nil {
		return err
	}
	var replaced []int64
	for i := range versions {
		if id := versions[i].Replaces; id != 0 {
			replaced = append(replaced, id)
		}
	}
	if err := retire(ctx, tx, replaced, `superseded_at`, at); err != nil {
		return err
	}
	id := pack.First
	err = postgres.Copy(ctx, tx, `_puzzleq.file (id, pack_id, batch_id, run_id, enqueued_at, reason, scan, version, path, pair_key, memory, work_ns,
		kind_forced, kind, other_problem, size, blob_offset, blob_id, sha256, `+expectedColumns+`)`, slices.Values(versions), func(row *postgres.Row, v Version) {
		row.Start(26)
		row.Int64(id)
		row.Bytes(pack.ID[:])
		row.Int32(pack.Batch)
		row.Int32(pack.Run)
		row.Time(at)
		v.encode(row)
		v.Expected.encode(row)
		id++
	})
	if err != nil {
		return err
	}
	return applyDeltas(ctx, tx, &delta{pack: pack.ID, files: len(versions)})
}

// clock is the time at which versions begin and end. Unlike the start of a transaction,
// which may have waited for the batch's lock, it is later than all that came before.
func clock(ctx context.Context, tx pgx.Tx) (at time.Time, err error) {
	err = tx.QueryRow(ctx, `SELECT clock_timestamp()`).Scan(&at)
	return at, err
}

func (v *Version) encode(row *postgres.Row) {
	if v.Reason == New {
		row.Nulls(1)
	} else {
		row.Text(string(v.Reason))
	}
	row.Int32(v.Scan)
	row.Int32(v.Number)
	row.Text(v.Path)
	if v.Key == v.Path {
		row.Nulls(1)
	} else {
		row.Text(v.Key)
	}
	if v.Profile.Memory <= LightMemory && v.Profile.Work <= lightWork {
		row.Nulls(2)
	} else {
		row.Int64(v.Profile.Memory)
		row.Int64(int64(v.Profile.Work))
	}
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

// Repeat supersedes files by queued copies, which are the members of a new pack, each for the reason at its index.
func Repeat(ctx context.Context, tx pgx.Tx, pack NewPack, files []int64, reasons []Reason) error {
	const inherited = `batch_id, path, pair_key, scan, size, memory, work_ns, kind_forced, kind, other_problem, missing,
		sha256, blob_id, blob_offset, ` + expectedColumns
	at, err := clock(ctx, tx)
	if err != nil {
		return err
	}
	counts := &delta{pack: pack.ID, files: len(files)}
	err = tx.QueryRow(ctx, `
		WITH copies AS (
		    INSERT INTO _puzzleq.file (id, pack_id, run_id, enqueued_at, reason, version, `+inherited+`)
		    SELECT $3 + old.n - 1, $4, $5, $6, old.reason::_puzzleq.reason, version + 1, `+inherited+`
		    FROM unnest($1::bigint[], $2::text[]) WITH ORDINALITY old (id, reason, n) JOIN _puzzleq.file f USING (id)
		    RETURNING missing)
		SELECT count(*) FROM copies WHERE missing`, files, reasons, pack.First, pack.ID, pack.Run, at).Scan(&counts.missing)
	if err != nil {
		return err
	}
	if err := retire(ctx, tx, files, `superseded_at`, at); err != nil {
		return err
	}
	return applyDeltas(ctx, tx, counts)
}

// Remove takes the paths of these files out of their batch, and returns how many were still in it.
func Remove(ctx context.Context, tx pgx.Tx, files []int64) (int64, error) {
	files, err := CurrentOf(ctx, tx, files)
	if err != nil {
		return 0, err
	}
	at, err := clock(ctx, tx)
	if err != nil {
		return 0, err
	}
	return int64(len(files)), retire(ctx, tx, files, `removed_at`, at)
}

// CurrentOf returns the current versions of the files' paths, since a retry may have replaced those that a scan read.
func CurrentOf(ctx context.Context, tx pgx.Tx, files []int64) ([]int64, error) {
	return postgres.Collect(ctx, tx, pgx.RowTo[int64], `
		SELECT f.id FROM _puzzleq.file old, `+LatestOfOld+` WHERE old.id = ANY ($1) AND f.is_current`, files)
}

// retire moves files into the history, with the time in the given column. One that is still queued stays so, and gets its outcome there.
func retire(ctx context.Context, tx pgx.Tx, files []int64, column string, at time.Time) error {
	return amend(ctx, tx, files, func() error {
		_, err := tx.Exec(ctx, `
			WITH old AS (UPDATE _puzzleq.file SET is_current = false, `+column+` = $2 WHERE id = ANY ($1))
			UPDATE _puzzleq.outcome SET problem_path = NULL WHERE file_id = ANY ($1) AND problem_path IS NOT NULL`, files, at)
		return err
	})
}
