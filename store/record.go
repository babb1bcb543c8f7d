package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// A Try is what came of one [Job]. One of Result, Invalid and Cause is set.
type Try struct {
	Result  *solver.Result
	Invalid *solver.Error
	Cause   Cause
	Message string // goes with Cause; valid UTF-8 without NUL
	Elapsed time.Duration
}

// An outcome is a row of the table outcome.
type outcome struct {
	*member
	*Try
	state      State
	verdict    Verdict
	difference string
}

// A recording is a pack's tries, sorted by what becomes of their files.
type recording struct {
	outcomes []outcome
	results  map[solver.Kind][]fileResult
	failures []failure
	again    []int64 // charged an attempt, with attempts left
	untried  []int64

	solved, invalid, failed, matched, mismatched, warned int
	causes                                               map[Cause]int
}

// Record closes the pack with the tries at its first len(tries) jobs. Files
// that were not tried, or may be tried again, move to new packs, whose tickets
// it returns beside a count of the outcomes. It returns [ErrLost], and stores
// nothing, if the pack is no longer this claim's to close.
func (c *Claim) Record(ctx context.Context, tries []Try) (outcomes map[State]int, tickets []Ticket, err error) {
	outcomes, tickets, err = c.commit(ctx, tries)
	switch {
	case !refusesData(err) || len(tries) == 0:
		return outcomes, tickets, err
	case len(c.members) > 1:
		// No repeat would help, and only packs of one can tell whose answers are at fault.
		tickets, err = c.scatter(ctx)
		return nil, tickets, err
	}
	return c.commit(ctx, []Try{{Cause: Panic, Message: fmt.Sprintf("Postgres refused its answers: %.300q", err)}})
}

