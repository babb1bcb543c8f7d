package store

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// idBlock is the step of the sequence file_block.
	idBlock = 2048
	// blocksPerStep keeps a transaction over many files short.
	blocksPerStep = 8
)

// Conditions on a pack p, and on a file f with its pack p and outcome o.
const (
	hasCancelled = `(p.state = 'cancelled' AND p.files > 0)`
	isCancelled  = `p.state = 'cancelled'`
)

// A weighedFile is what it takes to put a stored file into a new pack.
type weighedFile struct {
	ID, Size int64
	WorkNS   int64
}

func fileIDs(files []weighedFile) []int64 {
	ids := make([]int64, len(files))
	for i, f := range files {
		ids[i] = f.ID
	}
	return ids
}

// packGroups cuts files, in order of id, into the members of packs. Those of
// one pack lie close together, since they are found by a range of ids.
func packGroups(files []weighedFile) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		for len(files) > 0 {
			var load Load
			n := 0
			for n < len(files) && files[n].ID-files[0].ID < blocksPerStep*idBlock &&
				load.Add(files[n].Size, time.Duration(files[n].WorkNS)) {
				n++
			}
			if !yield(fileIDs(files[:n])) {
				return
			}
			files = files[n:]
		}
	}
}

// idBlocks returns the first id of each block that the batch's packs with the given condition reach into.
func idBlocks(ctx context.Context, tx pgx.Tx, batch int32, packs string) ([]int64, error) {
	return collect(ctx, tx, pgx.RowTo[int64], `
		SELECT DISTINCT generate_series((p.first_file - 1) / $2, (p.last_file - 1) / $2) * $2 + 1
		FROM _puzzleq.pack p WHERE p.batch_id = $1 AND `+packs+` ORDER BY 1`, batch, idBlock)
}

// A requeue puts finished files into new packs, a few blocks of ids to a transaction.
type requeue struct {
	packer       *packer
	packs, files string  // conditions
	only         []int64 // if not nil, the only ids to look at
	newVersions  bool
	// transact runs a transaction that has the batch to itself.
	transact func(func(pgx.Tx) error) error
	dispatch func([]Ticket)
}

func (r *requeue) run(ctx context.Context) (total int64, err error) {
	starts, width, perStep := r.only, 1, maxPackFiles
	if starts == nil {
		width, perStep = idBlock, blocksPerStep
		err = r.transact(func(tx pgx.Tx) (err error) {
			starts, err = idBlocks(ctx, tx, r.packer.batch, r.packs)
			return err
		})
		if err != nil {
			return 0, err
		}
	}
	for step := range slices.Chunk(starts, perStep) {
		var files []weighedFile
		var tickets []Ticket
		err := r.transact(func(tx pgx.Tx) (err error) {
			if done, err := committed(ctx, tx, tickets); done || err != nil {
				return err
			}
			if files, err = r.choose(ctx, tx, step, width); err != nil {
				return err
			}
			if r.newVersions {
				_, tickets, err = r.packer.reversion(ctx, tx, files)
			} else {
				tickets, err = r.packer.repack(ctx, tx, files)
			}
			return err
		})
		if err != nil {
			return total, err
		}
		total += int64(len(files))
		r.dispatch(tickets)
	}
	return total, nil
}

func (r *requeue) choose(ctx context.Context, tx pgx.Tx, starts []int64, width int) ([]weighedFile, error) {
	return collect(ctx, tx, pgx.RowToStructByPos[weighedFile], `
		SELECT f.id, f.size, f.work_ns
		FROM unnest($2::bigint[]) ids (first)
		CROSS JOIN LATERAL (SELECT * FROM _puzzleq.file WHERE id >= ids.first AND id < ids.first + $3 OFFSET 0) f
		LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id
		LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
		WHERE f.batch_id = $1 AND f.is_current AND `+r.files+` ORDER BY f.id`, r.packer.batch, starts, width)
}

// repack queues failed and cancelled files again as the same version.
func (p *packer) repack(ctx context.Context, tx pgx.Tx, files []weighedFile) (tickets []Ticket, err error) {
	err = amend(ctx, tx, fileIDs(files), func() error {
		for group := range packGroups(files) {
			ticket, err := p.insert(ctx, tx, group[0], group[len(group)-1], len(group))
			if err != nil {
				return err
			}
			tickets = append(tickets, ticket)
			_, err = tx.Exec(ctx, `
				WITH failure AS (DELETE FROM _puzzleq.outcome WHERE file_id = ANY ($1))
				UPDATE _puzzleq.file SET pack_id = $2 WHERE id = ANY ($1)`, group, ticket.Pack)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return tickets, err
}
