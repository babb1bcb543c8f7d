package ledger

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/solver"
)

// A Verdict says how a solved file compares with its expected answer.
type Verdict string

// The verdicts.
const (
	Match     Verdict = "match"
	Mismatch  Verdict = "mismatch"
	Unchecked Verdict = "unchecked"
)

// MaxExpectedBytes bounds the expected answers that are in memory together.
// Only its inputs bound a pack, and a program that ran away leaves huge expected answers to small inputs.
const MaxExpectedBytes = 16 << 20

// A comparison is a solved file on its way to a verdict.
type comparison struct {
	result     *solver.Result
	expected   blob.Span
	strictness solver.Comparison
	verdict    Verdict
	difference string
	// answerFormat is the deviation of the expected answer, if it has one.
	answerFormat string
}

// comparisonFields selects, from a file f, what [comparison.fields] scans.
const comparisonFields = ExpectedSpan + `, f.case_sensitive, f.space_sensitive`

func (c *comparison) fields() []any {
	return []any{&c.expected.Blob, &c.expected.Offset, &c.expected.Size, &c.strictness.Case, &c.strictness.Space}
}

// judge is the one place that gives verdicts. Its caller has locked the files'
// packs, so of a result and an expected answer, whichever comes second sees the first.
func judge(ctx context.Context, tx pgx.Tx, comparisons []*comparison) error {
	for group := range blob.Groups(comparisons, MaxExpectedBytes, func(c **comparison) int64 { return (*c).expected.Size }) {
		spans := make([]blob.Span, len(group))
		for i, c := range group {
			spans[i] = c.expected
		}
		contents, err := blob.Read(ctx, tx, spans)
		if err != nil {
			return err
		}
		for i, c := range group {
			c.compare(contents[i])
		}
	}
	return nil
}

func (c *comparison) compare(expected []byte) {
	c.verdict, c.difference, c.answerFormat = Mismatch, "", ""
	switch {
	case c.expected.Blob == 0:
		c.verdict = Unchecked
	case expected == nil:
		c.difference = "expected answer: " + blob.ErrDamaged.Error()
	default:
		difference, match, form := c.strictness.Judge(c.result, expected)
		if c.difference = difference; match {
			c.verdict = Match
		}
		if form != nil {
			c.answerFormat = form.String()
		}
	}
}
