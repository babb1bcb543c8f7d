package solver

import (
	"bytes"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// refuseLaterCase returns an error if a whole case of any kind follows the closing "0 0", since that case
// would go unanswered.
func refuseLaterCase(s *text.Scanner, closed text.Mark) error {
	s.Rewind(closed)
	closingLine := s.Line()
	var header text.Numbers
	var c puzzle.Case
	for lines := 0; lines < searchedLines; lines++ {
		line, ok := s.NextFilled()
		if !ok {
			break
		}
		// Where two files were joined, the first may end in Ctrl-Z and the second start with a byte order mark.
		s.Split(bytes.TrimLeft(line, "\x1a\uFEFF"), &header)
		width, height := header.Values[0], header.Values[1]
		if !header.Are(2) || min(width, height) == 0 || !puzzle.Fits(width, height) {
			continue
		}
		for _, d := range definitions {
			trial := s.Trial()
			if c.Values = c.Values[:0]; d.Read(&trial, &c, width, height) == nil && (len(c.Values) > 0 || !trial.Ended()) {
				return text.Errorf(s.Line(), 1, `found a whole %s after the closing "0 0" of line %d; were several files joined? `+
					`Keep them apart, or remove each "0 0" but the last`, d.Noun, closingLine)
			}
		}
	}
	return nil
}
