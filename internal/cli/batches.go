package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/store"
)

// maxNamesShown keeps the hint after a wrong batch name to one line.
const maxNamesShown = 8

// findBatch names the batches that exist if this one does not.
func findBatch(ctx context.Context, db *store.Store, name string) (store.Batch, error) {
	batch, err := db.Batch(ctx, name)
	if !errors.Is(err, store.ErrNotFound) {
		return batch, err
	}
	switch names := batchNames(ctx, db); {
	case len(names) == 0:
		return batch, hintedError{err, "There are no batches yet. Make one with: puzzleq run SOURCE"}
	case len(names) > maxNamesShown:
		return batch, hintedError{err, "List the batches with: puzzleq status"}
	default:
		return batch, hintedError{err, "The batches are: " + strings.Join(names, ", ")}
	}
}

// batchNames is for hints, which can do without.
func batchNames(ctx context.Context, db *store.Store) []string {
	batches, _ := db.Batches(ctx)
	names := make([]string, len(batches))
	for i, batch := range batches {
		names[i] = batch.Name
	}
	return names
}

// completeBatches completes the first arguments with batch names. It starts no server.
func (a *app) completeBatches(positions int) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Second)
		defer cancel()
		var names []string
		if url := runningURL(a.namedDatabase(), privatePostgres); url != "" && len(args) < positions {
			if db, err := store.Open(ctx, url); err == nil {
				defer db.Close()
				names = batchNames(ctx, db)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
