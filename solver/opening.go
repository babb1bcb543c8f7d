package solver

import (
	"bytes"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/solver/internal/answer"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

const (
	// These keep a title short. Otherwise any document that quotes a puzzle would count as a puzzle file.
	maxTitleLines  = 10
	maxTitleLength = 1000
	// sampleSize is how many bytes of a row are examined to tell its kind.
	sampleSize = 4096
)

// A title is the lines above the first header.
type title struct {
	first       []byte // nil if there are none
	line, lines int    // the number of the first, and how many there are
}

// skipTitle reads the first header into n: the first line that is exactly two numbers.
// If there is none, n is left with the line at which the search ended.
func skipTitle(s *text.Scanner, n *text.Numbers) (t title, found bool) {
	for ; s.NextNumbers(n); t.lines++ {
		switch {
		case n.Are(2) || closes(n) && n.Count == 2:
			if t.first != nil {
				s.Warn(t.line, 1, "ignored "+text.Count(t.lines, "line")+" above the first header, from "+text.Quote(t.first))
				s.Deviate(text.Frame, t.line, 1, "found "+text.Quote(t.first)+" above the first header")
			}
			return t, true
		case bytes.IndexByte(n.Line, 0) >= 0 || isAnyRow(s, n.Line):
			return t, false
		case t.first == nil:
			t.first, t.line = n.Line, s.Line()
		}
		// Four numbers are a pair of The Game, so this is no title: the file has lost its start.
		if t.lines == maxTitleLines || len(n.Line) > maxTitleLength || n.Are(4) {
			break
		}
	}
	return t, false
}

// noHeader returns the error for a file in which skipTitle found no header. last is the line at which it stopped.
func (t title) noHeader(s *text.Scanner, last []byte) error {
	const expected = `a header "width height"`
	switch nul := bytes.IndexByte(last, 0); {
	case nul >= 0:
		return text.Errorf(s.Line(), text.Column(last, nul),
			"found a NUL byte, expected %s; is this a binary file, or neither UTF-8 nor UTF-16?", expected)
	case isAnyRow(s, last) && t.first == nil:
		return text.Errorf(s.Line(), 1, "found the row %s, expected %s before it", text.Quote(last), expected)
	case isAnyRow(s, last):
		return text.Errorf(t.line, 1, "found %s, expected %s before the row on line %d", text.Quote(t.first), expected, s.Line())
	case t.first == nil:
		return text.Errorf(1, 1, "the file is empty, expected %s", expected)
	case opensLikeJudgeFormat(t.first):
		return text.Errorf(t.line, 1, "found %s, expected %s; is this an answer file?", text.Quote(t.first), expected)
	}
	return text.Errorf(t.line, 1, "found %s, expected %s", text.Quote(t.first), expected)
}

// detect tells the kind from the first line after the header that is not blank,
// and leaves s where it was. A damaged row counts for the kind that most of its
// characters belong to, whose reader then names the damage.
func detect(s *text.Scanner) (*puzzle.Definition, error) {
	start, header := s.Mark(), s.Line()
	defer s.Rewind(start)
	line, found := s.NextFilled()
	line = line[s.Indent(line):]
	var best *puzzle.Definition
	most := 0
	for _, d := range definitions {
		if count := countSymbols(line, d); count > most {
			best, most = d, count
		}
	}
	if best != nil {
		return best, nil
	}
	if hasBlankLines := s.Line() > header+1 || !found && s.Line() > header; hasBlankLines {
		if i := slices.IndexFunc(definitions, func(d *puzzle.Definition) bool { return d.BlankRows }); i >= 0 {
			return definitions[i], nil
		}
	}
	if !found {
		return nil, text.Errorf(header, 1, "the file ends after the header, expected a grid; is it cut short?")
	}
	nouns := make([]string, len(definitions))
	for i, d := range definitions {
		nouns[i] = d.Noun
	}
	return nil, text.Errorf(s.Line(), 1, "found %s after the header on line %d, expected the first row of a %s",
		text.Quote(line), header, strings.Join(nouns, " or "))
}

func countSymbols(line []byte, d *puzzle.Definition) int {
	count := 0
	for _, c := range line[:min(len(line), sampleSize)] {
		count += int(d.Symbols[c])
	}
	return count
}

// isRow reports whether line has symbols of the kind and nothing else but blanks.
func isRow(s *text.Scanner, line []byte, d *puzzle.Definition) bool {
	line = line[s.Indent(line):]
	symbols := countSymbols(line, d)
	if symbols == 0 {
		return false
	}
	blanks := 0
	for i := 0; symbols+blanks < min(len(line), sampleSize) && i < min(len(line), sampleSize); {
		size := text.Blank(line[i:])
		blanks += size
		i += max(size, 1)
	}
	return symbols+blanks >= min(len(line), sampleSize)
}

func isAnyRow(s *text.Scanner, line []byte) bool {
	return slices.ContainsFunc(definitions, func(d *puzzle.Definition) bool { return isRow(s, line, d) })
}

func opensLikeJudgeFormat(data []byte) bool { return judgeFormatOf(data) != nil }

// judgeFormatOf returns the kind whose heading opens data, or nil.
func judgeFormatOf(data []byte) *puzzle.Definition {
	data = answer.TrimSpace(data)
	for _, d := range definitions {
		if len(data) >= len(d.Heading) && answer.EqualFold(data[:len(d.Heading)], []byte(d.Heading)) {
			return d
		}
	}
	return nil
}
