package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// sweptPaths is how many paths one sweep keeps.
const sweptPaths = 50_000

// bounds is what the counts say of where a filter's files can be.
type bounds struct {
	files     int64  // the most in the batch
	inPack    string // the most in pack p
	onOutcome string // conditions that their outcomes o meet
}

func (l *listing) bounds() bounds {
	const deviates = `o.deviations IS NOT NULL OR o.answer_format IS NOT NULL`
	if l.changedBy.run != 0 { // the counts leave out the versions that are not current
		return bounds{files: l.changedBy.files, inPack: `p.files + 1`}
	}
	batch := l.batch
	b := bounds{files: batch.Files, inPack: `p.files`}
	for _, c := range []struct {
		applies bool
		bounds
	}{
		{l.State == Queued, bounds{batch.Queued, `p.files * (p.state = 'open')::integer`, ``}},
		{l.State == Running, bounds{batch.Running, `p.files * (p.id IN (SELECT pack_id FROM _puzzleq.claim))::integer`, ``}},
		{l.State == Cancelled, bounds{batch.Cancelled, `p.files * (p.state = 'cancelled')::integer`, ``}},
		{l.State == Solved, bounds{batch.Solved, `p.solved`, ` AND o.state = 'solved'`}},
		{l.State == Invalid, bounds{batch.Invalid, `p.invalid`, ` AND o.state = 'invalid'`}},
		{l.State == Failed || l.Cause != "", bounds{batch.Failed, `p.failed`, ` AND o.state = 'failed'`}},
		{l.Verdict == Match, bounds{batch.Matched, `p.matched`, ` AND o.verdict = 'match'`}},
		{l.Verdict == Mismatch, bounds{batch.Mismatched, `p.mismatched`, ` AND o.verdict = 'mismatch'`}},
		{l.Verdict == Unchecked, bounds{batch.Solved - batch.Matched - batch.Mismatched,
			`p.solved - p.matched - p.mismatched`, ` AND o.verdict = 'unchecked'`}},
		{l.Problems && !l.Strict, bounds{batch.Invalid + batch.Failed + batch.Mismatched, `p.invalid + p.failed + p.mismatched`, ` AND o.problem_path IS NOT NULL`}},
		{l.Problems && l.Strict, bounds{batch.Invalid + batch.Failed + batch.Mismatched + batch.Deviating + batch.Unexamined,
			`p.invalid + p.failed + p.mismatched + p.deviating + p.solved * (p.solver_version IS NOT DISTINCT FROM '1')::integer`,
			` AND (o.problem_path IS NOT NULL OR ` + deviates + ` OR p.solver_version = '1')`}},
		{l.Deviating, bounds{batch.Deviating, `p.deviating`, ` AND (` + deviates + `)`}},
		{l.Warned, bounds{batch.Warned, `p.warned`, ` AND o.warnings IS NOT NULL`}},
		{l.Missing, bounds{batch.Missing, `p.files * (p.missing > 0)::integer`, ``}},
		{l.Others, bounds{batch.OtherProblems, `p.others`, ` AND o.state = 'invalid'`}},
		{l.Ours && l.onlyProblems(), bounds{batch.Invalid - batch.OtherProblems + batch.Failed + batch.Mismatched,
			`p.invalid - p.others + p.failed + p.mismatched`, ` AND o.problem_path IS NOT NULL`}},
	} {
		if c.applies {
			b = bounds{min(b.files, c.files), `least(` + b.inPack + `, ` + c.inPack + `)`, b.onOutcome + c.onOutcome}
		}
	}
	return b
}

// sweep returns, in order, the first paths beyond After whose files may pass the
// filter. It reads pack by pack, which costs a tenth of reading in order of path.
// In a pack where few outcomes pass, it starts from those.
func (l *listing) sweep(ctx context.Context, tx pgx.Tx) ([]string, error) {
	b := l.bounds()
	onFile := l.versions.condition
	if l.changedBy.run != 0 {
		onFile = l.changedBy.condition(l.batch.id, `f.changed_at IS NOT NULL`)
	}
	// A file without a kind may have got one from its outcome.
	onFile += ` AND ` + l.direction.beyond(`f.path`) + ` AND (@kind = '' OR f.kind = @kind) IS NOT FALSE`
	if l.Others {
		onFile += ` AND f.other_problem`
	}
	if l.Missing {
		onFile += ` AND f.missing`
	}
	if l.Ours {
		onFile += ` AND NOT (f.other_problem AND EXISTS (SELECT FROM _puzzleq.outcome WHERE file_id = f.id AND state = 'invalid' OFFSET 0))`
	}
	rows, err := tx.Query(ctx, `
		SELECT f.path FROM _puzzleq.pack p, LATERAL (SELECT `+b.inPack+` AS files) chosen, LATERAL (
		    SELECT f.path FROM _puzzleq.file f WHERE chosen.files * @rare >= p.files AND f.id BETWEEN p.first_file AND p.last_file AND f.pack_id = p.id AND `+onFile+`
		    UNION ALL
		    SELECT f.path FROM _puzzleq.outcome o,
		    LATERAL (SELECT f.path FROM _puzzleq.file f WHERE f.id = o.file_id AND f.pack_id = p.id AND `+onFile+` OFFSET 0) f
		    WHERE chosen.files * @rare < p.files AND o.file_id BETWEEN p.first_file AND p.last_file`+b.onOutcome+` OFFSET 0) f
		WHERE p.batch_id = @batch AND chosen.files > 0`,
		pgx.NamedArgs{"batch": l.batch.id, "after": l.After, "kind": string(l.Kind), "rare": rare})
	if err != nil {
		return nil, err
	}
	var paths []string
	var last string // of those kept, once there have been too many
	for rows.Next() {
		path := rows.RawValues()[0]
		if last != "" && (string(path) > last) != (l.direction == backward) || !l.paths.matches(path) {
			continue
		}
		if paths = append(paths, string(path)); len(paths) == 2*sweptPaths {
			paths = l.firstPaths(paths)
			last = paths[sweptPaths-1]
		}
	}
	return l.firstPaths(paths), rows.Err()
}

func (l *listing) firstPaths(paths []string) []string {
	if slices.Sort(paths); l.direction == backward {
		slices.Reverse(paths)
	}
	return paths[:min(len(paths), sweptPaths)]
}
