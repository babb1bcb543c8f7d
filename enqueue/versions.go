package enqueue

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// writers lets one pack be compressed while another commits.
	writers = 2
	// A file's estimates of work and memory are stored only if they exceed lightWork or [pack.LightMemory].
	lightWork = 50 * time.Microsecond
)

// A loaded is a test with its bytes, on its way into a pack.
type loaded struct {
	plan.Version
	input, expected     []byte
	profile             solver.Profile
	inputAt, expectedAt blob.Span // set by saveBytes
}

// isStorable reports whether e has bytes to store. It is false for nil, and for an input over the size limit.
func isStorable(e *naming.Entry) bool { return e != nil && e.Sum != blob.Sum{} }

// needed yields the entries whose bytes the plan stores.
func (a *applier) needed(yield func(*naming.Entry) bool) {
	for _, versions := range [][]plan.Version{a.Versions, a.Mends} {
		for _, v := range versions {
			if isStorable(v.Input) && !yield(v.Input) || v.Expected != nil && !yield(v.Expected) {
				return
			}
		}
	}
}

// inPacks loads the bytes of versions, and calls write for each group that fills a pack. The calls may be concurrent.
func (a *applier) inPacks(ctx context.Context, versions []plan.Version, write func(context.Context, []loaded) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(1 + writers)
	group.Go(func() (err error) {
		var load pack.Load
		var members []loaded
		for i := 0; i < len(versions) && ctx.Err() == nil; i++ {
			next, err := a.load(versions[i])
			if err != nil {
				return err
			}
			size := int64(len(next.input) + len(next.expected))
			if size > pack.MaxBytes {
				// Write it before loading the next, so that only one large file is in memory.
				if err := write(ctx, []loaded{next}); err != nil {
					return err
				}
				continue
			}
			for !load.Add(size, next.profile.Work) {
				full := members
				group.Go(func() error { return write(ctx, full) })
				load, members = pack.Load{}, make([]loaded, 0, len(full))
			}
			members = append(members, next)
		}
		if len(members) == 0 || ctx.Err() != nil {
			return ctx.Err()
		}
		return write(ctx, members)
	})
	return group.Wait()
}

func (a *applier) load(v plan.Version) (l loaded, err error) {
	l.Version = v
	if isStorable(v.Input) {
		l.input, err = a.list.Bytes(v.Input)
		l.profile = solver.Inspect(l.input, a.settings.Kind)
	}
	if err == nil && v.Expected != nil {
		l.expected, err = a.list.Bytes(v.Expected)
	}
	return l, err
}

func saveBytes(ctx context.Context, tx pgx.Tx, batch int32, members []loaded) error {
	// Inputs and expected answers go into separate blobs, since a blob is packed to a bit a cell only if
	// it is mostly grids.
	inputs, expected := blob.NewBundler(len(members)), blob.NewBundler(len(members))
	for i := range members {
		m := &members[i]
		if isStorable(m.Input) {
			inputs.Add(m.Input.Sum, m.input, &m.inputAt)
		}
		if m.Expected != nil {
			expected.Add(m.Expected.Sum, m.expected, &m.expectedAt)
		}
	}
	if err := inputs.Save(ctx, tx, batch); err != nil {
		return err
	}
	return expected.Save(ctx, tx, batch)
}

// storeVersions writes the new versions in packs, and dispatches a task for each pack.
func (a *applier) storeVersions(ctx context.Context) error {
	lock := postgres.Lock.Seize
	if a.scan == 1 {
		lock = postgres.Lock.Share // a new batch has nothing to supersede, so packs can be written concurrently
	}
	own, moved, err := a.splitPureMoves(ctx)
	if err != nil {
		return err
	}
	write := func(ctx context.Context, members []loaded) error {
		var tasks []pack.Task
		err := a.writeLocked(ctx, "store files", lock, func(tx pgx.Tx) error {
			if done, err := committed(ctx, tx, tasks); done || err != nil {
				return err
			}
			task, err := a.insert(ctx, tx, members)
			tasks = []pack.Task{task}
			return err
		})
		if err == nil {
			a.dispatch(tasks)
		}
		return err
	}
	if err := a.inPacks(ctx, own, write); err != nil {
		return err
	}
	return a.inPacks(ctx, moved, write)
}

var fileColumns = []string{
	"id", "pack_id", "batch_id", "run_id", "scan", "enqueued_at", "path", "version", "reason", "moved_from", "kind", "kind_forced", "other_problem",
	"case_sensitive", "space_sensitive", "size", "blob_offset", "blob_id", "sha256", "memory", "work_ns",
	"expected_path", "expected_sha256", "expected_blob", "expected_offset", "expected_size",
}

