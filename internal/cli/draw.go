package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// maxDrawings keeps a file of thousands of cases from flooding the terminal.
const maxDrawings = 10

type drawFlags struct {
	on             bool
	caseNo, pairNo int
	window         draw.Window
}

func (f *drawFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.on, "draw", false, "draw the cycles or the path that prove the answer")
	positiveFlag(cmd, &f.caseNo, "case", "with --draw, the case to draw")
	positiveFlag(cmd, &f.pairNo, "pair", "with --draw, the pair to draw")
	cmd.Flags().Var(&parsedFlag{kind: "X,Y,WxH", parse: func(text string) (err error) {
		f.window, err = draw.ParseWindow(text)
		return err
	}}, "window", "with --draw, the part of a large grid to draw")
}

func (f *drawFlags) check(format table.Format) error {
	f.on = f.on || format == svgFormat
	switch {
	case !f.on && *f != (drawFlags{}):
		return usagef("--case, --pair and --window go with --draw")
	case f.on && (format == table.CSV || format == table.JSON):
		return usagef("a drawing has no %s form; leave out --format, or give --format svg", format)
	}
	return nil
}

// draw shows the chosen answers of a solved file, or its first few.
func (a *app) draw(ctx context.Context, file store.File, data []byte, flags drawFlags, format table.Format) error {
	if file.Result.Cases == 0 && flags.caseNo == 0 && flags.pairNo == 0 {
		a.stderr.say("%s has no cases to draw.", file.Path)
		return nil
	}
	limit, render := maxDrawings, draw.Text
	if format == svgFormat {
		limit, render = 1, draw.SVG
	}
	places, more := flags.places(file.Result, limit)
	options := draw.Options{Color: canColor(a.stdout), Columns: terminalWidth(a.stdout), Window: flags.window}
	for i, place := range places {
		picture, err := solver.Explain(ctx, data, file.Kind, place.Case, place.Pair)
		if err != nil {
			return usagef("%s: %w", file.Path, err)
		}
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		if err := render(a.stdout, picture, options); err != nil {
			return err
		}
	}
	if more {
		a.stderr.say("The file has more answers; choose one with --case and --pair.")
	}
	return nil
}

// places lists what to draw. A choice that the file lacks is passed on, for Explain to word the error.
func (f drawFlags) places(result *solver.Result, limit int) (places []solver.Change, more bool) {
	chosen := solver.Change{Case: max(f.caseNo, 1), Pair: f.pairNo}
	if f.pairNo > 0 {
		return []solver.Change{chosen}, false
	}
	for answer := range solver.Diff(nil, result) {
		if f.caseNo != 0 && answer.Case != f.caseNo {
			continue
		}
		if len(places) == limit {
			return places, true
		}
		places = append(places, answer)
	}
	if len(places) == 0 {
		places = append(places, chosen)
	}
	return places, false
}
