package pack

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Due returns the tasks of a batch's first packs that can be claimed now, in the order in which Redis would deliver them.
func Due(ctx context.Context, db *postgres.DB, batch string, limit int) ([]Task, error) {
	return postgres.List[Task](ctx, db, "list the packs that are due", `
		SELECT `+taskColumns+` FROM _puzzleq.batch b JOIN _puzzleq.pack p ON p.batch_id = b.id
		WHERE b.name = $1 AND NOT b.paused AND p.state = 'open' AND p.not_before <= now() AND `+isUnclaimed+`
		ORDER BY p.express DESC, p.first_file LIMIT $2`, batch, limit)
}

// Void returns those of the tasks that can claim nothing any more. It reads only their Pack and Dispatch.
func Void(ctx context.Context, db *postgres.DB, tasks []Task) (void []Task, err error) {
	packs, dispatches := make([][16]byte, len(tasks)), make([]int, len(tasks))
	for i, task := range tasks {
		packs[i], dispatches[i] = task.Pack, task.Dispatch
	}
	err = db.Read(ctx, "find void tasks", func(tx pgx.Tx) error {
		var n int
		void = nil
		return postgres.Each(ctx, tx, []any{&n}, func() { void = append(void, tasks[n-1]) }, `
			SELECT n FROM unnest($1::uuid[], $2::integer[]) WITH ORDINALITY task (pack, dispatch, n)
			WHERE NOT EXISTS (SELECT FROM _puzzleq.pack WHERE id = task.pack AND dispatch = task.dispatch AND state = 'open')`, packs, dispatches)
	})
	return void, err
}