// insert stores one pack, and supersedes the versions that its members replace.
func (a *applier) insert(ctx context.Context, tx pgx.Tx, members []loaded) (task pack.Task, err error) {
	before := make([]latest, len(members))
	if a.scan > 1 {
		paths := make([]string, len(members))
		for i := range members {
			paths[i] = members[i].Input.Path
		}
		if before, err = latestOf(ctx, tx, a.batch, paths); err != nil {
			return task, err
		}
	}
	if err := saveBytes(ctx, tx, a.batch, members); err != nil {
		return task, err
	}
	first, at, err := nextVersions(ctx, tx)
	if err != nil {
		return task, err
	}
	replaced := currentAmong(before)
	if err := retire(ctx, tx, replaced, `superseded_at`, at); err != nil {
		return task, err
	}
	if task, err = a.openPack(ctx, tx, first, first+int64(len(members))-1, len(members)); err != nil {
		return task, err
	}

	// A run's scope is the packs with its run_id, so clear that for a pack of files that only moved.
	if members[0].IsPureMove() {
		if _, err := tx.Exec(ctx, `UPDATE _puzzleq.pack SET run_id = NULL WHERE id = $1`, task.Pack); err != nil {
			return task, err
		}
	}
	shared := []any{nil, pgtype.UUID{Bytes: task.Pack, Valid: true}, a.batch, a.id, a.scan, at}
	row := make([]any, len(fileColumns))
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"_puzzleq", "file"}, fileColumns, pgx.CopyFromSlice(len(members), func(i int) ([]any, error) {
		shared[0] = first + int64(i)
		return members[i].appendTo(append(row[:0], shared...), before[i], a.settings.Kind != ""), nil
	}))
	if err != nil {
		return task, err
	}
	return task, a.count(ctx, tx, effect{added: len(members) - len(replaced), changed: len(replaced)})
}

// appendTo appends the member's values for fileColumns, starting with the column path.
func (m *loaded) appendTo(row []any, before latest, kindForced bool) []any {
	reason := m.Reason
	if before.Number == 0 {
		reason = ""
	} else if before.ID == 0 {
		reason = store.Restored
	}
	in, movedFrom := m.Input, ""
	if m.Move != nil {
		movedFrom = m.Move.From
	}
	row = append(row, in.Path, before.Number+1, zeronull.Text(reason), zeronull.Text(movedFrom), zeronull.Text(in.Kind), kindForced, m.OtherProblem,
		m.Comparison.Case, m.Comparison.Space, in.Size, m.inputAt.Offset)
	if isStorable(in) {
		row = append(row, m.inputAt.Blob, in.Sum[:])
	} else {
		row = append(row, nil, nil)
	}
	if m.profile.Memory > pack.LightMemory || m.profile.Work > lightWork {
		row = append(row, m.profile.Memory, int64(m.profile.Work))
	} else {
		row = append(row, nil, nil)
	}
	if m.Expected == nil {
		return append(row, nil, nil, nil, nil, nil)
	}
	return append(row, m.Expected.Path, m.Expected.Sum[:], m.expectedAt.Blob, m.expectedAt.Offset, m.expectedAt.Size)
}

// mend replaces damaged stored bytes with those from the source, in every version of the path that has that content.
// It makes no new version.
func (a *applier) mend(ctx context.Context) error {
	return a.inPacks(ctx, a.Mends, func(ctx context.Context, members []loaded) error {
		return a.write(ctx, "replace damaged bytes", func(tx pgx.Tx) error {
			if err := saveBytes(ctx, tx, a.batch, members); err != nil {
				return err
			}
			var statements pgx.Batch
			for _, m := range members {
				statements.Queue(`UPDATE _puzzleq.file SET blob_id = $4, blob_offset = $5 WHERE batch_id = $1 AND path = $2 AND sha256 = $3`,
					a.batch, m.Input.Path, m.Input.Sum[:], m.inputAt.Blob, m.inputAt.Offset)
				if m.Expected != nil {
					statements.Queue(`UPDATE _puzzleq.file SET expected_blob = $4, expected_offset = $5 WHERE batch_id = $1 AND path = $2 AND expected_sha256 = $3`,
						a.batch, m.Input.Path, m.Expected.Sum[:], m.expectedAt.Blob, m.expectedAt.Offset)
				}
			}
			return tx.SendBatch(ctx, &statements).Close()
		})
	})
}
