package solver

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/puzzleq/puzzleq/solver/internal/answer"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// A wording has the words that describe a difference: a name for the text that is compared with the result, and the
// verbs that introduce the text's line and the result's.
type wording struct{ text, written, right string }

var (
	asExpected = wording{"the expected answer", "expected", "got"}
	asOutput   = wording{"the output", "printed", "should be"}
)

func (w wording) contrast(written, right string) string {
	return fmt.Sprintf("%s %s, %s %s", w.written, written, w.right, right)
}

// describe puts a difference into words. It opens with the place that [Difference.Within] gives.
func (w wording) describe(r *Result, p *pairing) string {
	d := r.Kind.definition()
	switch {
	case p.fault == wrongEncoding:
		return fmt.Sprintf("%s has %s, but its ICPC package asks for an exact comparison; save it as plain ASCII", w.text, p.written)
	case p.fault == wrongForm && r.Cases == 0:
		return w.describeForm(p)
	case d == nil || r.Cases == 0:
		return fmt.Sprintf("%s %s, but the file has no cases", w.written, quoteLine(p.written))
	case p.caseNo < 1 || p.caseNo > r.Cases:
		line := quoteLine(p.written)
		if !p.heading {
			line += " for " + place(d, p.caseNo, 0)
		}
		return fmt.Sprintf("%s %s, but the file has only %s", w.written, line, text.Count(r.Cases, d.Noun))
	case p.pairNo > p.pairs:
		return place(d, p.caseNo, 0) + ": " + w.describeLine(d, p)
	}
	return place(d, p.caseNo, p.pairNo) + ": " + w.describeLine(d, p)
}

func (w wording) describeLine(d *puzzle.Definition, p *pairing) string {
	switch {
	case p.fault == wrongForm:
		return w.describeForm(p)
	case p.fault == extraLine:
		return w.text + " has an extra line, " + quoteLine(p.written)
	case p.fault == pastTheEnd:
		return w.text + " ends before this " + d.Noun
	case p.fault == missingLine && p.heading:
		return w.text + " lacks the line " + quoteLine(p.right)
	case p.fault == missingLine:
		return w.contrast("no answer here", d.Describe(p.row))
	case !p.heading:
		if written, right := d.Contrast(strings.Fields(strings.ToLower(string(answer.Squeezed(p.written)))), p.row); written != "" {
			return w.contrast(written, right)
		}
	}
	return w.contrast(quoteLine(p.written), quoteLine(p.right))
}

// describeForm names the first token or white space that differs in two lines with the same tokens.
func (w wording) describeForm(p *pairing) string {
	where := " at the start"
	for written, right := p.written, p.right; ; {
		if space, want := spaceBefore(written), spaceBefore(right); p.form.Space && !bytes.Equal(space, want) {
			return w.contrast(quoteSpace(space)+where, quoteSpace(want)) + "; white space counts here"
		}
		var token, want []byte
		token, written = answer.NextToken(written)
		if want, right = answer.NextToken(right); len(want) == 0 || p.form.Case && !bytes.Equal(token, want) {
			return w.contrast(text.Quote(token), text.Quote(want)) + "; letter case counts here"
		}
		where = " after " + text.Quote(want)
	}
}

func quoteLine(line []byte) string { return text.Quote(answer.Squeezed(line)) }

func quoteSpace(space []byte) string {
	if len(space) == 0 {
		return "no white space"
	}
	return text.Quote(space)
}
