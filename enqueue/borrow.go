package enqueue

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// borrow copies stored bytes into the list. An upload may hold only an input or only an expected answer, and the
// other half of the test then comes from the batch.
func (a *applier) borrow(ctx context.Context) error {
	if len(a.loans) == 0 {
		return nil
	}
	inputs, answers := map[string]*naming.Entry{}, map[string]*naming.Entry{}
	for e := range a.needed {
		if loan, found := a.loans[e]; found && loan.Expected {
			answers[loan.Path] = e
		} else if found {
			inputs[loan.Path] = e
		}
	}
	return a.db.Read(ctx, "read stored files", func(tx pgx.Tx) error {
		for span, entries := range map[string]map[string]*naming.Entry{blob.InputSpan: inputs, blob.ExpectedSpan: answers} {
			files, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[storedFile], `
				SELECT f.path, `+span+` FROM _puzzleq.file f WHERE batch_id = $1 AND path = ANY ($2) AND is_current ORDER BY id`,
				a.batch, slices.Collect(maps.Keys(entries)))
			if err != nil {
				return err
			}
			err = eachStored(ctx, tx, files, func(path string, data []byte) error {
				if data == nil {
					return postgres.Plain(store.ErrNotFound, "the stored bytes of %s are damaged; send the input together with its expected answer", entries[path].Path)
				}
				return a.list.Lend(entries[path], data)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}
