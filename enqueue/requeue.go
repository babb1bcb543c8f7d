package enqueue

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// maxSpread bounds the distance between the file ids in one pack, since its files are found by scanning that range.
const maxSpread = 4 * pack.MaxFiles

// A requeue says which finished files go into new packs.
type requeue struct {
	ids []int64
	// still is an SQL condition on a file f, its pack p and its outcome o. It is checked under the batch's lock,
	// since the file may have changed after ids was chosen.
	still       string
	newVersions bool
	counted     bool // count the files as changed by the run
}

// A queued has what is needed to put a stored file into a pack.
type queued struct {
	ID, Bytes int64
	WorkNS    zeronull.Int8
}

// requeue queues files again from their stored bytes, and returns how many.
func (p *packer) requeue(ctx context.Context, r requeue) (total int64, err error) {
	slices.Sort(r.ids)
	for step := range slices.Chunk(slices.Compact(r.ids), maxSpread) {
		var files []queued
		var tasks []pack.Task
		err := p.transact(ctx, "queue files again", func(tx pgx.Tx) (err error) {
			if done, err := committed(ctx, tx, tasks); done || err != nil {
				return err
			}
			files, err = postgres.Collect(ctx, tx, pgx.RowToStructByPos[queued], `
				SELECT f.id, f.size + coalesce(f.expected_size, 0), f.work_ns
				FROM _puzzleq.file f LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
				WHERE f.id = ANY ($1) AND f.is_current AND `+r.still+` ORDER BY f.id`, step)
			if err != nil {
				return err
			}
			if r.newVersions {
				tasks, err = p.repeat(ctx, tx, files)
			} else {
				tasks, err = p.repack(ctx, tx, files)
			}
			if err != nil || !r.counted {
				return err
			}
			return p.count(ctx, tx, effect{changed: len(files)})
		})
		if err != nil {
			return total, err
		}
		total += int64(len(files))
		p.dispatch(tasks)
	}
	return total, nil
}

// repeat replaces each file by a new, queued version with the same bytes.
func (p *packer) repeat(ctx context.Context, tx pgx.Tx, files []queued) (tasks []pack.Task, err error) {
	const inherited = `batch_id, path, scan, size, memory, work_ns, kind_forced, kind, other_problem, missing, sha256, blob_id, blob_offset,
		expected_path, expected_sha256, expected_blob, expected_offset, expected_size, case_sensitive, space_sensitive`
	for group := range groups(files) {
		first, at, err := nextVersions(ctx, tx)
		if err != nil {
			return nil, err
		}
		task, err := p.openPack(ctx, tx, first, first+int64(len(group))-1, 0)
		if err != nil {
			return nil, err
		}
		copies, err := postgres.Collect(ctx, tx, pgx.RowTo[int64], `
			INSERT INTO _puzzleq.file (id, pack_id, run_id, enqueued_at, reason, version, `+inherited+`)
			SELECT $2 + old.n - 1, $3, $4, $5, 'retry', version + 1, `+inherited+`
			FROM unnest($1::bigint[]) WITH ORDINALITY old (id, n) JOIN _puzzleq.file f USING (id) RETURNING id`, group, first, task.Pack, p.id, at)
		if err != nil {
			return nil, err
		}
		if err := retire(ctx, tx, group, `superseded_at`, at); err != nil {
			return nil, err
		}
		if err := pack.Count(ctx, tx, copies); err != nil {
			return nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// repack queues failed and cancelled files again as the same version.
func (p *packer) repack(ctx context.Context, tx pgx.Tx, files []queued) (tasks []pack.Task, err error) {
	var ids []int64
	var packs [][16]byte
	for group := range groups(files) {
		task, err := p.openPack(ctx, tx, group[0], group[len(group)-1], 0)
		if err != nil {
			return nil, err
		}
		ids, packs, tasks = append(ids, group...), append(packs, slices.Repeat([][16]byte{task.Pack}, len(group))...), append(tasks, task)
	}
	return tasks, pack.Move(ctx, tx, ids, packs)
}

// groups splits files, which are sorted by id, into groups that each fit in one pack.
func groups(files []queued) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for len(files) > 0 {
			var load pack.Load
			var ids []int64
			for _, f := range files {
				if f.ID-files[0].ID >= maxSpread || !load.Add(f.Bytes, time.Duration(f.WorkNS)) {
					break
				}
				ids = append(ids, f.ID)
			}
			if !yield(ids) {
				return
			}
			files = files[len(ids):]
		}
	}
}
