package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) exportCommand() *cobra.Command {
	var choice fileChoice
	var options export.Options
	var force bool
	var to export.Destination
	cmd := &cobra.Command{
		Use:   "export BATCH DEST",
		Short: "Write a batch's inputs with the right answers to a folder or an archive",
		Long: `Write a batch's inputs, byte for byte, each with the right answer in the place of
its expected one. DEST is a new or empty folder, a .zip, .tar, .tar.gz or
.tar.zst, or - for a tar on standard output. Other files of the source, such as
statements, were not stored and are not exported.

--force corrects a folder in place. If you have edited an input there since the
last run, it writes nothing, so that your edit is not lost.

A file that is not solved is left out and named, and the exit status is 1.

` + momentHelp,
		Example: `  puzzleq export examples corrected
  puzzleq export examples corrected.zip --clean
  puzzleq export examples examples --force --dry-run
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
			a.outlastReader()
			to, err = a.destination(args[1], force, options.DryRun)
			return err
		},
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			batch, err := a.findBatch(ctx, db, args[0], toWrite)
			if err != nil {
				return err
			}
			if options.Filter, err = a.chooseFiles(ctx, db, batch, choice); err != nil {
				return err
			}
			defer a.warnIfPruned(ctx, db, options.Filter)
			e := &exporting{app: a, batch: batch, options: options, to: to, dest: args[1]}
			return e.run(ctx, db)
		}),
	}
	choice.addFlags(cmd)
	cmd.Flag("strict").Usage = "fail if an input, as written, departs from the contest's format"
	cmd.Flags().BoolVar(&options.Clean, "clean", false, "write each input in the contest's exact format")
	cmd.Flags().BoolVar(&force, "force", false, "replace an archive, or the batch's tests in a folder")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "list the files that would be created or replaced, and write nothing")
	return cmd
}

func (a *app) destination(path string, force, dryRun bool) (export.Destination, error) {
	switch {
	case path != "-":
		return export.ToPath(path, force)
	case isTerminal(a.stdout) && !dryRun:
		return export.Destination{}, errors.New("a tar cannot be shown on a terminal; redirect it, or name a folder or an archive")
	}
	return export.ToStream(a.stdout), nil
}
