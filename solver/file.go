package solver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// A file reads the frame that all kinds share: a header before each case, and "0 0" at the end.
type file struct {
	scanner text.Scanner
	kind    *puzzle.Definition // nil only if there are no cases
	cases   int                // read so far
	// width and height come from the header of the case to read next.
	width, height int
	done          bool
	closed        bool // by "0 0"
	answered      bool // some case has given a row of the result
}

// open reads up to the first grid, and detects the kind if none is given.
func (f *file) open(ctx context.Context, data []byte, kind Kind) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	*f = file{kind: kind.definition()}
	if f.kind == nil && kind != "" {
		return fmt.Errorf("unknown puzzle kind %s, expected one of %v", text.Quote([]byte(kind)), Kinds())
	}
	if len(data) > MaxFileSize {
		return TooLarge()
	}
	f.scanner = text.NewScanner(ctx, textfile.Decode(data))
	var header text.Numbers
	if title, found := skipTitle(&f.scanner, &header); !found {
		return f.outcome(title.noHeader(&f.scanner, header.Line))
	}
	err := f.acceptHeader(&header)
	if err == nil && !f.done && f.kind == nil {
		f.kind, err = detect(&f.scanner)
	}
	return f.outcome(err)
}

// next reads a case into c, and the header that follows it.
func (f *file) next(c *puzzle.Case) error {
	f.cases++
	c.Number = f.cases
	before := len(c.Values)
	if err := f.kind.Read(&f.scanner, c, f.width, f.height); err != nil {
		return f.outcome(err)
	}
	f.answered = f.answered || len(c.Values) > before
	if f.scanner.Ended() {
		f.done = true
		return f.outcome(nil)
	}
	return f.outcome(f.readHeader())
}

// outcome returns the error to report for a step of reading. A cancellation takes precedence over err, since a
// cancelled scanner pretends that the file has ended.
func (f *file) outcome(err error) error {
	if stopped := f.scanner.Err(); stopped != nil {
		err = stopped
	}
	if err != nil {
		f.done = true
	} else if f.done && !f.answered {
		err = f.refuseWarnings()
	}
	return err
}

// refuseWarnings turns the first warning of a file without answers into an error. Otherwise any text with a line
// "0 0" would count as a valid puzzle file.
func (f *file) refuseWarnings() error {
	warnings := f.scanner.Warnings()
	if len(warnings) == 0 {
		return nil
	}
	first, hint := warnings[0], ""
	if !strings.HasSuffix(first.Message, "?") {
		hint = "; is this an input of another puzzle?"
	}
	return text.Errorf(first.Line, first.Column, "found nothing to answer, and %s%s", first.Message, hint)
}

func (f *file) readHeader() error {
	const expected = `a header "width height" or the closing "0 0"`
	s := &f.scanner
	var n text.Numbers
	found := s.NextNumbers(&n)
	switch {
	case !found || n.Are(1) && n.Zeros() && len(s.Rest()) == 0:
		f.done = true
		s.WarnEnd(s.Line(), 1, `the file ends without "0 0"; is it cut short?`)
		s.Deviate(text.Frame, s.Line(), 1, `the file ends without "0 0"`)
		return nil
	case n.Are(2) || closes(&n):
		return f.acceptHeader(&n)
	case isRow(s, n.Line, f.kind):
		return text.Errorf(s.Line(), 1, "found another row after %s %d, expected %s; is the height wrong?", f.kind.Noun, f.cases, expected)
	case s.Cut():
		return n.Mismatch(s.Line(), 2, expected+"; is the file cut short?")
	}
	return n.Mismatch(s.Line(), 2, expected)
}

func closes(n *text.Numbers) bool { return n.Count >= 2 && n.Values[0] == 0 && n.Values[1] == 0 }

func (f *file) acceptHeader(n *text.Numbers) error {
	s := &f.scanner
	f.width, f.height = n.Values[0], n.Values[1]
	s.Take(n, 2)
	switch {
	case closes(n):
		f.done, f.closed = true, true
		end := s.Mark()
		if !n.Are(2) {
			s.WarnEnd(s.Line(), n.Column(1)+1, `ignored the text after the closing "0 0"`)
			s.Deviate(text.Frame, s.Line(), n.Column(1)+1, "found "+text.Quote(n.Line)+`, expected only "0 0"`)
		} else if line, more := s.TakeFilled(); more {
			s.WarnEnd(s.Line(), 1, `ignored the text after the closing "0 0", from `+text.Quote(line))
			s.Deviate(text.Frame, s.Line(), 1, "found "+text.Quote(line)+` below the closing "0 0"`)
		}
		if s.Ended() {
			return refuseLaterCase(s, end)
		}
	case f.width == 0 || f.height == 0:
		return text.Errorf(s.Line(), n.Column(min(f.width, 1)), `found a grid of %s x %s, expected both sides to be at least 1, or the closing "0 0"`,
			n.Text(0), n.Text(1))
	case !puzzle.Fits(f.width, f.height):
		return text.Errorf(s.Line(), n.Column(0), "found a grid of %s x %s, expected at most %d million cells",
			n.Text(0), n.Text(1), MaxCells/1_000_000)
	case max(f.width, f.height) > maxContestSide && s.Obeys(text.Size):
		long := slices.IndexFunc(n.Values[:], func(side int) bool { return side > maxContestSide })
		s.Deviate(text.Size, s.Line(), n.Column(long), fmt.Sprintf("found a grid of %d x %d, expected sides up to %d", f.width, f.height, maxContestSide))
	}
	return nil
}
