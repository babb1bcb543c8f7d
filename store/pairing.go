package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// pair gives each input its best answer, now that the whole source has been seen.
func (s *Scan) pair(ctx context.Context, dispatch func([]Ticket)) error {
	var more bool
	err := s.fenced(ctx, "pair answers with inputs", exclusive, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM _puzzleq.expected WHERE batch_id = $1) OR EXISTS (SELECT FROM _puzzleq.pairing WHERE batch_id = $1)`,
			s.packer.batch).Scan(&more)
		if err != nil || !more {
			return err
		}
		return s.listPairings(ctx, tx)
	})
	for err == nil && more {
		var step pairingStep
		err = s.fenced(ctx, "settle verdicts", exclusive, func(tx pgx.Tx) error {
			if done, err := committed(ctx, tx, step.tickets); done || err != nil {
				return err
			}
			step, err = s.applyPairings(ctx, tx)
			return err
		})
		if err == nil {
			dispatch(step.tickets)
			s.tally.Changed += step.changed
			s.tally.Unchanged = max(0, s.tally.Unchanged-step.changed)
			more = step.files > 0
		}
	}
	return err
}

// listPairings fills the work list. An answer serves only its best-named input,
// so that A.ans is not taken for the answer of a.in while there is an A.in.
func (s *Scan) listPairings(ctx context.Context, tx pgx.Tx) error {
	// An answer may only seem deleted if part of the source was unreadable.
	_, err := tx.Exec(ctx, `
		WITH outdated AS (DELETE FROM _puzzleq.pairing WHERE batch_id = $1)
		DELETE FROM _puzzleq.expected
		WHERE batch_id = $1 AND scan < $2 AND wanted_scan = $2
		  AND NOT EXISTS (SELECT FROM _puzzleq.skip WHERE batch_id = $1 AND unreadable)`, s.packer.batch, s.number)
	if err != nil {
		return err
	}
	return execByHash(ctx, tx, `
		WITH target AS (
		    SELECT path, sha256, scan, unnest(input_keys) AS key, unnest(input_paths) AS input_path, unnest(input_ranks) AS rank
		    FROM _puzzleq.expected WHERE batch_id = $1),
		offer AS (
		    SELECT f.id, t.path, t.sha256, t.scan, t.rank, t.input_path = f.path AS exact,
		           rank() OVER (PARTITION BY t.path ORDER BY t.rank, t.input_path = f.path DESC) AS choice
		    FROM target t JOIN _puzzleq.file f ON coalesce(f.pair_key, f.path) = t.key
		    WHERE f.batch_id = $1 AND f.is_current),
		best AS (SELECT DISTINCT ON (id) * FROM offer WHERE choice = 1 ORDER BY id, scan DESC, rank, exact DESC, path)
		INSERT INTO _puzzleq.pairing
		SELECT $1, f.id, best.path
		FROM _puzzleq.file f LEFT JOIN best USING (id)
		WHERE f.batch_id = $1 AND f.is_current
		  AND (f.expected_path, f.expected_sha256) IS DISTINCT FROM (best.path, best.sha256)`, s.packer.batch)
}

type pairingStep struct {
	files   int
	changed int64
	tickets []Ticket
}

// applyPairings works off the head of the list. A file from a scan that was
// never sealed has had no final verdict, so it takes its answer in place. Any
// other gets a new version, unless the answer was only renamed.
func (s *Scan) applyPairings(ctx context.Context, tx pgx.Tx) (step pairingStep, err error) {
	type pairing struct {
		weighedFile
		Answer  *string
		InPlace bool
	}
	// Retry may have superseded a listed file, so each stands for its path's current version.
	pairings, err := collect(ctx, tx, pgx.RowToStructByPos[pairing], `
		WITH next AS (
		    SELECT p.file_id, f.id, f.size, f.work_ns, e.path,
		           f.scan > $2 OR f.expected_sha256 IS NOT DISTINCT FROM e.sha256 AS in_place,
		           sum(f.size + coalesce(e.size, 0)) OVER (ORDER BY p.file_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before
		    FROM (SELECT * FROM _puzzleq.pairing WHERE batch_id = $1 ORDER BY file_id LIMIT $3) p
		    JOIN _puzzleq.file listed ON listed.id = p.file_id
		    CROSS JOIN LATERAL (
		        SELECT * FROM _puzzleq.file WHERE batch_id = $1 AND path = listed.path ORDER BY version DESC LIMIT 1) f
		    LEFT JOIN LATERAL (SELECT * FROM _puzzleq.expected WHERE batch_id = $1 AND path = p.expected_path LIMIT 1) e ON true),
		taken AS (SELECT * FROM next WHERE coalesce(before, 0) < $4),
		done AS (DELETE FROM _puzzleq.pairing WHERE batch_id = $1 AND file_id <= (SELECT max(file_id) FROM taken))
		SELECT id, size, work_ns, path, in_place FROM taken ORDER BY id`, s.packer.batch, s.sealed, maxPackFiles, answerGroupBytes)
	if err != nil {
		return step, err
	}
	var ids []int64
	var outdated []weighedFile
	var answers, laterAnswers []*string
	for _, p := range pairings {
		if p.InPlace {
			ids, answers = append(ids, p.ID), append(answers, p.Answer)
		} else {
			outdated, laterAnswers = append(outdated, p.weighedFile), append(laterAnswers, p.Answer)
		}
	}
	copies, tickets, err := s.packer.reversion(ctx, tx, outdated)
	if err != nil {
		return step, err
	}
	ids, answers = append(ids, copies...), append(answers, laterAnswers...)
	step = pairingStep{files: len(pairings), changed: int64(len(copies)), tickets: tickets}
	return step, amend(ctx, tx, ids, func() error {
		_, err := tx.Exec(ctx, `
			UPDATE _puzzleq.file f
			SET (expected_path, expected_sha256, expected_blob, expected_offset, expected_size) = (
			    SELECT path, sha256, blob_id, blob_offset, size FROM _puzzleq.expected WHERE batch_id = $1 AND path = p.answer)
			FROM unnest($2::bigint[], $3::text[]) p (id, answer) WHERE f.id = p.id`, s.packer.batch, ids, answers)
		if err != nil {
			return err
		}
		return settleVerdicts(ctx, tx, ids)
	})
}
