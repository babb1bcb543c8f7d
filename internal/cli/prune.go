package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

type pruneFlags struct {
	names                        []string
	olderThan, versionsOlderThan time.Duration
	dryRun, yes                  bool
	format                       table.Format
}

func (a *app) pruneCommand() *cobra.Command {
	var flags pruneFlags
	cmd := &cobra.Command{
		Use:        "prune",
		SuggestFor: []string{"del", "delete", "remove", "rm"},
		Short:      "Delete a batch, or only old versions of its files",
		Long: `Delete batches with their files, answers and history. Your own folders and archives
are not touched. prune lists the batches and asks first, unless you give --yes.

With --versions-older-than, the batches and their current files are kept. Only the
versions that were replaced or removed longer ago than that are deleted.`,
		Example: `  puzzleq prune --batch examples
  puzzleq prune --older-than 90d --dry-run
  puzzleq prune --versions-older-than 90d --yes`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("prune takes no argument; to delete that batch, use: puzzleq prune --batch %s", quote(args[0]))
			}
			return nil
		},
		RunE: a.withStore(func(ctx context.Context, db *store.Store, _ []string) error {
			if flags.versionsOlderThan > 0 {
				return a.pruneVersions(ctx, db, flags)
			}
			return a.prune(ctx, db, flags)
		}),
	}
	cmd.Flags().StringArrayVar(&flags.names, "batch", nil, "delete this `BATCH`, or only its old versions; may be repeated")
	durationFlag(cmd, &flags.olderThan, "older-than", "", "delete finished batches that have been idle this long, such as 90d")
	durationFlag(cmd, &flags.versionsOlderThan, "versions-older-than", "", "delete only versions that were replaced or removed this long ago")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "list the batches, and delete nothing")
	cmd.Flags().BoolVarP(&flags.yes, "yes", "y", false, "do not ask")
	formatFlag(cmd, &flags.format)
	cmd.MarkFlagsOneRequired("batch", "older-than", "versions-older-than")
	cmd.MarkFlagsMutuallyExclusive("older-than", "versions-older-than")
	_ = cmd.RegisterFlagCompletionFunc("batch", a.completeBatches(1)) // it fails only for an unknown flag
	return cmd
}

func (a *app) prune(ctx context.Context, db *store.Store, flags pruneFlags) error {
	batches, err := a.choosePrunable(ctx, db, flags)
	if errors.Is(err, store.ErrNotFound) && !flags.dryRun {
		// An interrupted prune has already taken its batch's name away, so finish any such prune before reporting the error.
		return cmp.Or(db.Prune(ctx, nil), err)
	}
	if err != nil {
		return err
	}
	if len(batches) == 0 {
		a.stderr.say("No batch matches.")
	}
	what := count(int64(len(batches)), "batch")
	agreed, err := agreeToDelete(ctx, a, flags, what, batches, record.Pruned)
	if err != nil || !agreed {
		return err
	}
	// With no batches, this still finishes an interrupted prune.
	switch err := db.Prune(ctx, batches); {
	case errors.Is(err, store.ErrBusy) && len(batches) > 1:
		return hintedError{err, "Any other batch in the list was deleted."}
	case err != nil && ctx.Err() != nil:
		return hintedError{err, "No batch is left half deleted. The next prune frees the space of those that were deleted."}
	case err != nil:
		return err
	}
	if len(batches) > 0 {
		a.stderr.say("Deleted %s.", what)
	}
	return nil
}

// agreeToDelete lists what would go, and reports whether to go on.
func agreeToDelete[T any](ctx context.Context, a *app, flags pruneFlags, what string, items []T, fields func(T) []record.Field) (bool, error) {
	if len(items) > 0 || flags.format != table.Table {
		if err := record.WriteAll(a.stdout, flags.format, items, fields); err != nil && !closedPipe(err) {
			return false, err
		}
	}
	switch {
	case flags.dryRun:
		a.stderr.say("A dry run: %s would be deleted.", what)
		return false, nil
	case len(items) == 0 || flags.yes:
		return true, nil
	}
	return a.confirm(ctx, "Delete "+what+" for good?")
}

func (a *app) choosePrunable(ctx context.Context, db *store.Store, flags pruneFlags) ([]store.Batch, error) {
	for i, word := range flags.names {
		batch, err := a.findBatch(ctx, db, word, toWrite)
		if err != nil {
			return nil, err
		}
		flags.names[i] = batch.Name
	}
	batches, err := db.Batches(ctx)
	return slices.DeleteFunc(batches, func(b store.Batch) bool {
		return len(flags.names) > 0 && !slices.Contains(flags.names, b.Name) ||
			flags.olderThan > 0 && (b.Busy() || time.Since(b.ActiveAt) < flags.olderThan)
	}), err
}

func (a *app) confirm(ctx context.Context, question string) (bool, error) {
	if !isTerminal(a.stdin) {
		return false, usagef("nothing was deleted: there is no terminal to ask on, so give --yes")
	}
	fmt.Fprint(a.stderr, question+" [y/N] ")
	line, _ := source.Await(ctx, func() ([]byte, error) { return bufio.NewReader(a.stdin).ReadBytes('\n') })
	answer := strings.ToLower(strings.TrimSpace(string(line)))
	agreed := answer == "y" || answer == "yes"
	if !agreed && ctx.Err() == nil {
		a.stderr.say("Nothing was deleted.")
	}
	return agreed, ctx.Err()
}
