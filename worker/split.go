package worker

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// retryAt is SQL for the time at which pack p may run after one more failed attempt. The delay starts at half a second
// and doubles up to a minute, with a jitter of a quarter either way.
const retryAt = `now() + least(0.5 * 2 ^ least(p.attempts_used, 10), 60) * (0.75 + random() / 2) * interval '1 second'`

// A splitReason is why files leave a pack without an outcome.
type splitReason int

const (
	notAttempted  splitReason = iota // the files move to a new pack that runs at once
	failedAttempt                    // the new pack waits, and has one attempt less
	suspect                          // each file gets a new pack that runs alone
)

// split moves files from a pack that the caller has locked to new packs, and returns the tasks of those. files must be
// sorted by id. The new packs go to the express queue, since their files have already waited once.
func split(ctx context.Context, tx pgx.Tx, parent uuid.UUID, why splitReason, files []int64) ([]pack.Task, error) {
	if len(files) == 0 {
		return nil, nil
	}
	size := len(files)
	if why == suspect {
		size = 1
	}
	var children, packOfFile [][16]byte
	var firsts, lasts []int64
	for members := range slices.Chunk(files, size) {
		child := [16]byte(uuid.New())
		children, firsts, lasts = append(children, child), append(firsts, members[0]), append(lasts, members[size-1])
		for range members {
			packOfFile = append(packOfFile, child)
		}
	}
	tasks, err := pack.Tasks(ctx, tx, `
		INSERT INTO _puzzleq.pack AS p (id, first_file, last_file, batch_id, priority, express, timeout_ns, max_attempts,
		                                attempts_used, not_before, losses, alone, run_id)
		SELECT child.*, p.batch_id, p.priority, true, p.timeout_ns, p.max_attempts,
		       p.attempts_used + $5::boolean::integer, CASE WHEN $5 THEN `+retryAt+` ELSE now() END,
		       p.losses + $6::boolean::integer, p.alone OR $6, p.run_id
		FROM _puzzleq.pack p, unnest($2::uuid[], $3::bigint[], $4::bigint[]) child WHERE p.id = $1
		RETURNING `+pack.TaskColumns, parent, children, firsts, lasts, why == failedAttempt, why == suspect)
	if err != nil {
		return nil, err
	}
	return tasks, pack.Move(ctx, tx, files, packOfFile)
}
