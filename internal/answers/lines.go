package answers

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver"
)

// JudgeLines yields the lines of the judge format, each with its newline. A huge answer is never in memory whole.
func JudgeLines(result *solver.Result) iter.Seq[string] {
	return func(yield func(string) bool) {
		_ = result.WriteJudge(&lineWriter{yield: yield}) // it fails only to stop early
	}
}

type lineWriter struct {
	yield func(string) bool
	rest  string
}

func (w *lineWriter) Write(p []byte) (int, error) {
	text := w.rest + string(p)
	end := strings.LastIndexByte(text, '\n') + 1
	w.rest = text[end:]
	for line := range strings.Lines(text[:end]) {
		if !w.yield(line) {
			return 0, io.ErrClosedPipe
		}
	}
	return len(p), nil
}

// ExpectedLines yields an expected answer as a verdict reads it: as tokens, whatever white space parts them.
// Tokens that read like a line of the judge format make one line. Others keep the line breaks that they have.
func ExpectedLines(expected []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		var line []byte
		for rest := trimSpace(textfile.Decode(expected)); len(rest) > 0; rest = trimSpace(rest) {
			end := lengthOfLine(rest)
			line = line[:0]
			for token := range bytes.FieldsFuncSeq(rest[:end], func(r rune) bool { return r <= ' ' && isSpace(byte(r)) }) {
				line = append(append(line, token...), ' ')
			}
			if rest = rest[end:]; !yield(string(line[:len(line)-1])) {
				return
			}
		}
	}
}

// lengthOfLine takes text that opens with a token.
func lengthOfLine(text []byte) (end int) {
	if end = lengthOfJudgeLine(text); end > 0 {
		return end
	}
	for {
		for end < len(text) && !isSpace(text[end]) {
			end++
		}
		next := len(text) - len(trimSpace(text[end:]))
		if next == len(text) || bytes.ContainsAny(text[end:next], "\r\n") || lengthOfJudgeLine(text[next:]) > 0 {
			return end
		}
		end = next
	}
}

// forms has every line of the judge formats in lower case, with 0 for each number.
var forms = sync.OnceValue(func() (forms []string) {
	number := regexp.MustCompile(`\d+`)
	for kind, columns := range columnsOf {
		for _, answer := range []int32{solver.None, 0, 1, 2} {
			row := slices.Repeat([]int32{1}, len(columns))
			for i, column := range columns {
				if column.Answer {
					row[i] = answer
				}
			}
			for line := range JudgeLines(&solver.Result{Kind: kind, Cases: 1, Values: row}) {
				if form := number.ReplaceAllString(strings.ToLower(strings.TrimSpace(line)), "0"); form != "" && !slices.Contains(forms, form) {
					forms = append(forms, form)
				}
			}
		}
	}
	return forms
})

// lengthOfJudgeLine returns 0 unless text opens with one of the forms.
func lengthOfJudgeLine(text []byte) int {
	for _, form := range forms() {
		if rest, found := cutForm(text, form); found {
			return len(text) - len(rest)
		}
	}
	return 0
}

func cutForm(text []byte, form string) (rest []byte, found bool) {
	for _, want := range []byte(form) {
		switch {
		case want == ' ':
			rest = trimSpace(text)
		case want == '0':
			rest = bytes.TrimLeft(text, "0123456789")
		case len(text) > 0 && lower(text[0]) == want:
			rest = text[1:]
		default:
			rest = text
		}
		if len(rest) == len(text) {
			return nil, false
		}
		text = rest
	}
	return text, len(text) == 0 || isSpace(text[0])
}

// Fold removes the differences of case that a verdict ignores, which are those of ASCII.
func Fold(line string) string {
	folded := []byte(line)
	for i, c := range folded {
		folded[i] = lower(c)
	}
	return string(folded)
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// isSpace reports what parts tokens for a verdict.
func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func trimSpace(text []byte) []byte {
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	return text
}
