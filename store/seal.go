package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// Reasons for the skips that only the seal can decide.
const (
	// NotAPuzzle is the reason for skipping a file that is neither an input nor an answer.
	NotAPuzzle    = "not a puzzle file"
	skipOrphan    = "answer without an input"
	skipOutranked = "its input has a better-named answer"
)

// planPaging makes a page of a work list cost a page. Without statistics, the
// planner would fetch and sort all the rest of the list for each.
const planPaging = `SET LOCAL enable_bitmapscan = off`

// A Tally accounts for every file that a scan met.
type Tally struct {
	New, Changed, Unchanged int64 // inputs; a changed expected answer changes its input
	Answers                 int64 // files used as expected answers
	Skipped                 []SkipCount
	Unreadable              int64
	Resumed                 int64 // cancelled files that were queued again
	Left                    int64 // paths of the batch that the source no longer has
}

// Seal ends the scan: it settles which answer belongs to which input, queues
// cancelled files again, and hands the tickets of any new packs to dispatch.
func (s *Scan) Seal(ctx context.Context, dispatch func([]Ticket)) (Tally, error) {
	if !s.isFirst() {
		err := s.fenced(ctx, "forget deleted answers", shared, func(tx pgx.Tx) error { return s.forgetAnswers(ctx, tx) })
		if err != nil {
			return Tally{}, err
		}
	}
	if err := s.decideHeld(ctx, dispatch); err != nil {
		return Tally{}, err
	}
	if err := s.pair(ctx, dispatch); err != nil {
		return Tally{}, err
	}
	if !s.isFirst() {
		if err := s.resume(ctx, dispatch); err != nil {
			return Tally{}, err
		}
	}
	err := s.fenced(ctx, "seal the batch", exclusive, func(tx pgx.Tx) error {
		if err := s.settleSkips(ctx, tx); err != nil {
			return err
		}
		if err := s.finishTally(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `
			UPDATE _puzzleq.batch SET sealed_scan = scan, first_sealed_scan = coalesce(first_sealed_scan, scan) WHERE id = $1`,
			s.packer.batch)
		return err
	})
	return s.tally, err
}

