package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// zipGCPercent suits a heap that is mostly a zip's directory, which only grows.
const zipGCPercent = 15

func (a *app) exportCommand() *cobra.Command {
	var choice fileChoice
	var clean, force bool
	var to export.Destination
	cmd := &cobra.Command{
		Use:   "export BATCH DEST",
		Short: "Write a batch's inputs with the computed answers, as a folder or an archive",
		Long: `Write a batch's inputs, byte for byte, each with the computed answer where its
expected one was. DEST is a new or empty folder, a .zip, .tar, .tar.gz or
.tar.zst, or - for a tar on standard output.

Files without an answer are left out and named, and the exit status is 1. With
--strict it is also 1 if an input, as written, departs from the contest's format.

` + timeHelp,
		Example: `  puzzleq export examples corrected
  puzzleq export examples corrected.zip --clean
  puzzleq export examples - --verdict mismatch | tar -t
  puzzleq export examples march.tar.zst --as-of 2026-03-01`,
		Args: arguments(2, 2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return a.completeBatches(1)(cmd, args, prefix)
		},
		PreRunE: func(_ *cobra.Command, args []string) (err error) {
			to, err = a.destination(args[1], force)
			return err
		},
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			batch, err := findBatch(ctx, db, args[0])
			if err != nil {
				return err
			}
			filter, err := a.chooseFiles(ctx, db, batch.Name, choice)
			if err != nil {
				return err
			}
			if to.IsZip() && os.Getenv("GOGC") == "" {
				debug.SetGCPercent(zipGCPercent)
			}
			e := &exporting{app: a, batch: batch, options: export.Options{Filter: filter, Clean: clean}}
			if err := e.run(ctx, db, to); err != nil {
				return problemsIf(e.leftOut > 0 && closedPipe(err), err)
			}
			return problemsIf(e.report(args[1]), nil)
		}),
	}
	choice.addFlags(cmd)
	cmd.Flags().BoolVar(&clean, "clean", false, "write each input in the contest's exact format")
	cmd.Flags().BoolVar(&force, "force", false, "replace an archive, or in a folder the files that have the same paths")
	return cmd
}

func (a *app) destination(path string, force bool) (export.Destination, error) {
	switch {
	case path != "-":
		return export.ToPath(path, force)
	case isTerminal(a.stdout):
		return export.Destination{}, errors.New("a tar is not for a terminal; redirect it, or name a folder or an archive")
	}
	return export.ToStream(a.stdout), nil
}

// An exporting follows one export, and tells the user what needs telling.
type exporting struct {
	*app
	batch   store.Batch
	options export.Options

	chosen, done                                          atomic.Int64
	leftOut, corrected, added, cleaned, deviating, byRule int64
	unexamined                                            bool
}

func (e *exporting) run(ctx context.Context, db *store.Store, to export.Destination) error {
	defer e.animate(ctx, func(context.Context) (progress, error) {
		done, chosen := e.done.Load(), e.chosen.Load()
		if chosen == 0 {
			return progress{text: "reading names"}, nil
		}
		return progress{done, chosen, countText(done, chosen)}, nil
	})()
	e.options.Counted, e.options.Done = e.chosen.Store, e.note
	return export.Run(ctx, db, to, e.options)
}

func (e *exporting) note(entry export.Entry) {
	e.done.Add(1)
	file := entry.File
	if entry.LeftOut != nil {
		e.leftOut++
		e.stderr.say("Left out %s: %s", file.Path, whyLeftOut(entry))
		return
	}
	if entry.Renamed {
		e.stderr.say("%s: written as %s, since its path or its answer's was taken", file.Path, entry.Input)
	}
	if entry.TooLarge {
		e.stderr.say("%s: written as it was, since %v", file.Path, solver.ErrCleanTooLarge)
	}
	if len(entry.Deviations) > 0 {
		if e.deviating++; e.options.Clean || e.options.Filter.Strict {
			e.sayDeviations(entry.Input, entry.Deviations)
		}
	}
	e.unexamined = e.unexamined || file.Unexamined && (!e.options.Clean || entry.TooLarge)
	countIf(&e.corrected, file.Verdict == store.Mismatch)
	countIf(&e.added, file.Verdict == store.Unchecked)
	countIf(&e.cleaned, entry.Cleaned)
	countIf(&e.byRule, entry.ByRule)
}

func countIf(n *int64, condition bool) {
	if condition {
		*n++
	}
}

func whyLeftOut(entry export.Entry) string {
	file := entry.File
	switch {
	case !errors.Is(entry.LeftOut, export.ErrNoAnswer):
		return entry.LeftOut.Error()
	case file.Error == "":
		return cmp.Or(string(file.State), entry.LeftOut.Error())
	}
	return fmt.Sprintf("%s: %s", file.State, strings.TrimLeft(strings.TrimPrefix(file.Error, file.Path+":"), " "))
}

// report sums up, and says whether the data has problems.
func (e *exporting) report(dest string) (problems bool) {
	filter := e.options.Filter
	if e.done.Load() == 0 {
		e.stderr.say("No files match.")
	}
	if dest == "-" {
		dest = "standard output"
	}
	e.stderr.say("Wrote %s with answers to %s%s.", count(e.done.Load()-e.leftOut, "input"), dest, e.changes())
	if e.leftOut > 0 {
		e.stderr.say("Left out %s.", count(e.leftOut, "file"))
	}
	switch {
	case e.deviating > 0 && e.options.Clean:
		e.stderr.say("%s could not be brought to the contest's format without changing a puzzle.", count(e.deviating, "input"))
	case e.deviating > 0:
		e.stderr.say("Kept the deviations from the contest's format in %s; --clean mends them.", count(e.deviating, "input"))
	}
	if e.unexamined && filter.Strict {
		e.suggestExamining(e.batch.Name)
	}
	if e.byRule > 0 {
		e.stderr.say("To pair %s again, run the export with the same --answers as its source.", count(e.byRule, "answer"))
	}
	// A filter asks only about files that were read.
	lacking := filter.AsOf.IsZero() && e.sayUnread() && filter == store.Filter{Batch: filter.Batch, Strict: filter.Strict}
	return e.leftOut > 0 || lacking || filter.Strict && (e.deviating > 0 || e.unexamined)
}

// changes lists how the export differs from its source.
func (e *exporting) changes() string {
	var parts []string
	if e.corrected > 0 {
		parts = append(parts, count(e.corrected, "answer")+" corrected")
	}
	if e.added > 0 {
		parts = append(parts, count(e.added, "answer")+" added")
	}
	if e.cleaned > 0 {
		parts = append(parts, count(e.cleaned, "input")+" cleaned")
	}
	if len(parts) == 0 {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}

// sayUnread reports whether the source has files that the batch, and so the export, lacks.
func (e *exporting) sayUnread() bool {
	if e.batch.Unreadable > 0 {
		e.sayUnreadable(e.batch)
	}
	partial := e.batch.State == store.Enqueueing || e.batch.State == store.Interrupted
	if partial {
		e.stderr.say("The source has not been read to its end. See: puzzleq status %s", quote(e.batch.Name))
	}
	return partial || e.batch.Unreadable > 0
}
