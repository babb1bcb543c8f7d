package worker

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/internal/words"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

var outcomeColumns = []string{
	"batch_id", "file_id", "state", "problem_path", "solve_ns",
	"kind", "cases", "word", "words", "verdict", "difference", "differences", "warnings", "deviations", "answer_format",
	"cause", "error", "error_line", "error_column",
}

// insertOutcomes stores the final attempt at each file, with its result.
func insertOutcomes(ctx context.Context, tx pgx.Tx, batch int32, outcomes []*attempt) error {
	inTables := map[solver.Kind][]*attempt{}
	var problems []int64
	reused := make([]any, 0, len(outcomeColumns))
	rows := pgx.CopyFromSlice(len(outcomes), func(i int) ([]any, error) {
		a := outcomes[i]
		var problemPath zeronull.Text
		if a.result == nil || a.verdict == store.Mismatch {
			problemPath, problems = zeronull.Text(a.path), append(problems, a.id)
		}
		row := append(reused, batch, a.id, string(a.state()), problemPath)
		switch a.state() {
		case store.Solved:
			r, packed := a.result, words.Of(a.result)
			var word *int64
			if len(packed) == 0 && len(r.Values) > 0 {
				inTables[r.Kind] = append(inTables[r.Kind], a)
			} else if len(packed) == 1 && !words.InArray(r.Kind) {
				word, packed = &packed[0], nil
			}
			return append(row, int64(a.elapsed), zeronull.Text(r.Kind), r.Cases, word, packed, string(a.verdict), zeronull.Text(a.difference),
				zeronull.Text(a.differences), texts(r.Warnings), texts(r.Deviations), zeronull.Text(a.answerFormat), nil, nil, nil, nil), nil
		case store.Invalid:
			return append(row, int64(a.elapsed), nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, a.invalid.Message, a.invalid.Line, a.invalid.Column), nil
		}
		return append(row, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, nil, string(a.cause), a.message, nil, nil), nil
	})
	if _, err := tx.CopyFrom(ctx, pgx.Identifier{"_puzzleq", "outcome"}, outcomeColumns, rows); err != nil {
		return err
	}
	for kind, solved := range inTables {
		if err := insertAnswers(ctx, tx, kind, solved); err != nil {
			return err
		}
	}
	// problem_path puts a file in the index of problems, which is only for current versions. Clear it for files that
	// were replaced while they were queued.
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.outcome SET problem_path = NULL
		WHERE file_id = ANY (ARRAY(SELECT id FROM _puzzleq.file WHERE id = ANY ($1) AND NOT is_current))`, problems)
	return err
}

// insertAnswers stores, with one row for each answer, the results that package words cannot pack into their outcome.
func insertAnswers(ctx context.Context, tx pgx.Tx, kind solver.Kind, solved []*attempt) error {
	columns := []string{"file_id"}
	for _, column := range kind.Columns() {
		columns = append(columns, column.Name)
	}
	row, values := make([]any, len(columns)), []int32(nil)
	_, err := tx.CopyFrom(ctx, strings.Split(words.Table(kind), "."), columns, pgx.CopyFromFunc(func() ([]any, error) {
		if len(values) == 0 && len(solved) == 0 {
			return nil, nil
		}
		if len(values) == 0 {
			row[0], values, solved = solved[0].id, solved[0].result.Values, solved[1:]
		}
		for i := 1; i < len(row); i, values = i+1, values[1:] {
			if row[i] = values[0]; values[0] == solver.None {
				row[i] = nil
			}
		}
		return row, nil
	}))
	return err
}

func texts[T fmt.Stringer](notes []T) (all []string) {
	for _, note := range notes {
		all = append(all, note.String())
	}
	return all
}

// charge records failed attempts, and adds them to their files' counts. One with the cause "lost" is recorded too, but
// does not count in the column attempts.
func (c *claim) charge(ctx context.Context, tx pgx.Tx, failures []*attempt) error {
	if len(failures) == 0 {
		return nil
	}
	var causes, messages []string
	for _, a := range failures {
		causes, messages = append(causes, string(a.cause)), append(messages, a.message)
	}
	_, err := tx.Exec(ctx, `
		WITH charged AS (
		    UPDATE _puzzleq.file f SET tries = tries + 1, attempts = attempts + (t.cause <> 'lost')::integer
		    FROM unnest($1::bigint[], $2::text[], $3::text[]) t (id, cause, error) WHERE f.id = t.id
		    RETURNING f.id, f.tries, t.cause, t.error)
		INSERT INTO _puzzleq.failed_try (file_id, try, cause, error, worker, started_at) SELECT *, $4, $5 FROM charged`,
		idsOf(failures), causes, messages, c.worker, c.startedAt)
	return err
}

func idsOf(attempts []*attempt) []int64 {
	ids := make([]int64, len(attempts))
	for i, a := range attempts {
		ids[i] = a.id
	}
	return ids
}
