package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

type showFlags struct {
	format          table.Format
	version         int
	input, expected bool
	draw            drawFlags
}

func (f *showFlags) check() error {
	err := f.draw.check(f.format)
	if f.input && f.expected || (f.input || f.expected) && (f.draw.on || f.format != table.Table) {
		return usagef("--input and --expected each print exact bytes, so give one of them alone, without --draw or --format")
	}
	return err
}

func (a *app) showCommand() *cobra.Command {
	var flags showFlags
	cmd := &cobra.Command{
		Use:   "show BATCH PATH",
		Short: "Show one file: answers, warnings, first difference and attempts",
		Long: `Show one stored file: its answers, warnings, first difference, attempts and
versions. For a mismatch, --draw starts at the first answer that differs.`,
		Example: `  puzzleq show examples maze/sample.in
  puzzleq show examples game/sample.in --draw --pair 1
  puzzleq show examples maze/sample.in --input > recovered.in`,
		Args:              arguments(2, 2),
		ValidArgsFunction: a.completeBatches(1),
		PreRunE:           func(*cobra.Command, []string) error { return flags.check() },
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			file, err := findFile(ctx, db, args[0], args[1], flags.version)
			if err != nil {
				return err
			}
			return a.show(ctx, db, file, flags)
		}),
	}
	formatFlag(cmd, &flags.format, judgeFormat, svgFormat)
	positiveFlag(cmd, &flags.version, "version", "show this version rather than the current one")
	cmd.Flags().BoolVar(&flags.input, "input", false, "print the file's exact bytes")
	cmd.Flags().BoolVar(&flags.expected, "expected", false, "print the exact bytes of its expected answer")
	flags.draw.add(cmd)
	return cmd
}

// findFile also takes a name as it is on disk, and suggests a path for one that is close.
func findFile(ctx context.Context, db *store.Store, batch, name string, version int) (store.File, error) {
	file, err := db.Version(ctx, batch, name, version)
	if !errors.Is(err, store.ErrNotFound) {
		return file, err
	}
	if _, err := findBatch(ctx, db, batch); err != nil {
		return file, err
	}
	for _, stored := range []string{name, label.Escape(name)} {
		// If the path is there, only its version can be wrong, and no other path would help.
		if _, err := db.Versions(ctx, batch, stored); err == nil {
			return db.Version(ctx, batch, stored, version)
		}
	}
	for near, nearErr := range db.Files(ctx, store.Filter{Batch: batch, Search: path.Base(name), Limit: 1}) {
		if nearErr == nil {
			return file, hintedError{err, "Did you mean " + quote(near.Path) + "?"}
		}
	}
	return file, hintedError{err, "List its inputs with: puzzleq results " + quote(batch) +
		"\nSee what was passed over: " + listSkipped(batch)}
}

func (a *app) show(ctx context.Context, db *store.Store, file store.File, flags showFlags) error {
	switch {
	case flags.input:
		return a.writeBytes(db.Input(ctx, file))
	case flags.expected:
		return a.writeBytes(db.Expected(ctx, file))
	}
	file, err := db.File(ctx, file.Batch, file.Path, file.Version)
	if err != nil {
		return err
	}
	switch {
	case flags.draw.on:
		return a.drawStored(ctx, db, file, flags)
	case flags.format == judgeFormat && file.State != store.Solved:
		return fmt.Errorf("%s has no answers: it is %s", file.Path, file.State)
	case flags.format == judgeFormat:
		return file.Result.WriteJudge(a.stdout)
	}
	d, err := readDetails(ctx, db, file)
	if err != nil {
		return err
	}
	if flags.format != table.Table {
		return record.WriteOne(a.stdout, flags.format, d.Fields(flags.format))
	}
	return d.page().writeTo(a.stdout)
}

// writeBytes is exact, except that a terminal gets control characters as text.
func (a *app) writeBytes(data []byte, err error) error {
	if err != nil {
		return err
	}
	if !isTerminal(a.stdout) {
		_, err = a.stdout.Write(data)
		return err
	}
	var p page
	for line := range strings.Lines(string(data)) {
		p.line("%s", strings.TrimSuffix(line, "\n"))
	}
	return p.writeTo(a.stdout)
}

func (a *app) drawStored(ctx context.Context, db *store.Store, file store.File, flags showFlags) error {
	if file.State != store.Solved {
		return fmt.Errorf("%s has no answers to draw: it is %s", file.Path, file.State)
	}
	data, err := db.Input(ctx, file)
	if err != nil {
		return err
	}
	if choice := &flags.draw; file.Verdict == store.Mismatch && choice.caseNo == 0 && choice.pairNo == 0 {
		expected, err := db.Expected(ctx, file)
		if err != nil {
			return err
		}
		caseNo, pairNo, _ := file.Comparison.FirstDifference(file.Result, expected)
		if hasAnswer(file.Result, caseNo, pairNo) {
			choice.caseNo, choice.pairNo = caseNo, pairNo
		}
		a.stderr.say("Mismatch: %s", file.Difference)
	}
	return a.draw(ctx, file, data, flags.draw, flags.format)
}

// hasAnswer is false where the expected answer has more than the file.
func hasAnswer(result *solver.Result, caseNo, pairNo int) bool {
	for answer := range solver.Diff(nil, result) {
		if answer.Case == caseNo && (answer.Pair == pairNo || pairNo == 0) {
			return true
		}
	}
	return false
}
