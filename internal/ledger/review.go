package ledger

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// readSolved returns the solved ones among files, each with its stored result and verdict.
func readSolved(ctx context.Context, tx pgx.Tx, files []int64) (solved []int64, comparisons []*comparison, err error) {
	results := map[int64]*solver.Result{}
	var id int64
	var result solver.Result
	var words []int64
	var c comparison
	err = postgres.Each(ctx, tx, append([]any{&id, (*string)(&result.Kind), &result.Cases, &words, (*string)(&c.verdict)}, c.fields()...), func() {
		result.Values = AppendValues(nil, result.Kind, words)
		c.result = new(result)
		results[id], solved, comparisons = c.result, append(solved, id), append(comparisons, new(c))
	}, `SELECT f.id, coalesce(o.kind, ''), o.cases, `+Words+`, o.verdict, `+comparisonFields+`
		FROM _puzzleq.file f JOIN _puzzleq.outcome o ON o.file_id = f.id WHERE f.id = ANY ($1) AND o.state = 'solved'`, files)
	if err != nil {
		return nil, nil, err
	}
	return solved, comparisons, readRows(ctx, tx, results)
}

// judgeAgain gives the solved ones among files a verdict on their stored results.
func judgeAgain(ctx context.Context, tx pgx.Tx, files []int64) error {
	solved, comparisons, err := readSolved(ctx, tx, files)
	if err != nil || len(solved) == 0 {
		return err
	}
	if err := judge(ctx, tx, comparisons); err != nil {
		return err
	}
	var verdicts, differences, formats []string
	for _, c := range comparisons {
		verdicts, differences, formats = append(verdicts, string(c.verdict)), append(differences, c.difference), append(formats, c.answerFormat)
	}
	_, err = tx.Exec(ctx, `
		UPDATE _puzzleq.outcome o
		SET verdict = v.verdict, difference = nullif(v.difference, ''), answer_format = nullif(v.format, ''),
		    problem_path = (SELECT path FROM _puzzleq.file WHERE id = v.id AND is_current AND v.verdict = 'mismatch')
		FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[]) v (id, verdict, difference, format)
		WHERE o.file_id = v.id AND (o.verdict <> v.verdict OR v.verdict = 'mismatch' OR coalesce(o.answer_format, '') <> v.format)`,
		solved, verdicts, differences, formats)
	return err
}

// WouldChange tells which files would get another verdict, were they checked under these comparisons. That
// includes every solved file that is unchecked. It only reads. The inputs should fit [MaxResultBytes].
func WouldChange(ctx context.Context, tx pgx.Tx, under map[int64]solver.Comparison) (map[int64]bool, error) {
	solved, comparisons, err := readSolved(ctx, tx, slices.Collect(maps.Keys(under)))
	if err != nil {
		return nil, err
	}
	before := make([]Verdict, len(solved))
	for i, c := range comparisons {
		before[i], c.strictness = c.verdict, under[solved[i]]
	}
	if err := judge(ctx, tx, comparisons); err != nil {
		return nil, err
	}
	changes := map[int64]bool{}
	for i, c := range comparisons {
		changes[solved[i]] = c.verdict != before[i] || c.verdict == Unchecked
	}
	return changes, nil
}

// Misread returns the current files that solver version 1 solved with a warning and no answer. Later ones find them invalid.
func Misread(ctx context.Context, tx pgx.Tx, batch int32) (map[int64]bool, error) {
	unanswered := ``
	for _, kind := range solver.Kinds() {
		unanswered += ` AND NOT EXISTS (SELECT FROM ` + ResultTable(kind) + ` WHERE file_id = o.file_id OFFSET 0)`
	}
	var id int64
	files := map[int64]bool{}
	return files, postgres.Each(ctx, tx, []any{&id}, func() { files[id] = true }, `
		SELECT f.id FROM _puzzleq.pack p, LATERAL (
		    SELECT f.id FROM _puzzleq.outcome o JOIN _puzzleq.file f ON f.id = o.file_id
		    WHERE o.file_id BETWEEN p.first_file AND p.last_file AND o.warnings IS NOT NULL
		    AND f.pack_id = p.id AND f.is_current`+unanswered+` OFFSET 0) f
		WHERE p.batch_id = $1 AND p.warned > 0 AND p.solver_version = '1'`, batch)
}
