package solver

import (
	"fmt"
	"iter"

	"github.com/puzzleq/puzzleq/solver/internal/answer"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// MaxDifferences is the most differences that are listed for one file.
const MaxDifferences = 1000

// A Difference is a line of an expected answer that is wrong, missing or extra. A case that is missing or extra as a
// whole gives one Difference for each of its answers, and none for its heading (such as "Maze #2:").
type Difference struct {
	// Case and Pair, from 1, locate the result's line. For an extra answer they are the numbers that the expected
	// answer gives it. Pair is 0 for a maze, a heading, and a line that is not in the judge format. Case is 0 for a
	// difference in the file as a whole.
	Case, Pair int
	// Expected is the line of the expected answer, and Actual the line of the result. One is empty if its side has no
	// such line. A long line is cut short, and invisible characters are written as escapes such as \t.
	Expected, Actual string
	// Description is a message such as "board 1, pair 2: expected 2 segments, got 3 segments".
	Description string
}

// Within returns d's case and pair, with 0 in place of one that r does not have. Use it to choose what
// [Explain] should show for d.
func (d Difference) Within(r *Result) (caseNo, pairNo int) {
	switch {
	case d.Case < 1 || d.Case > r.Cases:
		return 0, 0
	case d.Pair > int(r.answerCounts()[d.Case-1]):
		return d.Case, 0
	}
	return d.Case, d.Pair
}

// Differences lists the differences of one expected answer, in the order of its lines.
type Differences []Difference

// String describes the first difference, and says how many more there are.
func (ds Differences) String() string {
	switch len(ds) {
	case 0:
		return ""
	case 1:
		return ds[0].Description
	case MaxDifferences:
		return fmt.Sprintf("%s (and at least %d more differences)", ds[0].Description, len(ds)-1)
	}
	return fmt.Sprintf("%s (and %s)", ds[0].Description, text.Count(len(ds)-1, "more difference"))
}

// Differences lists where an expected answer departs from a result, up to [MaxDifferences]. The list is empty
// exactly if the two match. Letter case and white space are listed only where all the tokens are right.
func (c Comparison) Differences(r *Result, expected []byte) Differences {
	return c.differences(r, expected, asExpected, MaxDifferences)
}

// OutputDifferences is like [Comparison.Differences], but checks a program's output instead of an expected answer.
// Its descriptions read like "board 1, pair 2: printed impossible, should be 3 segments".
func (c Comparison) OutputDifferences(r *Result, output []byte) Differences {
	return c.differences(r, output, asOutput, MaxDifferences)
}

func (c Comparison) differences(r *Result, expected []byte, w wording, limit int) Differences {
	return c.list(r, expected, r.hasTokens(expected), w, limit)
}

func (c Comparison) list(r *Result, expected []byte, rightTokens bool, w wording, limit int) (found Differences) {
	if rightTokens && c == (Comparison{}) {
		return nil
	}
	for p := range c.align(r, expected, rightTokens) {
		if !p.isDifference() {
			continue
		}
		line := p.spelled()
		found = append(found, Difference{line.Case, line.Pair, line.Expected, line.Actual, w.describe(r, p)})
		if len(found) == limit {
			break
		}
	}
	return found
}

// A LinePair is a line of an expected answer beside the result's line for the same case and pair. Case, Pair,
// Expected and Actual are as in a [Difference]. Heading marks the line that opens a case, such as "Maze #2:".
type LinePair struct {
	Case, Pair       int
	Expected, Actual string
	Heading          bool
	// Differs says that the two lines differ. Listed says that they also count as a [Difference], even if that is
	// beyond [MaxDifferences]. The heading of a case that is missing or extra as a whole differs, but is not listed.
	Differs, Listed bool
}

// SideBySide yields all the lines of an expected answer and of a result, paired as [Comparison.Differences] pairs them.
func (c Comparison) SideBySide(r *Result, expected []byte) iter.Seq[LinePair] {
	return func(yield func(LinePair) bool) {
		for p := range c.align(r, expected, r.hasTokens(expected)) {
			if !yield(p.spelled()) {
				return
			}
		}
	}
}

func (p *pairing) spelled() LinePair {
	written, right := p.written, p.right
	if !p.form.Space {
		written, right = answer.Squeezed(written), answer.Squeezed(right)
	}
	return LinePair{p.caseNo, p.pairNo, answer.Printable(written), answer.Printable(right), p.heading, p.fault != noFault, p.isDifference()}
}
