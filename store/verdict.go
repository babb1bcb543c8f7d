package store

import (
	"context"

	"github.com/jackc/pgx/v5"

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

// judge compares a result with the contents that readSpans gave for its expected answer.
func judge(result *solver.Result, at span, expected []byte) (verdict Verdict, difference string) {
	switch {
	case at.blob == 0:
		return Unchecked, ""
	case at.damaged(expected):
		return Mismatch, "expected answer: " + errDamaged.Error()
	}
	difference, match := result.Check(expected)
	if match {
		return Match, ""
	}
	return Mismatch, difference
}

// Columns of file f that make a span.
const (
	inputSpan    = `coalesce(f.blob_id, 0), f.blob_offset, f.size`
	expectedSpan = `coalesce(f.expected_blob, 0), coalesce(f.expected_offset, 0), coalesce(f.expected_size, 0)`
)

// settleVerdicts judges the solved ones among files again, from their stored answers.
func settleVerdicts(ctx context.Context, tx pgx.Tx, ids []int64) error {
	var files []File
	var spans []span
	var f File
	var at span
	rows, err := tx.Query(ctx, `
		SELECT f.id, coalesce(o.kind, ''), o.cases, `+expectedSpan+`
		FROM _puzzleq.file f JOIN _puzzleq.outcome o ON o.file_id = f.id
		WHERE f.id = ANY ($1) AND o.state = 'solved'`, ids)
	if err != nil {
		return err
	}
	_, err = pgx.ForEachRow(rows, []any{&f.id, &f.Kind, &f.Cases, &at.blob, &at.offset, &at.size}, func() error {
		f.State = Solved
		files, spans = append(files, f), append(spans, at)
		return nil
	})
	for err == nil && len(files) > 0 {
		n := fitting(spans, maxExpectedBytes, func(at *span) int64 { return at.size })
		err = judgeAgain(ctx, tx, files[:n], spans[:n])
		files, spans = files[n:], spans[n:]
	}
	return err
}

func judgeAgain(ctx context.Context, tx pgx.Tx, files []File, spans []span) error {
	if err := readResults(ctx, tx, files); err != nil {
		return err
	}
	expected, err := readSpans(ctx, tx, spans)
	if err != nil {
		return err
	}
	solved, verdicts, differences := make([]int64, len(files)), make([]Verdict, len(files)), make([]string, len(files))
	for i := range files {
		solved[i] = files[i].id
		verdicts[i], differences[i] = judge(files[i].Result, spans[i], expected[i])
	}
	_, err = tx.Exec(ctx, `
		UPDATE _puzzleq.outcome o
		SET verdict = v.verdict, difference = nullif(v.difference, ''),
		    problem_path = (SELECT path FROM _puzzleq.file WHERE id = v.id AND is_current AND v.verdict = 'mismatch')
		FROM unnest($1::bigint[], $2::text[], $3::text[]) v (id, verdict, difference)
		WHERE o.file_id = v.id AND (o.verdict <> v.verdict OR v.verdict = 'mismatch')`, solved, verdicts, differences)
	return err
}