// decideHeld skips the undecided files that nothing points at, and adds the rest as inputs.
func (s *Scan) decideHeld(ctx context.Context, dispatch func([]Ticket)) error {
	var anyHeld bool
	err := s.fenced(ctx, "sort out undecided files", shared, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.held WHERE batch_id = $1)`, s.packer.batch).Scan(&anyHeld)
		if err != nil || !anyHeld {
			return err
		}
		return execByHash(ctx, tx, `
			WITH passed AS (
			    DELETE FROM _puzzleq.held h
			    WHERE h.batch_id = $1
			      AND NOT EXISTS (SELECT FROM (SELECT unnest(input_keys) FROM _puzzleq.expected WHERE batch_id = $1) t (key)
			                      WHERE t.key = h.pair_key)
			      AND (SELECT true FROM _puzzleq.file f WHERE f.batch_id = $1 AND f.path = h.path LIMIT 1) IS NULL
			    RETURNING path)
			INSERT INTO _puzzleq.skip (batch_id, path, scan, reason, unreadable) SELECT $1, path, $2, $3, false FROM passed
			ON CONFLICT (batch_id, path) DO UPDATE SET scan = $2, reason = $3, unreadable = false`,
			s.packer.batch, s.number, NotAPuzzle)
	})
	for after := ""; err == nil && anyHeld; {
		var inputs []Input
		if inputs, err = s.nextHeld(ctx, after); err != nil || len(inputs) == 0 {
			break
		}
		after = inputs[len(inputs)-1].Path
		var tickets []Ticket
		tickets, err = s.Add(ctx, Chunk{Inputs: inputs})
		dispatch(tickets)
	}
	return err
}

func (s *Scan) nextHeld(ctx context.Context, after string) ([]Input, error) {
	type held struct {
		Path, Key string
		Forced    solver.Kind
		Size      int64
		Body      []byte
	}
	var rows []held
	err := s.read(ctx, "read undecided files", func(tx pgx.Tx) (err error) {
		if _, err := tx.Exec(ctx, planPaging); err != nil {
			return err
		}
		rows, err = collect(ctx, tx, pgx.RowToStructByPos[held], `
		SELECT path, pair_key, forced_kind, size, body
		FROM (SELECT *, sum(size) OVER (ORDER BY path) - size AS before
		      FROM (SELECT * FROM _puzzleq.held WHERE batch_id = $1 AND path > $2 ORDER BY path LIMIT $3) page) h
		WHERE before < $4 ORDER BY path`, s.packer.batch, after, maxPackFiles, maxPackBytes)
		return err
	})
	inputs := make([]Input, len(rows))
	for i, h := range rows {
		inputs[i] = Input{
			Path: h.Path, Key: h.Key, Data: h.Body, Size: h.Size,
			Profile: solver.Inspect(h.Body, h.Forced), KindForced: h.Forced != "",
		}
	}
	return inputs, err
}

func (s *Scan) resume(ctx context.Context, dispatch func([]Ticket)) (err error) {
	if s.dryRun != nil {
		return s.predictResumed(ctx)
	}
	r := requeue{packer: &s.packer, packs: hasCancelled, files: isCancelled, dispatch: dispatch,
		transact: func(fn func(pgx.Tx) error) error { return s.fenced(ctx, "resume cancelled files", exclusive, fn) }}
	s.tally.Resumed, err = r.run(ctx)
	return err
}

// settleSkips forgets old skips of paths that are now in use, and skips the answers that no input took.
func (s *Scan) settleSkips(ctx context.Context, tx pgx.Tx) error {
	var anyAnswers bool
	err := tx.QueryRow(ctx, `
		WITH decided AS (DELETE FROM _puzzleq.held WHERE batch_id = $1),
		outdated AS (
		    DELETE FROM _puzzleq.skip s
		    WHERE s.batch_id = $1 AND s.scan < $2
		      AND (EXISTS (SELECT FROM _puzzleq.file f WHERE f.batch_id = $1 AND f.path = s.path)
		           OR EXISTS (SELECT FROM _puzzleq.expected e WHERE e.batch_id = $1 AND e.path = s.path)))
		SELECT EXISTS (SELECT FROM _puzzleq.expected WHERE batch_id = $1)`, s.packer.batch, s.number).Scan(&anyAnswers)
	if err != nil || !anyAnswers {
		return err
	}
	return execByHash(ctx, tx, `
		INSERT INTO _puzzleq.skip (batch_id, path, scan, reason, unreadable)
		SELECT $1, e.path, e.scan,
		       CASE WHEN EXISTS (SELECT FROM unnest(e.input_paths) t (path)
		                         WHERE (SELECT true FROM _puzzleq.file f WHERE f.batch_id = $1 AND f.path = t.path LIMIT 1)) THEN $2
		            WHEN e.doubtful THEN $3 ELSE $4 END, false
		FROM _puzzleq.expected e
		WHERE e.batch_id = $1
		  AND NOT EXISTS (SELECT FROM _puzzleq.file f WHERE f.batch_id = $1 AND f.is_current AND f.expected_path = e.path)
		ON CONFLICT DO NOTHING`, s.packer.batch, skipOutranked, NotAPuzzle, skipOrphan)
}

func (s *Scan) finishTally(ctx context.Context, tx pgx.Tx) (err error) {
	t := &s.tally
	if t.Skipped, err = countSkips(ctx, tx, s.packer.batch, s.number); err != nil {
		return err
	}
	return tx.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM _puzzleq.skip WHERE batch_id = $1 AND unreadable),
		       (SELECT count(*) FROM _puzzleq.expected e WHERE batch_id = $1 AND scan = $2
		        AND NOT EXISTS (SELECT FROM _puzzleq.skip s WHERE s.batch_id = $1 AND s.path = e.path))`,
		s.packer.batch, s.number).Scan(&t.Unreadable, &t.Answers)
}
