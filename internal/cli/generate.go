package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/solver"
)

// seriesFlags adds the flags that generate and check share. The default seed is a new one, short enough to type.
func seriesFlags(cmd *cobra.Command, s *solver.Series) {
	*s = solver.NewSeries("", s.Files, rand.Uint64N(1_000_000))
	cmd.Flags().Var(&parsedFlag{"int", "", func(text string) (err error) {
		if s.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("give a whole number from 0")
		}
		return nil
	}}, "seed", "the same seed and flags give the same files (default: a new one, which is printed)")
	rangeFlag(cmd, &s.Cases, "cases", "cases in a generated file, as N or MIN-MAX")
	rangeFlag(cmd, &s.Side, "side", "width and height of a generated grid, as N or MIN-MAX")
}

func (a *app) generateCommand() *cobra.Command {
	series := solver.Series{Files: 100}
	var force bool
	var to export.Destination
	cmd := &cobra.Command{
		Use:   "generate DEST",
		Short: "Generate tests: inputs with their answers",
		Long: `Write generated inputs with their answers, small ones first. They have the shapes
that break solutions, such as thin, full and nearly empty grids, and long paths.

DEST is a new or empty folder, a .zip, .tar, .tar.gz or .tar.zst, or - for a tar
on standard output.`,
		Example: `  puzzleq generate --kind game --files 1000 --seed 7 tests
  puzzleq generate --kind maze --files 10 --cases 100 --side 75 large.zip
  puzzleq generate --files 100000 --side 1-20 - | puzzleq run - --name trial`,
		Args: arguments(1, 1),
		PreRunE: func(_ *cobra.Command, args []string) (err error) {
			if err := series.Validate(); err != nil {
				return err
			}
			to, err = a.destination(args[0], force, false)
			return err
		},
		RunE: a.action(func(ctx context.Context, args []string) error { return a.generate(ctx, series, to, args[0]) }),
	}
	seriesFlags(cmd, &series)
	choiceFlag(cmd, &series.Kind, "kind", "the puzzle (default: each in turn)", solver.Kinds()...)
	positiveFlag(cmd, &series.Files, "files", "how many inputs to write")
	cmd.Flags().BoolVar(&force, "force", false, "replace an archive, or add to a folder; no file in a folder is replaced")
	return cmd
}

func (a *app) generate(ctx context.Context, series solver.Series, to export.Destination, dest string) error {
	var done atomic.Int64
	total := int64(series.Files)
	stop := a.animate(ctx, func(context.Context) (progress, error) {
		return progress{done.Load(), total, countText(done.Load(), total)}, nil
	})
	// An error from the solver must stop the writing too, or the destination would look complete.
	writing, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err := export.WriteFiles(writing, to, func(yield func(string, []byte) bool) {
		for i := range series.Files {
			kind, input := series.File(i)
			var answer bytes.Buffer
			result, err := solver.Solve(ctx, input, solver.Options{Kind: kind})
			if err != nil {
				fail(err)
			} else {
				_ = result.WriteJudge(&answer) // a buffer takes every write
			}
			if stem := check.Stem(series, kind, i); !yield(stem+".in", input) || !yield(stem+".ans", answer.Bytes()) {
				return
			}
			done.Store(int64(i + 1))
		}
	})
	if stop(); err != nil && to.InPlace() && !errors.Is(err, export.ErrExists) {
		return hintedError{err, quote(dest) + fmt.Sprint(" may have some of the files. To finish, run the same command with --force --seed ", series.Seed)}
	} else if err != nil {
		return err
	}
	if dest == "-" {
		dest = "standard output"
	}
	a.stderr.say("Wrote %s with answers to %s. The same command with --seed %d repeats them.", count(total, "input"), dest, series.Seed)
	return nil
}