func (c *Claim) commit(ctx context.Context, tries []Try) (outcomes map[State]int, tickets []Ticket, err error) {
	r := c.sortTries(tries)
	err = c.write(ctx, "record a pack", func(tx pgx.Tx) (err error) {
		tickets, err = c.record(ctx, tx, r)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	outcomes = map[State]int{}
	for _, o := range r.outcomes {
		outcomes[o.state]++
	}
	return outcomes, tickets, nil
}

func (c *Claim) sortTries(tries []Try) *recording {
	r := &recording{outcomes: make([]outcome, 0, len(tries)), results: map[solver.Kind][]fileResult{}, causes: map[Cause]int{}}
	for i := range tries {
		o := outcome{member: &c.members[i], Try: &tries[i]}
		switch {
		case o.Result != nil:
			o.state = Solved
			o.verdict, o.difference = judge(o.Result, o.expected, c.expected[i])
			if len(o.Result.Values) > 0 {
				r.results[o.Result.Kind] = append(r.results[o.Result.Kind], fileResult{o.id, o.Result})
			}
		case o.Invalid != nil:
			o.state = Invalid
		default:
			o.state = Failed
			r.failures = append(r.failures, failure{o.id, o.Cause, o.Message})
			if !c.lastTry {
				r.again = append(r.again, o.id)
				continue
			}
		}
		r.add(o)
	}
	for _, m := range c.members[len(tries):] {
		r.untried = append(r.untried, m.id)
	}
	return r
}

func (r *recording) add(o outcome) {
	r.outcomes = append(r.outcomes, o)
	count := func(n *int, when bool) {
		if when && o.current {
			*n++
		}
	}
	count(&r.solved, o.state == Solved)
	count(&r.invalid, o.state == Invalid)
	count(&r.failed, o.state == Failed)
	count(&r.matched, o.verdict == Match)
	count(&r.mismatched, o.verdict == Mismatch)
	count(&r.warned, o.Result != nil && len(o.Result.Warnings) > 0)
	if o.state == Failed && o.current {
		r.causes[o.Cause]++
	}
}

func (c *Claim) record(ctx context.Context, tx pgx.Tx, r *recording) ([]Ticket, error) {
	splits := len(r.again)+len(r.untried) > 0
	if splits {
		if err := lock(ctx, tx, batchLocks, c.batch, shared); err != nil {
			return nil, err
		}
	}
	var revision int32
	err := tx.QueryRow(ctx, `
		UPDATE _puzzleq.pack
		SET state = 'done', finished_at = now(), started_at = $3, worker = $4, solver_version = $5,
		    solved = $6, invalid = $7, failed = $8, matched = $9, mismatched = $10, warned = $11,
		    causes = nullif($12::jsonb, '{}'), minority = $13
		WHERE id = $1 AND state = 'open' AND dispatch = $2
		RETURNING revision`, c.pack, c.dispatch, c.startedAt, c.shift.worker, solver.Version,
		r.solved, r.invalid, r.failed, r.matched, r.mismatched, r.warned, r.causes, r.minority()).Scan(&revision)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, ErrLost
	}
	if err != nil {
		return nil, err
	}
	if err := c.insertOutcomes(ctx, tx, r); err != nil {
		return nil, err
	}
	tickets, err := splitRest(ctx, tx, c.pack, r.again, r.untried)
	if err != nil {
		return nil, err
	}
	if revision != c.revision {
		if err := catchUp(ctx, tx, r.outcomes); err != nil {
			return nil, err
		}
	}
	if splits || revision != c.revision {
		if err := recount(ctx, tx, []uuid.UUID{c.pack}); err != nil {
			return nil, err
		}
	}
	// Last, so that the claim can be renewed during a long commit.
	_, err = tx.Exec(ctx, `DELETE FROM _puzzleq.claim WHERE pack_id = $1`, c.pack)
	return tickets, err
}

func (c *Claim) insertOutcomes(ctx context.Context, tx pgx.Tx, r *recording) error {
	err := copyIn(ctx, tx, `_puzzleq.outcome (batch_id, file_id, state, problem_path, solve_ns, kind, cases, verdict,
		difference, warnings, cause, error, error_line, error_column)`, slices.Values(r.outcomes), func(row *copyRow, o outcome) {
		row.start(14)
		row.int32(c.batch)
		o.encode(row)
	})
	if err != nil {
		return err
	}
	for kind, results := range r.results {
		if err := insertResults(ctx, tx, kind, results); err != nil {
			return err
		}
	}
	return insertFailures(ctx, tx, c.shift.worker, c.startedAt, r.failures)
}

func (o outcome) encode(row *copyRow) {
	row.int64(o.id)
	row.text(string(o.state))
	if o.current && (o.state != Solved || o.verdict == Mismatch) {
		row.text(o.path)
	} else {
		row.null()
	}
	switch o.state {
	case Solved:
		row.int64(int64(o.Elapsed))
		row.textOrNull(string(o.Result.Kind))
		row.int32(int32(o.Result.Cases))
		row.text(string(o.verdict))
		row.textOrNull(o.difference)
		encodeWarnings(row, o.Result.Warnings)
		row.nulls(4)
	case Invalid:
		row.int64(int64(o.Elapsed))
		row.nulls(6)
		row.text(o.Invalid.Message)
		row.int32(int32(o.Invalid.Line))
		row.int32(int32(o.Invalid.Column))
	default:
		row.nulls(6)
		row.text(string(o.Cause))
		row.text(o.Message)
		row.nulls(2)
	}
}

func encodeWarnings(row *copyRow, warnings []solver.Warning) {
	if len(warnings) == 0 {
		row.null()
		return
	}
	texts := make([]string, len(warnings))
	for i, warning := range warnings {
		texts[i] = warning.String()
	}
	row.texts(texts)
}

// catchUp mends outcomes whose files were superseded or given an answer while they were being solved.
func catchUp(ctx context.Context, tx pgx.Tx, outcomes []outcome) error {
	ids := make([]int64, len(outcomes))
	for i, o := range outcomes {
		ids[i] = o.id
	}
	_, err := tx.Exec(ctx, `
		UPDATE _puzzleq.outcome o SET problem_path = NULL
		FROM _puzzleq.file f WHERE f.id = ANY ($1) AND NOT f.is_current AND o.file_id = f.id`, ids)
	if err != nil {
		return err
	}
	return settleVerdicts(ctx, tx, ids)
}
