package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) cancelCommand() *cobra.Command {
	var format table.Format
	var options enqueue.CancelOptions
	cmd := &cobra.Command{
		Use:   "cancel BATCH [PATH...]",
		Short: "Cancel the unfinished files of a batch",
		Long: `Cancel a batch's queued and running files, and stop an enqueue that is still adding
to it. With paths, cancel only those files. The answers so far are kept.`,
		Example: `  puzzleq cancel examples
  puzzleq cancel examples maze/kaleidoscope.in`,
		Args:              arguments(1, -1),
		ValidArgsFunction: a.completeBatches(1),
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			batch, err := a.findBatch(ctx, db, args[0], toWrite)
			if err != nil {
				return err
			}
			options.Paths = args[1:]
			_, files, err := enqueue.Cancel(ctx, db, batch.Name, options)
			if err != nil {
				return err
			}
			if format != table.Table {
				return record.WriteOne(a.stdout, format, record.Cancelled(batch.Name, files))
			}
			_, err = fmt.Fprintf(a.stdout, "Cancelled %s of %s.\n", count(files, "file"), table.Safe(batch.Name))
			if files > 0 {
				a.stderr.say("To queue them again: puzzleq retry %s", quoteAll(args))
			}
			return err
		}),
	}
	noteFlag(cmd, &options.Caller)
	formatFlag(cmd, &format)
	return cmd
}
