package solver

import (
	"bytes"
	"iter"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/answer"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// A fault is what is wrong with a line of an expected answer.
type fault uint8

const (
	noFault fault = iota
	wrongTokens
	wrongForm     // letter case or white space differs, and the Comparison counts that
	wrongEncoding // the text has a byte order mark or is UTF-16, and the Comparison is strict
	missingLine
	pastTheEnd // the line's whole case is missing, because the text has ended
	extraLine
)

// A pairing is a line of an expected answer with the result's line for the same place. One of the two may be empty.
type pairing struct {
	caseNo, pairNo int
	pairs          int     // how many pairs the result has in that case
	written, right []byte  // the expected answer's line and the result's, each with the white space after it
	row            []int32 // the result's row for right; nil for a heading
	heading        bool
	fault          fault
	// ofWholeCase marks the heading of a case whose answers are all missing, or all extra.
	ofWholeCase bool
	form        Comparison // whether letter case and white space count
}

func (p *pairing) isDifference() bool { return p.fault != noFault && !p.ofWholeCase }

// An aligner lines up an expected answer with a result. It reads the expected answer as it is given the
// result's lines one by one.
type aligner struct {
	kind    *puzzle.Definition
	answers []int32 // how many each case has
	form    Comparison
	reader  answer.Reader
	line    answer.Line    // the next line of the expected answer
	places  []answer.Place // of the headings and answers from line on
	placed  []answer.Place // the same, from the first that is not extra
	caseNo  int            // the case of the last line that was emitted
	pairing pairing
	yield   func(*pairing) bool
}

// align yields each line of the expected answer and of the result once, in order. A pairing is valid only until the
// next is yielded. Letter case and white space are compared only if rightTokens says that all tokens match.
func (c Comparison) align(r *Result, expected []byte, rightTokens bool) iter.Seq[*pairing] {
	return func(yield func(*pairing) bool) {
		decoded := textfile.Decode(expected)
		a := aligner{kind: r.Kind.definition(), answers: r.answerCounts(), caseNo: min(r.Cases, 1), yield: yield}
		if rightTokens {
			a.form = c
		}
		a.reader = answer.NewReader(decoded, a.kind)
		a.places = answer.Places(a.reader, a.answers)
		a.line, a.placed = a.reader.Next(), a.places
		if !a.opening(expected, decoded) {
			return
		}
		var right []byte
		var at answer.Place
		for line := range r.judgeLines(a.kind) {
			if line.closing {
				continue
			}
			if at.Nth++; line.row == nil {
				at = answer.Place{Case: int32(line.caseNo)}
			}
			if right = line.appendTo(right[:0], a.kind); at.Nth == a.answers[at.Case-1] {
				right = append(right, '\n')
			}
			if !a.extrasBefore(at, right) || !a.pair(line, at, right) {
				return
			}
		}
		for more := true; more && len(a.line.Text) > 0; {
			more = a.extra()
		}
	}
}

func (a *aligner) emit(p pairing) bool {
	if p.form = a.form; p.pairNo > 0 && 1 <= p.caseNo && p.caseNo <= len(a.answers) {
		p.pairs = int(a.answers[p.caseNo-1])
	}
	a.pairing = p
	return a.yield(&a.pairing)
}

// opening emits a byte order mark or white space before the first token, if the comparison counts it as a difference.
func (a *aligner) opening(expected, decoded []byte) bool {
	if mark := textfile.Mark(expected); mark != "" && a.form != (Comparison{}) {
		a.form = Comparison{} // report only this: saving as ASCII may fix the other differences too
		return a.emit(pairing{written: []byte(mark), right: []byte("plain ASCII"), fault: wrongEncoding})
	}
	space := spaceBefore(decoded)
	return !a.form.Space || len(space) == 0 || a.emit(pairing{caseNo: a.caseNo, written: space, fault: wrongForm})
}

// take returns the next line, and moves on.
func (a *aligner) take() answer.Line {
	line := a.line
	if a.line = a.reader.Next(); line.Role != answer.Other {
		a.places = a.places[1:]
	}
	return line
}

// nextPlace returns the place of the next line that has one, or the zero place.
func (a *aligner) nextPlace() answer.Place {
	for len(a.placed) > 0 && (len(a.placed) > len(a.places) || a.placed[0].Case == 0) {
		a.placed = a.placed[1:]
	}
	if len(a.placed) == 0 {
		return answer.Place{}
	}
	return a.placed[0]
}

// isUnplaced reports whether the next line is a heading or an answer that the result has no place for.
func (a *aligner) isUnplaced() bool { return a.line.Role != answer.Other && a.places[0].Case == 0 }

// extrasBefore emits the extra lines before the place at. A line that is not in the judge format is extra only if a
// later line belongs at that place. Otherwise it counts as a wrong line for the place.
func (a *aligner) extrasBefore(at answer.Place, right []byte) bool {
	for a.isUnplaced() || a.line.Role == answer.Other && a.nextPlace() == at {
		if !a.extra() {
			return false
		}
	}
	for range a.reader.StraysBefore(a.line, right) {
		if !a.extra() {
			return false
		}
	}
	return true
}

func (a *aligner) extra() bool {
	line := a.take()
	p := pairing{caseNo: a.caseNo, written: line.Text, heading: line.Role == answer.Heading, fault: extraLine}
	if p.heading {
		if p.caseNo, p.ofWholeCase = line.Number, a.line.Role == answer.Answer && a.isUnplaced(); p.ofWholeCase {
			a.caseNo = line.Number
		}
	} else if line.Role == answer.Answer && a.kind.HasPairs() {
		p.pairNo = line.Number
	}
	return a.emit(p)
}

// pair emits a line of the result together with the next line of the expected answer. If that line belongs at a later
// place, the result's line is emitted alone, as missing.
func (a *aligner) pair(line judgeLine, at answer.Place, right []byte) bool {
	a.caseNo = line.caseNo
	p := pairing{caseNo: line.caseNo, pairNo: pairNumber(a.kind, line.row), right: right, row: line.row, heading: line.row == nil}
	ended := len(a.line.Text) == 0
	if !ended && (a.line.Role == answer.Other || a.places[0] == at) {
		p.written = a.take().Text
		p.fault = a.form.faultOf(p.written, right)
		return a.emit(p)
	}
	p.fault, p.ofWholeCase = missingLine, p.heading && a.answers[at.Case-1] > 0 && a.nextPlace().Case != at.Case
	if ended && (p.heading || a.pairing.fault == pastTheEnd) {
		p.fault = pastTheEnd
	}
	return a.emit(p)
}

func (c Comparison) faultOf(written, right []byte) fault {
	if bytes.Equal(written, right) {
		return noFault
	}
	if rest, found := answer.CutTokens(written, right); !found || len(answer.TrimSpace(rest)) > 0 {
		return wrongTokens
	}
	if c.Space && !answer.EqualFold(written, right) || c.Case && !bytes.Equal(answer.Squeezed(written), answer.Squeezed(right)) {
		return wrongForm
	}
	return noFault
}

func spaceBefore(text []byte) []byte { return text[:len(text)-len(answer.TrimSpace(text))] }

// answerCounts returns how many rows each case has.
func (r *Result) answerCounts() []int32 {
	counts := make([]int32, r.Cases)
	for line := range r.judgeLines(r.Kind.definition()) {
		if line.row != nil {
			counts[line.caseNo-1]++
		}
	}
	return counts
}
