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

func (a *app) pauseCommand() *cobra.Command {
	var format table.Format
	var caller store.Caller
	cmd := &cobra.Command{
		Use:   "pause BATCH",
		Short: "Hold a batch back until it is resumed",
		Long: `Keep workers from starting on a batch's files, also on those that are added later.
Files that are being solved are finished, and other batches go on.`,
		Example:           `  puzzleq pause examples --note "the disk is nearly full"`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeBatches(1),
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			batch, err := a.steer(ctx, db, args[0], format, func(name string) error { return enqueue.Pause(ctx, db, name, caller) })
			if err == nil {
				a.stderr.say("To go on: puzzleq resume %s", quote(batch.Name))
			}
			return err
		}),
	}
	noteFlag(cmd, &caller)
	formatFlag(cmd, &format)
	return cmd
}

func (a *app) resumeCommand() *cobra.Command {
	var format table.Format
	var options enqueue.ResumeOptions
	cmd := &cobra.Command{
		Use:   "resume BATCH",
		Short: "Let a paused batch go on, or change a batch's priority",
		Long: `Let workers take a paused batch's files again. --priority changes the batch's
priority, whether it was paused or not. To queue cancelled files again, use retry.`,
		Example: `  puzzleq resume examples
  puzzleq resume examples --priority high`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeBatches(1),
		PreRunE:           func(*cobra.Command, []string) error { return a.servers.CheckRedis() },
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			options.RedisURL, options.Logger = a.servers.RunningRedis(), a.logger(logFlags{})
			batch, err := a.steer(ctx, db, args[0], format, func(name string) error { return enqueue.Resume(ctx, db, name, options) })
			if err == nil && batch.Cancelled > 0 {
				a.stderr.say("It has %s too. To queue them again: puzzleq retry %s", count(batch.Cancelled, "cancelled file"), quote(batch.Name))
			}
			if err == nil {
				a.explainIfWaiting(ctx, db, batch)
			}
			return err
		}),
	}
	priorityFlag(cmd, &options.Priority)
	noteFlag(cmd, &options.Caller)
	formatFlag(cmd, &format)
	return cmd
}

// steer applies a change to a batch, and writes how the batch stands then.
func (a *app) steer(ctx context.Context, db *store.Store, word string, format table.Format, change func(name string) error) (store.Batch, error) {
	before, err := a.findBatch(ctx, db, word, toWrite)
	if err != nil {
		return before, err
	}
	if err := change(before.Name); err != nil {
		return before, err
	}
	b, err := db.Batch(ctx, before.Name)
	if err != nil {
		return b, err
	}
	if format != table.Table {
		return b, record.WriteOne(a.stdout, format, record.Steered(b))
	}
	var p page
	counts := fmt.Sprintf("%s queued and %d running, at %s priority", count(b.Queued, "file"), b.Running, b.Priority)
	switch {
	case b.Paused:
		p.line("Paused %s: %s.", b.Name, counts)
	case before.Paused:
		p.line("Resumed %s: %s.", b.Name, counts)
	case before.Priority != b.Priority:
		p.line("Changed the priority of %s: %s.", b.Name, counts)
	default:
		p.line("%s was not paused: %s.", b.Name, counts)
	}
	return b, p.writeTo(a.stdout)
}
