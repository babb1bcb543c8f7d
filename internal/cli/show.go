package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/draw"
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
	if f.input && f.draw.window == (draw.Window{}) && !f.draw.on && f.format == table.Table && !f.expected {
		return nil // it takes --case and --pair
	}
	if f.expected && !f.input && f.draw.caseNo+f.draw.pairNo > 0 {
		return usagef("--case and --pair go with --input or --draw")
	}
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
		Short: "Show one file with its answers and history, or draw it",
		Long: `Show one stored file: its answers, warnings, differences from its expected answer,
attempts and versions. For a mismatch, --draw starts at the first answer that
differs. --input with --case prints that case alone, as a valid file.`,
		Example: `  puzzleq show examples maze/sample.in
  puzzleq show examples game/sample.in --draw --pair 1
  puzzleq show examples maze/sample.in --input > recovered.in
  puzzleq show examples game/sample.in --input --case 1 --pair 2 > small.in`,
		Args:              arguments(2, 2),
		ValidArgsFunction: a.completeBatches(1),
		PreRunE:           func(*cobra.Command, []string) error { return flags.check() },
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			batch, err := a.findBatch(ctx, db, args[0], toRead)
			if err != nil {
				return err
			}
			file, err := findFile(ctx, db, batch.Name, args[1], flags.version)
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
	cmd.Flag("case").Usage += "; with --input, the case to print"
	cmd.Flag("pair").Usage += "; with --input, the only pair to keep"
	return cmd
}

// findFile also takes a name as it is on disk, and suggests a path for one that is close.
func findFile(ctx context.Context, db *store.Store, batch, name string, version int) (store.File, error) {
	file, err := db.Version(ctx, batch, name, version)
	if !errors.Is(err, store.ErrNotFound) {
		return file, err
	}
	for _, stored := range []string{name, label.Escape(name)} {
		// If the path is there, only its version can be wrong, and no other path would help.
		if _, err := db.Versions(ctx, batch, stored); err == nil {
			return db.Version(ctx, batch, stored, version)
		}
	}
	if near := nearPath(ctx, db, batch, name); near != "" {
		return file, hintedError{err, "Did you mean " + quote(near) + "?"}
	}
	return file, hintedError{err, "List its inputs with: puzzleq results " + quote(batch) +
		"\nList the skipped files with: " + listSkipped(batch)}
}

func (a *app) show(ctx context.Context, db *store.Store, file store.File, flags showFlags) error {
	switch {
	case flags.input && flags.draw.caseNo+flags.draw.pairNo > 0:
		return a.writeBytes(extractCase(ctx, db, file, flags.draw))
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

// extractCase returns the chosen case of a file as a file of its own.
func extractCase(ctx context.Context, db *store.Store, file store.File, choice drawFlags) ([]byte, error) {
	data, err := db.Input(ctx, file)
	if err != nil {
		return nil, err
	}
	data, err = solver.Extract(ctx, data, file.Kind, max(choice.caseNo, 1), choice.pairNo)
	if invalid, ok := errors.AsType[*solver.Error](err); ok {
		return nil, hintedError{fmt.Errorf("%s has no cases to choose from: %w", file.Path, invalid), "Leave out --case and --pair to get all its bytes."}
	} else if err != nil {
		return nil, usagef("%s: %w", file.Path, err)
	}
	return data, nil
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
		if file.Differences, err = db.Differences(ctx, file); err != nil {
			return err
		}
		if len(file.Differences) > 0 {
			choice.caseNo, choice.pairNo = file.Differences[0].Within(file.Result)
		}
		a.stderr.say("Mismatch: %s", record.Mismatch(file))
	}
	return a.draw(ctx, file, data, flags.draw, flags.format)
}
