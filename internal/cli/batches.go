package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/store"
)

// maxNamesShown keeps the hint after a wrong batch name to one line.
const maxNamesShown = 8

// A use says what a command does with the batch that it is given.
type use bool

const (
	toRead  use = false
	toWrite use = true // into the batch, or into files
)

// findBatch takes the name of a batch, or the path of its source. A name comes first. If the same word is
// also the path of another batch's source, the user may mean either, so a command that writes is refused.
func (a *app) findBatch(ctx context.Context, db *store.Store, word string, use use) (store.Batch, error) {
	batch, err := db.Batch(ctx, word)
	isName := err == nil
	if _, notHere := os.Lstat(word); isName && notHere != nil || !isName && !errors.Is(err, store.ErrNotFound) {
		return batch, err
	}
	names, sourceErr := batchesOfSource(ctx, db, word)
	switch {
	case sourceErr != nil:
		return batch, sourceErr
	case isName && (len(names) == 0 || slices.Contains(names, word)):
		return batch, nil
	case isName:
		return batch, a.tellApart(batch, names, use)
	case len(names) == 1:
		return db.Batch(ctx, names[0])
	case len(names) > 1:
		return batch, hintedError{usagef("%s is the source of %d batches", quote(word), len(names)), "Name one of them: " + someNames(names)}
	}
	switch names := batchNames(ctx, db); {
	case len(names) == 0:
		return batch, hintedError{err, "There are no batches yet. Make one with: puzzleq run SOURCE"}
	case len(names) > maxNamesShown:
		return batch, hintedError{err, "List the batches with: puzzleq status"}
	default:
		return batch, hintedError{err, "The batches are: " + someNames(names)}
	}
}

// nameToFill is findBatch for --name. That may name a new batch, so only a word with a slash counts as a path.
func (a *app) nameToFill(ctx context.Context, db *store.Store, word string) (string, error) {
	if _, notHere := os.Lstat(word); notHere != nil {
		return word, nil
	}
	if _, err := db.Batch(ctx, word); errors.Is(err, store.ErrNotFound) && !strings.Contains(word, "/") {
		return word, nil
	}
	batch, err := a.findBatch(ctx, db, word, toWrite)
	if errors.Is(err, store.ErrNotFound) {
		return word, nil
	}
	return batch.Name, err
}

// batchesOfSource goes by the path as it is written and as its links resolve. The source need not exist any more.
func batchesOfSource(ctx context.Context, db *store.Store, path string) ([]string, error) {
	absolute, err := filepath.Abs(path)
	if path == "" || err != nil {
		return nil, nil //nolint:nilerr // without a working folder, a relative path names no source
	}
	names, err := db.BatchesOf(ctx, absolute)
	if resolved, linkErr := filepath.EvalSymlinks(absolute); len(names) == 0 && err == nil && linkErr == nil && resolved != absolute {
		return db.BatchesOf(ctx, resolved)
	}
	return names, err
}

// tellApart warns or refuses when a batch's name is also the path of other batches' source.
func (a *app) tellApart(batch store.Batch, others []string, use use) error {
	name := quote(batch.Name)
	clash := fmt.Sprintf("%s in this folder was stored as the batch %s, and the batch %s came from elsewhere", name, someNames(others), name)
	if use == toRead {
		a.stderr.say("Showing the batch %s. Note that %s.", name, clash)
		return nil
	}
	way := "run the command in another folder"
	if filepath.IsAbs(batch.Source) {
		way = "give its source, " + quote(label.Unescape(batch.Source, nil))
	}
	return hintedError{usagef("nothing was done: %s", clash), fmt.Sprintf("For the one here, name %s. For the batch %s, %s.", quote(others[0]), name, way)}
}

func someNames(names []string) string {
	if len(names) > maxNamesShown {
		names = append(names[:maxNamesShown:maxNamesShown], "...")
	}
	return strings.Join(names, ", ")
}

// batchNames returns nothing after an error, since it only serves hints.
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
		if len(args) < positions {
			if db, err := a.servers.OpenRunningStore(ctx); err == nil {
				defer db.Close()
				names = batchNames(ctx, db)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
