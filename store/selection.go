package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A selection leaves one version of each path of a batch at most.
type selection struct {
	condition string // on f, a row of file or of file_state
	// current says that all are current versions as they are now, which the counts and the index of problems describe.
	current bool
	asOf    time.Time // zero for now
}

var currentVersions = selection{condition: `f.is_current`, current: true}

func (f *Filter) selection(batch int32) selection {
	s := currentVersions
	if !f.AsOf.IsZero() || f.Run != 0 {
		s = selection{condition: `true`, asOf: f.AsOf}
	}
	if f.Run != 0 {
		s.condition = fmt.Sprintf(`(f.run_id = %d OR f.pack_id IN %s)`, f.Run, packsOfRun(batch, f.Run))
	}
	if f.changedBy.run != 0 {
		s = selection{condition: f.changedBy.condition(batch, `true`)}
	}
	if f.Scope != 0 {
		s.condition += ` AND (f.pack_id IN (` + packsInScope(batch, f.Scope) + `)) IS TRUE` // which keeps it one hashed set
	}
	return s
}

// rows names the relation that has the selection's rows, given the argument as_of.
func (s selection) rows() string {
	if s.asOf.IsZero() {
		return `_puzzleq.file_state`
	}
	return `_puzzleq.file_state_at(@as_of)`
}

// onFile is the selection as a condition on f, a row of file, given the argument as_of.
func (s selection) onFile() string {
	if s.asOf.IsZero() {
		return s.condition
	}
	return s.condition + ` AND f.enqueued_at <= @as_of AND (f.is_current OR coalesce(f.superseded_at, f.removed_at) > @as_of)`
}

// checkWhole fails if versions of the selection's time have been pruned.
func (s selection) checkWhole(ctx context.Context, tx pgx.Tx, batch Batch) error {
	if s.asOf.IsZero() {
		return nil
	}
	horizons, err := postgres.Collect(ctx, tx, pgx.RowTo[time.Time], `
		SELECT pruned_before FROM _puzzleq.batch WHERE id = $1 AND created_at <= $2 AND pruned_before > $2`, batch.id, s.asOf)
	if err != nil || len(horizons) == 0 {
		return err
	}
	return postgres.Plain(ErrPruned, "the history of batch %q before %s was pruned; ask about a later time",
		batch.Name, horizons[0].Format(time.RFC3339Nano))
}
