package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const stdinLabel = "stdin"

type solveFlags struct {
	format table.Format
	kind   solver.Kind
	draw   drawFlags
	strict bool
}

func (a *app) solveCommand() *cobra.Command {
	flags := solveFlags{format: judgeFormat}
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Print the answers of puzzle files",
		Long: `Print the answers of puzzle files in the judge's format. Nothing is stored.
With no FILE, or for -, it reads standard input. Errors and warnings go to stderr.
For folders, archives and compressed files, use puzzleq run.
With --strict it is an input validator: a file passes only in the contest's exact format.`,
		Example: `  puzzleq solve examples/maze/sample.in
  puzzleq solve --strict examples/maze/*.in > /dev/null
  puzzleq solve --format json < examples/game/sample.in
  puzzleq solve examples/game/sample.in --draw --pair 2
  puzzleq solve examples/maze/sample.in --draw --format svg > maze.svg`,
		RunE: a.action(func(ctx context.Context, args []string) error { return a.solve(ctx, args, flags) }),
	}
	formatFlag(cmd, &flags.format, judgeFormat, svgFormat)
	kindFlag(cmd, &flags.kind)
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "also fail if a file departs from the contest's format")
	flags.draw.add(cmd)
	return cmd
}

func (a *app) solve(ctx context.Context, paths []string, flags solveFlags) error {
	if err := flags.draw.check(flags.format); err != nil {
		return err
	}
	if flags.format == svgFormat && len(paths) > 1 {
		return usagef("an SVG shows one case, so give one file")
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); path != "-" && errors.Is(err, fs.ErrNotExist) {
			return usagef("there is no file %q", path)
		} else if path != "-" && err == nil && info.IsDir() {
			return usageError{hintedError{fmt.Errorf("%q is a folder", path), "Solve all of it with: puzzleq run " + quote(path)}}
		}
	}
	paceCollector()
	a.outlastReader()
	fields := func(f store.File) []record.Field { return record.AppendFile(nil, flags.format, &f, flags.strict) }
	var rows *record.Listing
	if !flags.draw.on && flags.format != judgeFormat {
		rows = record.NewListing(a.stdout, flags.format, fields(store.File{}))
	}
	problems := false
	var err error
	for i := 0; i < len(paths) && err == nil; i++ {
		var file store.File
		var data []byte
		if file, data, err = a.solveFile(ctx, paths[i], flags.kind); err != nil {
			break
		}
		if flags.strict {
			a.sayDeviations(file.Path, file.Deviations)
		}
		switch problems = problems || file.Result == nil || flags.strict && len(file.Deviations) > 0; {
		case rows != nil:
			err = rows.Add(fields(file))
		case file.Result == nil:
		case flags.draw.on:
			if len(paths) > 1 {
				fmt.Fprintf(a.stdout, "\n==> %s <==\n", file.Path)
			}
			err = a.draw(ctx, file, data, flags.draw, flags.format)
		default:
			err = file.Result.WriteJudge(a.stdout)
		}
	}
	if rows != nil {
		err = rows.Close(err)
	}
	return problemsIf(problems, err)
}

// solveFile reports a file's errors and warnings itself. It fails only when ctx ends.
func (a *app) solveFile(ctx context.Context, path string, kind solver.Kind) (store.File, []byte, error) {
	file := store.File{Path: label.Escape(path), State: store.Invalid}
	if path == "-" {
		file.Path = stdinLabel
	}
	data, err := a.readInput(ctx, path)
	if err == nil {
		file.Result, err = solver.Solve(ctx, data, solver.Options{Kind: kind})
	}
	if ctx.Err() != nil {
		return file, nil, ctx.Err()
	}
	if invalid, ok := errors.AsType[*solver.Error](err); ok {
		if source.IsArchive(data) {
			invalid = &solver.Error{Line: 1, Column: 1,
				Message: "found an archive or a compressed file, expected a plain puzzle file; solve it with: puzzleq run " + quote(path)}
		} else if placeholder := naming.Placeholder(path, data); placeholder != nil {
			invalid = &solver.Error{Line: 1, Column: 1, Message: "this " + placeholder.Error()}
		}
		file.Kind, file.Error = solver.Inspect(data, kind).Kind, file.Path+":"+invalid.Error()
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		file.State, file.Error = store.Failed, file.Path+": "+failure.Err.Error()
	} else if err != nil {
		file.State, file.Error = store.Failed, file.Path+": "+err.Error()
	}
	if err != nil {
		a.stderr.say("%s", file.Error)
		return file, nil, nil
	}
	check.NoteSolved(&file, file.Result)
	for _, warning := range file.Result.Warnings {
		a.stderr.say("%s:%d:%d: warning: %s", file.Path, warning.Line, warning.Column, warning.Message)
	}
	return file, data, nil
}
