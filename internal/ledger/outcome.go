package ledger

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A Try is what came of solving a file once. One of Result, Invalid and Cause is set.
type Try struct {
	Result  *solver.Result
	Invalid *solver.Error
	Cause   Cause
	Message string // goes with Cause; valid UTF-8 without NUL
	Elapsed time.Duration
}

// An Outcome is the last try at a file.
type Outcome struct {
	File int64
	Path string
	Try  *Try
	// AsStored, if set for all of a pack's outcomes, is what the file was stored as, and still is.
	AsStored *Version

	superseded, otherProblem bool
	words                    []int64 // its result, if that is small
	comparison
}

// State is Solved, Invalid or Failed.
func (o *Outcome) State() State {
	switch {
	case o.Try.Result != nil:
		return Solved
	case o.Try.Invalid != nil:
		return Invalid
	}
	return Failed
}

// Verdict is that of a solved file, once [Record] has stored it.
func (o *Outcome) Verdict() Verdict { return o.verdict }

func (o *Outcome) standing() standing {
	s := standing{state: o.State(), verdict: o.verdict, cause: o.Try.Cause, otherProblem: o.otherProblem}
	if r := o.result; r != nil {
		s.warned, s.deviating = len(r.Warnings) > 0, len(r.Deviations) > 0 || o.answerFormat != ""
	}
	return s
}

// Record stores the outcomes, in order of id, of members of a pack that the caller has locked.
func Record(ctx context.Context, tx pgx.Tx, batch int32, pack uuid.UUID, outcomes []Outcome) error {
	if err := refresh(ctx, tx, pack, outcomes); err != nil {
		return err
	}
	comparisons := make([]*comparison, 0, len(outcomes))
	words := make([]int64, 0, 2*len(outcomes))
	for i := range outcomes {
		if o := &outcomes[i]; o.State() == Solved {
			start := len(words)
			words = appendWords(words, o.Try.Result)
			o.result, o.words = o.Try.Result, words[start:]
			comparisons = append(comparisons, &o.comparison)
		}
	}
	if err := judge(ctx, tx, comparisons); err != nil {
		return err
	}
	counts := &delta{pack: pack}
	err := postgres.Copy(ctx, tx, `_puzzleq.outcome (batch_id, file_id, state, problem_path, solve_ns, kind, cases, word, words, verdict,
		difference, warnings, deviations, answer_format, cause, error, error_line, error_column)`, slices.Values(outcomes), func(row *postgres.Row, o Outcome) {
		row.Start(18)
		row.Int32(batch)
		o.encode(row)
		if !o.superseded {
			counts.add(standing{}, -1)
			counts.add(o.standing(), +1)
		}
	})
	if err != nil {
		return err
	}
	if err := insertResults(ctx, tx, outcomes); err != nil {
		return err
	}
	return applyDeltas(ctx, tx, counts)
}

// refresh reads what a producer may have changed while the files were being solved.
func refresh(ctx context.Context, tx pgx.Tx, pack uuid.UUID, outcomes []Outcome) error {
	known := true
	for i := range outcomes {
		o := &outcomes[i]
		o.superseded, o.otherProblem, o.comparison = false, false, comparison{}
		if v := o.AsStored; v != nil {
			o.otherProblem, o.expected, o.strictness = v.OtherProblem, v.Expected.At, v.Expected.Comparison
		} else {
			known = false
		}
	}
	if known {
		return nil
	}
	var id int64
	var superseded, otherProblem bool
	var c comparison
	return postgres.Each(ctx, tx, append([]any{&id, &superseded, &otherProblem}, c.fields()...), func() {
		if i, found := slices.BinarySearchFunc(outcomes, id, func(o Outcome, id int64) int { return int(o.File - id) }); found {
			outcomes[i].superseded, outcomes[i].otherProblem, outcomes[i].comparison = superseded, otherProblem, c
		}
	}, `SELECT f.id, NOT f.is_current, f.other_problem, `+comparisonFields+` FROM _puzzleq.pack p JOIN _puzzleq.file f ON `+IsMember+`
		WHERE p.id = $1 AND (NOT f.is_current OR f.other_problem OR f.expected_blob IS NOT NULL)`, pack)
}

func (o *Outcome) encode(row *postgres.Row) {
	state, try := o.State(), o.Try
	row.Int64(o.File)
	row.Text(string(state))
	if !o.superseded && (state != Solved || o.verdict == Mismatch) {
		row.Text(o.Path)
	} else {
		row.Nulls(1)
	}
	switch state {
	case Solved:
		row.Int64(int64(try.Elapsed))
		row.TextOrNull(string(try.Result.Kind))
		row.Int32(int32(try.Result.Cases))
		encodeWords(row, try.Result.Kind, o.words)
		row.Text(string(o.verdict))
		row.TextOrNull(o.difference)
		row.TextsOrNull(texts(try.Result.Warnings))
		row.TextsOrNull(texts(try.Result.Deviations))
		row.TextOrNull(o.answerFormat)
		row.Nulls(4)
	case Invalid:
		row.Int64(int64(try.Elapsed))
		row.Nulls(10)
		row.Text(try.Invalid.Message)
		row.Int32(int32(try.Invalid.Line))
		row.Int32(int32(try.Invalid.Column))
	default:
		row.Nulls(10)
		row.Text(string(try.Cause))
		row.Text(try.Message)
		row.Nulls(2)
	}
}

func texts[T fmt.Stringer](notes []T) (all []string) {
	for _, note := range notes {
		all = append(all, note.String())
	}
	return all
}
