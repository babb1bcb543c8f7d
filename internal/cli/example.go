package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"

	"github.com/mattn/go-runewidth"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// shownLines and shownWidth are room for the largest case of the contest.
	shownLines, shownWidth = 100, 160
	shownStderr            = 12
)

// showExample shrinks the failure, if there is one, and shows and saves the result. It returns the text for a test report.
func (c *checking) showExample(ctx context.Context) (string, error) {
	if c.failure == nil {
		if c.flags.save != "" && c.failed.Load() > 0 {
			c.stderr.say("Nothing was saved, since the program failed on no input in the contest's format.")
		}
		return "", nil
	}
	var runs atomic.Int64
	stop := c.animate(ctx, func(context.Context) (progress, error) {
		return progress{text: fmt.Sprintf("shrinking %s: %s; Ctrl-C keeps the smallest so far", c.failure.Path, count(runs.Load(), "step"))}, nil
	})
	example, err := c.Shrink(ctx, *c.failure, c.flags.shrinkTime, func(n int) { runs.Store(int64(n)) })
	if stop(); example == nil {
		return "", err
	}
	var p page
	c.describeExample(&p, example)
	text, out, screen := p.String(), c.stdout, c.stdout
	if c.flags.format != table.Table {
		out, screen = c.stderr, c.stderr.terminal
	}
	drawExample(context.WithoutCancel(ctx), &p, example, screen)
	saveErr := c.save(example.Input)
	if saveErr == nil && c.flags.save != "" {
		p.line("")
		p.line("Saved the input as %s.", c.flags.save)
	}
	return text, cmp.Or(p.writeTo(out), saveErr, err)
}

func (c *checking) describeExample(p *page, e *check.Example) {
	p.line("")
	p.line("The smallest failing input that was found, from %s in %s:", c.failure.Path, count(int64(e.Runs), "step"))
	p.line("%s: %s", inWords(e.Trial.Outcome), e.Trial.Detail)
	if !e.Finished {
		p.line("The search was cut short, so a smaller input may fail too.")
	}
	for _, deviation := range e.Result.Deviations {
		p.line("This input departs from the contest's format, so the program may be right: %s", deviation)
	}
	var right bytes.Buffer
	_ = e.Result.WriteJudge(&right) // a buffer takes every write
	quoteText(p, "Input:", string(e.Input))
	quoteText(p, "The program printed:", cmp.Or(strings.TrimRight(e.Trial.Output, " \t\r\n"), "(nothing)"))
	quoteText(p, "The right answer:", cmp.Or(right.String(), "(nothing)"))
	quoteText(p, "The end of its stderr:", lastLines(e.Trial.Stderr, shownStderr))
}

// quoteText shows the start of a text, unindented so that it can be copied.
func quoteText(p *page, title, text string) {
	if text == "" {
		return
	}
	p.line("")
	p.line("%s", title)
	lines := strings.SplitN(strings.TrimRight(text, "\r\n"), "\n", shownLines+1)
	for _, line := range lines[:min(len(lines), shownLines)] {
		p.line("%s", shorten(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    ")))
	}
	if len(lines) > shownLines {
		p.line("... (only the first %d lines are shown)", shownLines)
	}
}

func shorten(line string) string { return runewidth.Truncate(line, shownWidth, "...") }

func lastLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(len(lines)-n, 0):], "\n")
}

// drawExample draws the answer that is wrong, or else the first. A file without cases has no drawing.
func drawExample(ctx context.Context, p *page, e *check.Example, screen io.Writer) {
	if picture, err := solver.Explain(ctx, e.Input, e.Result.Kind, max(e.Trial.Case, 1), e.Trial.Pair); err == nil {
		p.line("")
		_ = draw.Text(p, picture, draw.Options{Color: canColor(screen), Columns: terminalWidth(screen)}) // only a chosen window can fail
	}
}

// save looks once more for a file of that name, since a check can take minutes.
func (c *checking) save(input []byte) error {
	if c.flags.save == "" {
		return nil
	}
	file, err := os.OpenFile(c.flags.save, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cmp.Or(checkSavePath(c.flags.save), err)
	}
	_, err = file.Write(input)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(c.flags.save) // a part of an input would mislead
	}
	return err
}
