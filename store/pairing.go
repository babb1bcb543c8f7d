package store

import (
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"
)

// pair gives each input its best answer, now that the whole source has been seen.
func (s *Scan) pair(ctx context.Context, dispatch func([]Ticket)) error {
	var more bool
	var departed []int64
	err := s.fenced(ctx, "pair answers with inputs", exclusive, func(tx pgx.Tx) (err error) {
		if departed, err = s.findDeparted(ctx, tx); err != nil {
			return err
		}
		err = tx.QueryRow(ctx, `
			WITH outdated AS (DELETE FROM _puzzleq.pairing WHERE batch_id = $1)
			SELECT EXISTS (SELECT FROM _puzzleq.expected WHERE batch_id = $1)
			    OR $2 AND EXISTS (SELECT FROM _puzzleq.file WHERE batch_id = $1 AND expected_path IS NOT NULL)`,
			s.packer.batch, !s.isFirst()).Scan(&more)
		if err != nil || !more {
			return err
		}
		return s.listPairings(ctx, tx, departed)
	})
	s.tally.Left = int64(len(departed))
	for after := int64(math.MinInt64); err == nil && more; {
		var step pairingStep
		err = s.fenced(ctx, "settle verdicts", exclusive, func(tx pgx.Tx) error {
			if done, err := committed(ctx, tx, step.tickets); done || err != nil {
				return err
			}
			step, err = s.applyPairings(ctx, tx, after, departed)
			return err
		})
		if err == nil {
			dispatch(step.tickets)
			s.tally.Changed += step.changed
			s.tally.Unchanged -= step.changed
			after, more = step.last, step.files > 0
		}
	}
	return err
}

// listPairings fills the work list. An answer serves only its best-named input,
// so that A.ans is not taken for the answer of a.in while there is an A.in. A
// departed file comes last in that choice, and never loses the answer that it has.
func (s *Scan) listPairings(ctx context.Context, tx pgx.Tx, departed []int64) error {
	return execByHash(ctx, tx, `
		WITH input AS (
		    SELECT id, path, coalesce(pair_key, path) AS key, expected_path, expected_sha256, d.id IS NOT NULL AS departed
		    FROM _puzzleq.file LEFT JOIN unnest($2::bigint[]) d (id) USING (id) WHERE batch_id = $1 AND is_current),
		target AS (
		    SELECT path, sha256, unnest(input_keys) AS key, unnest(input_paths) AS input_path, unnest(input_ranks) AS rank
		    FROM _puzzleq.expected WHERE batch_id = $1),
		offer AS (
		    SELECT f.id, f.departed, t.path, t.sha256, t.rank,
		           starts_with(f.path || '.', t.input_path || '.') AS exact -- but for a compression suffix
		    FROM target t JOIN input f USING (key)),
		choice AS (SELECT *, rank() OVER (PARTITION BY path ORDER BY departed, rank, exact DESC) AS place FROM offer),
		best AS (SELECT DISTINCT ON (id) * FROM choice WHERE place = 1 ORDER BY id, rank, exact DESC, path)
		INSERT INTO _puzzleq.pairing
		SELECT $1, f.id, best.path
		FROM input f LEFT JOIN best USING (id)
		WHERE (f.expected_path, f.expected_sha256) IS DISTINCT FROM (best.path, best.sha256)
		  AND NOT (f.departed AND best.path IS NULL)`, s.packer.batch, departed)
}

type pairingStep struct {
	files   int
	last    int64 // the last id that it took off the list
	changed int64 // new versions of files that the source still has
	tickets []Ticket
}

// applyPairings works off the head of the list. A file from a scan that was
// never sealed has had no final verdict, so it takes its answer in place. Any
// other gets a new version, unless the answer was only renamed.
func (s *Scan) applyPairings(ctx context.Context, tx pgx.Tx, after int64, departed []int64) (step pairingStep, err error) {
	if _, err := tx.Exec(ctx, planPaging); err != nil {
		return step, err
	}
	type pairing struct {
		weighedFile
		Listed  int64
		Answer  *string
		InPlace bool
	}
	// Retry may have superseded a listed file, so each stands for its path's current version.
	pairings, err := collect(ctx, tx, pgx.RowToStructByPos[pairing], `
		WITH next AS (
		    SELECT p.file_id, f.id, f.size, f.work_ns, e.path,
		           f.scan > $2 OR f.expected_sha256 IS NOT DISTINCT FROM e.sha256 AS in_place,
		           sum(f.size + coalesce(e.size, 0)) OVER (ORDER BY p.file_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before
		    FROM (SELECT * FROM _puzzleq.pairing WHERE batch_id = $1 AND file_id > $5 ORDER BY file_id LIMIT $3) p
		    JOIN _puzzleq.file listed ON listed.id = p.file_id
		    CROSS JOIN LATERAL (
		        SELECT * FROM _puzzleq.file WHERE batch_id = $1 AND path = listed.path ORDER BY version DESC LIMIT 1) f
		    LEFT JOIN LATERAL (SELECT * FROM _puzzleq.expected WHERE batch_id = $1 AND path = p.expected_path LIMIT 1) e ON true),
		taken AS (SELECT * FROM next WHERE coalesce(before, 0) < $4),
		done AS (DELETE FROM _puzzleq.pairing WHERE batch_id = $1 AND file_id > $5 AND file_id <= (SELECT max(file_id) FROM taken))
		SELECT id, size, work_ns, file_id, path, in_place FROM taken ORDER BY id`,
		s.packer.batch, s.sealed, maxPackFiles, answerGroupBytes, after)
	if err != nil {
		return step, err
	}
	step.last = after
	var ids []int64
	var outdated []weighedFile
	var answers, laterAnswers []*string
	for _, p := range pairings {
		step.last = max(step.last, p.Listed)
		if p.InPlace {
			ids, answers = append(ids, p.ID), append(answers, p.Answer)
			continue
		}
		outdated, laterAnswers = append(outdated, p.weighedFile), append(laterAnswers, p.Answer)
		if _, left := slices.BinarySearch(departed, p.Listed); !left {
			step.changed++
		}
	}
	copies, tickets, err := s.packer.reversion(ctx, tx, outdated)
	if err != nil {
		return step, err
	}
	ids, answers = append(ids, copies...), append(answers, laterAnswers...)
	step.files, step.tickets = len(pairings), tickets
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
