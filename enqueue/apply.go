package enqueue

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/store"
)

// An applier writes one plan to the batch. Each of its transactions leaves the batch consistent, so after a crash the
// next run simply plans what is left.
type applier struct {
	*lease
	plan.Changes
	list *source.List
	// loans has the entries whose bytes must come from the stored batch, because the list does not have them.
	loans    map[*naming.Entry]plan.Loan
	settings settings
}

// apply writes the plan. It stores new versions early, so that workers can start, and removes files last. With
// dropIdle, a run that changes nothing is not recorded.
func (a *applier) apply(ctx context.Context, dropIdle bool) error {
	if err := a.list.Fetch(ctx, a.needed); err != nil {
		return err
	}
	steps := []func(context.Context) error{a.borrow, a.remember, a.storeVersions, a.mend, a.resume, a.relabel, a.listDifferences, a.storeSkips, a.remove}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := a.end(ctx, dropIdle && a.Idle); err != nil || !dropIdle || !a.Idle {
		return err
	}
	a.id = 0
	return nil
}

// inSteps writes items in several transactions, at most [pack.MaxFiles] in each, to keep the transactions short.
func inSteps[T any](ctx context.Context, l *lease, step string, items []T, write func(pgx.Tx, []T) error) error {
	for some := range slices.Chunk(items, pack.MaxFiles) {
		if err := l.write(ctx, step, func(tx pgx.Tx) error { return write(tx, some) }); err != nil {
			return err
		}
	}
	return nil
}

// resume queues again the files that were cancelled, or that failed because of damaged bytes which mend has replaced.
func (a *applier) resume(ctx context.Context) error {
	if len(a.Requeues) == 0 {
		return nil
	}
	r := requeue{still: `(p.state = 'cancelled' OR o.cause = 'damaged')`}
	err := a.db.Read(ctx, "find the files", func(tx pgx.Tx) (err error) {
		r.ids, err = currentIDs(ctx, tx, a.batch, a.name, a.Requeues)
		return err
	})
	if err == nil {
		_, err = a.requeue(ctx, r)
	}
	return err
}

// relabel updates the details of files that can change without a new version, such as the mark "missing".
func (a *applier) relabel(ctx context.Context) error {
	return inSteps(ctx, a.lease, "mark files", a.Labels, func(tx pgx.Tx, labels []plan.Label) error {
		var paths, expected []string
		var others, missing []bool
		for _, l := range labels {
			paths, expected = append(paths, l.Path), append(expected, l.ExpectedPath)
			others, missing = append(others, l.OtherProblem), append(missing, l.Missing)
		}
		ids, err := currentIDs(ctx, tx, a.batch, a.name, paths)
		if err != nil {
			return err
		}
		return pack.ChangeInPlace(ctx, tx, ids, `
			UPDATE _puzzleq.file f SET expected_path = nullif(l.expected, ''), other_problem = l.other, missing = l.missing, changed_at = `+pack.EndPhase+`
			FROM unnest($1::bigint[], $2::text[], $3::boolean[], $4::boolean[]) l (id, expected, other, missing) WHERE f.id = l.id`,
			ids, expected, others, missing)
	})
}

// remove takes files out of the batch. Its history keeps them.
func (a *applier) remove(ctx context.Context) error {
	return inSteps(ctx, a.lease, "remove files", a.Removals, func(tx pgx.Tx, paths []string) error {
		found, err := latestOf(ctx, tx, a.batch, paths)
		if err != nil {
			return err
		}
		_, at, err := nextVersions(ctx, tx)
		if err != nil {
			return err
		}
		ids := currentAmong(found) // empty if this is a repeat and the earlier COMMIT took effect
		if err := retire(ctx, tx, ids, `removed_at`, at); err != nil {
			return err
		}
		return a.count(ctx, tx, effect{removed: len(ids)})
	})
}

func currentAmong(versions []latest) (ids []int64) {
	for _, version := range versions {
		if version.ID != 0 {
			ids = append(ids, version.ID)
		}
	}
	return ids
}

func (a *applier) storeSkips(ctx context.Context) error {
	err := inSteps(ctx, a.lease, "store skipped files", a.Skips, func(tx pgx.Tx, skips []naming.Skip) error {
		paths, reasons, unreadable, advice := columnsOf(skips)
		_, err := tx.Exec(ctx, `
			INSERT INTO _puzzleq.skip (batch_id, path, reason, unreadable, advice)
			SELECT $1, path, reason, unreadable, nullif(advice, '') FROM unnest($2::text[], $3::text[], $4::boolean[], $5::text[]) s (path, reason, unreadable, advice)
			ON CONFLICT (batch_id, path) DO UPDATE SET reason = excluded.reason, unreadable = excluded.unreadable, advice = excluded.advice`,
			a.batch, paths, reasons, unreadable, advice)
		return err
	})
	if err != nil {
		return err
	}
	return inSteps(ctx, a.lease, "forget skipped files", a.StaleSkips, func(tx pgx.Tx, paths []string) error {
		_, err := tx.Exec(ctx, `
			DELETE FROM _puzzleq.skip WHERE ctid = ANY (ARRAY(
			    SELECT (SELECT ctid FROM _puzzleq.skip WHERE batch_id = $1 AND path = old.path) FROM unnest($2::text[]) old (path)))`, a.batch, paths)
		return err
	})
}

func columnsOf(skips []naming.Skip) (paths, reasons []string, unreadable []bool, advice []string) {
	for _, skip := range skips {
		paths, reasons = append(paths, skip.Path), append(reasons, skip.Reason)
		unreadable, advice = append(unreadable, skip.Unreadable), append(advice, skip.Advice)
	}
	return paths, reasons, unreadable, advice
}

// end records that the whole plan is applied. Until then the batch shows as enqueueing, or as interrupted.
func (a *applier) end(ctx context.Context, dropRun bool) error {
	return a.write(ctx, "end the reading", func(tx pgx.Tx) error {
		var recorded int
		if err := tx.QueryRow(ctx, `SELECT coalesce(sum(added + changed), 0) FROM _puzzleq.run WHERE id = $1`, a.id).Scan(&recorded); err != nil {
			return err
		}
		if recorded < len(a.Versions) {
			return postgres.Plain(store.ErrUnavailable,
				"Postgres has lost %d of the files that it had stored, perhaps because a standby took over that was behind", len(a.Versions)-recorded)
		}
		var statements pgx.Batch
		statements.Queue(`
			UPDATE _puzzleq.batch SET sealed_scan = scan, first_sealed_scan = coalesce(first_sealed_scan, scan),
			       marked_at = CASE WHEN $2 OR marked_at IS NOT NULL THEN marked_at ELSE now() END
			WHERE id = $1`, a.batch, a.Partial)
		if dropRun {
			statements.Queue(`DELETE FROM _puzzleq.run WHERE id = $1`, a.id)
		} else {
			paths, reasons, _, _ := columnsOf(a.Unreadable)
			statements.Queue(`INSERT INTO _puzzleq.unreadable SELECT $1, $2, * FROM unnest($3::text[], $4::text[]) ON CONFLICT DO NOTHING`,
				a.batch, a.id, paths, reasons)
			statements.Queue(`UPDATE _puzzleq.run SET unchanged = $2, missing = $3, whole = $4, applied_at = clock_timestamp() WHERE id = $1`,
				a.id, a.Tally.Unchanged, a.Missing, !a.Partial)
		}
		return tx.SendBatch(ctx, &statements).Close()
	})
}
