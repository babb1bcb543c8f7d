package answers

import (
	"encoding/binary"
	"strconv"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// briefAnswers is how many of a file's answers fit a line of a table.
	briefAnswers = 3
	// A cell of more than longCell cases and values is written in parts of partSize bytes.
	longCell = 10_000
	partSize = 32 << 10
	// maxPhrases bounds the memory of a Speller.
	maxPhrases = 20_000
)

// A Speller writes out the answers of one file after another. Its zero value is ready.
type Speller struct {
	// phrases has the solver's words for the answers that it has met, since the same few come again and again.
	phrases   map[string]string
	key, text []byte
}

// Cell holds every answer: as objects in JSON, and otherwise in words.
func (s *Speller) Cell(format table.Format, a List) table.Value {
	switch {
	case a.Result == nil:
		return table.Null()
	case a.piece != nil || a.Cases+len(a.Values) > longCell:
		return table.Long(func(yield func(string, error) bool) {
			more := true
			err := s.spell(format, a, func(part string) bool { more = yield(part, nil); return more })
			if err != nil && more {
				yield("", err)
			}
		})
	}
	var text string
	_ = s.spell(format, a, func(part string) bool { text += part; return true }) // only pieces can fail
	if format == table.JSON {
		return table.OwnJSON(text)
	}
	return table.Text(text)
}

// spell emits the text of a cell in parts, until emit returns false.
func (s *Speller) spell(format table.Format, a List, emit func(part string) bool) error {
	opening, separator, closing := "", "; ", ""
	if format == table.JSON {
		opening, separator, closing = "[", ",", "]"
	}
	columns, first, more := columnsOf[a.Kind], true, true
	s.text = append(s.text[:0], opening...)
	err := a.Each(func(caseNo int, row []int32) bool {
		if format == table.JSON && row == nil {
			return true
		}
		if !first {
			s.text = append(s.text, separator...)
		}
		if first = false; format == table.JSON {
			s.text = appendObject(s.text, columns, row)
		} else {
			s.text = s.appendWords(s.text, a.Kind, columns, caseNo, row)
		}
		if len(s.text) >= partSize {
			more, s.text = emit(string(s.text)), s.text[:0]
		}
		return more
	})
	if err == nil && more {
		emit(string(append(s.text, closing...)))
	}
	return err
}

// Brief gives the first answers in words, and marks that there are more.
func (s *Speller) Brief(result *solver.Result) string {
	columns, shown := columnsOf[result.Kind], 0
	s.text = s.text[:0]
	_ = List{Result: result}.Each(func(caseNo int, row []int32) bool { // only pieces can fail
		if shown++; shown > 1 {
			s.text = append(s.text, "; "...)
		}
		if shown > briefAnswers {
			s.text = append(s.text, "..."...)
			return false
		}
		s.text = s.appendWords(s.text, result.Kind, columns, caseNo, row)
		return true
	})
	return string(s.text)
}

// appendWords adds an answer such as "#2.1 impossible".
func (s *Speller) appendWords(dst []byte, kind solver.Kind, columns []solver.Column, caseNo int, row []int32) []byte {
	dst = strconv.AppendInt(append(dst, '#'), int64(caseNo), 10)
	s.key = append(s.key[:0], kind...)
	for i, value := range row {
		if columns[i].Answer {
			s.key = binary.LittleEndian.AppendUint32(s.key, uint32(value))
		} else if columns[i].Key && i > 0 {
			dst = strconv.AppendInt(append(dst, '.'), int64(value), 10)
		}
	}
	phrase, known := s.phrases[string(s.key)]
	if !known {
		for answer := range solver.Diff(nil, alone(kind, row)) {
			phrase = answer.New
		}
		if s.phrases == nil || len(s.phrases) == maxPhrases {
			s.phrases = map[string]string{}
		}
		s.phrases[string(s.key)] = phrase
	}
	return append(append(dst, ' '), phrase...)
}

func appendObject(dst []byte, columns []solver.Column, row []int32) []byte {
	separator := byte('{')
	for i, value := range row {
		dst = append(append(append(dst, separator, '"'), columns[i].Name...), '"', ':')
		if separator = ','; value == solver.None {
			dst = append(dst, "null"...)
		} else {
			dst = strconv.AppendInt(dst, int64(value), 10)
		}
	}
	return append(dst, '}')
}
