package enqueue

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/store"
)

// splitPureMoves separates the files that have only moved to a new path from the run's own. They are outside the
// run's scope (see [store.Filter.Scope]). A file that was in the scope before it moved stays in it: an interrupted
// run stored it, so its problems have not been reported yet.
func (a *applier) splitPureMoves(ctx context.Context) (own, moved []plan.Version, err error) {
	if !slices.ContainsFunc(a.Versions, plan.Version.IsPureMove) {
		return a.Versions, nil, nil
	}
	inScope := map[string]bool{}
	for f, err := range (*store.Store)(a.db).Files(ctx, store.Filter{Batch: a.name, Scope: a.id}) {
		if err != nil {
			return nil, nil, err
		}
		inScope[f.Path] = true
	}
	for _, v := range a.Versions {
		if v.IsPureMove() && inScope[v.Move.From] {
			v.Move.Pure = false
		}
		if v.IsPureMove() {
			moved = append(moved, v)
		} else {
			own = append(own, v)
		}
	}
	return own, moved, nil
}
