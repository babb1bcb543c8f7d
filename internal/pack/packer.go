package pack

import (
	"context"
	"iter"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
)

const (
	// expressPacks is how many of a command's first packs pass the queue.
	expressPacks = 3
	// IDBlock divides every step that the sequence file_block has had, so new ids never share a block with older ones.
	IDBlock = 2048
	// BlocksPerStep keeps a transaction over many files short.
	BlocksPerStep = 8
)

// A Packer makes the new packs of one run. It is safe for concurrent use.
type Packer struct {
	Batch  int32
	Run    journal.ID
	policy Policy
	made   atomic.Int64
}

// NewPacker checks a policy and fills in its defaults. The caller sets Batch and Run.
func NewPacker(policy Policy) (*Packer, error) {
	policy, err := policy.withDefaults()
	return &Packer{policy: policy}, err
}

// open adds a pack, still without members, for ids from first to last.
func (p *Packer) open(ctx context.Context, tx pgx.Tx, first, last int64) (Task, error) {
	task := Task{Pack: uuid.New(), Dispatch: 1, Express: p.made.Add(1) <= expressPacks}
	err := tx.QueryRow(ctx, `
		INSERT INTO _puzzleq.pack (id, batch_id, first_file, last_file, priority, express, timeout_ns, max_attempts, run_id)
		VALUES ($1, $2, $3, $4, (SELECT priority FROM _puzzleq.batch WHERE id = $2), $5, $6, $7, $8) RETURNING priority`,
		task.Pack, p.Batch, first, last, task.Express, int64(p.policy.Timeout), p.policy.MaxAttempts, p.Run).Scan(&task.Priority)
	return task, err
}

// openNew adds a pack for n files that are yet to be stored.
func (p *Packer) openNew(ctx context.Context, tx pgx.Tx, n int) (task Task, pack ledger.NewPack, err error) {
	var first int64
	if err := tx.QueryRow(ctx, `SELECT nextval('_puzzleq.file_block')`).Scan(&first); err != nil {
		return task, pack, err
	}
	task, err = p.open(ctx, tx, first, first+int64(n)-1)
	return task, ledger.NewPack{ID: task.Pack, Batch: p.Batch, Run: int32(p.Run), First: first}, err
}

// Add stores up to [MaxFiles] versions as one pack. Their ids count up from first.
func (p *Packer) Add(ctx context.Context, tx pgx.Tx, versions []ledger.Version) (tasks []Task, first int64, err error) {
	if len(versions) == 0 {
		return nil, 0, nil
	}
	task, pack, err := p.openNew(ctx, tx, len(versions))
	if err != nil {
		return nil, 0, err
	}
	return []Task{task}, pack.First, ledger.Insert(ctx, tx, pack, versions)
}

// A File is what it takes to put a stored file into a new pack.
type File struct {
	ID, Size int64
	WorkNS   zeronull.Int8
}

// Repeat supersedes files by queued copies, each for the reason at its index. It returns the copies' ids in the same order.
func (p *Packer) Repeat(ctx context.Context, tx pgx.Tx, files []File, reasons []ledger.Reason) (copies []int64, tasks []Task, err error) {
	for group := range groups(files) {
		task, pack, err := p.openNew(ctx, tx, len(group))
		if err != nil {
			return nil, nil, err
		}
		if err := ledger.Repeat(ctx, tx, pack, group, reasons[len(copies):][:len(group)]); err != nil {
			return nil, nil, err
		}
		for i := range group {
			copies = append(copies, pack.First+int64(i))
		}
		tasks = append(tasks, task)
	}
	return copies, tasks, nil
}

// repack queues failed and cancelled files again as the same version.
func (p *Packer) repack(ctx context.Context, tx pgx.Tx, files []File) (tasks []Task, err error) {
	var ids []int64
	var packs [][16]byte
	for group := range groups(files) {
		task, err := p.open(ctx, tx, group[0], group[len(group)-1])
		if err != nil {
			return nil, err
		}
		for _, id := range group {
			ids, packs = append(ids, id), append(packs, task.Pack)
		}
		tasks = append(tasks, task)
	}
	return tasks, ledger.Move(ctx, tx, ids, packs)
}

// groups cuts files, in order of id, into the members of packs. Those of one
// pack lie close together, since they are found by a range of ids.
func groups(files []File) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for len(files) > 0 {
			var load Load
			var ids []int64
			for _, f := range files {
				if f.ID-files[0].ID >= BlocksPerStep*IDBlock || !load.Add(f.Size, time.Duration(f.WorkNS)) {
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

// Committed reports whether the transaction that made these tasks took effect,
// though its COMMIT failed. The caller has seized the batch, so that transaction is over.
func Committed(ctx context.Context, tx pgx.Tx, tasks []Task) (found bool, err error) {
	if len(tasks) > 0 {
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.pack WHERE id = $1)`, tasks[0].Pack).Scan(&found)
	}
	return found, err
}
