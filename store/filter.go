package store

import (
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// A Filter chooses files. A zero field chooses all.
type Filter struct {
	Batch   string
	State   State
	Verdict Verdict
	Cause   Cause
	Kind    solver.Kind
	// Problems chooses what needs a person: invalid and failed files, and mismatches.
	Problems bool
	// Warned chooses solved files with warnings.
	Warned bool
	// Glob matches whole paths, or base names if it has no slash. It knows *, **, ?, [a-z] and {a,b}.
	Glob string
	// Search is a part of the path, in any ASCII case.
	Search string

	After   string // only paths that sort after this one, byte by byte
	Limit   int
	Results bool // fill in [File.Result]
}

// sparseFiles is the most files worth reading pack by pack and sorting, rather than in order of path.
const sparseFiles = 100_000

func (f Filter) texts() []string {
	return []string{string(f.State), string(f.Verdict), string(f.Cause), string(f.Kind), f.Glob, f.Search, f.After}
}

// query returns the part of a page's statement from FROM on, or "" if the batch's counts rule out any file.
func (f Filter) query(batch Batch, versions string, size int) (string, pgx.NamedArgs, error) {
	args := pgx.NamedArgs{"batch": batch.id, "after": f.After, "size": size}
	where := []string{versions}
	add := func(name, value, condition string) {
		if value != "" {
			args[name], where = value, append(where, condition)
		}
	}
	add("state", string(f.State), `f.state = @state`)
	add("verdict", string(f.Verdict), `f.verdict = @verdict`)
	add("cause", string(f.Cause), `f.cause = @cause`)
	add("kind", string(f.Kind), `f.kind = @kind`)
	add("search", asciiLower(f.Search), `strpos(lower(f.path), @search) > 0`)
	if f.Glob != "" {
		pattern, err := globPattern(f.Glob)
		if err != nil {
			return "", nil, err
		}
		add("glob", pattern, `f.path ~ @glob`)
	}
	if f.Warned {
		where = append(where, `f.warnings <> '{}'`)
	}
	conditions := strings.Join(where, " AND ")

	packs, files := f.packs(batch)
	switch {
	case files == 0:
		return "", nil, nil
	case f.onlyProblems():
		return `_puzzleq.outcome o, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = o.file_id OFFSET 0) f
			WHERE o.batch_id = @batch AND o.problem_path > @after AND ` + conditions + `
			ORDER BY o.problem_path LIMIT @size`, args, nil
	case packs == `true`:
		return `_puzzleq.file_state f WHERE f.batch_id = @batch AND f.path > @after AND ` + conditions + `
			ORDER BY f.path LIMIT @size`, args, nil
	}
	// Only ids and paths are sorted; the rest is read for as many as fill the page.
	candidates := `SELECT f.id, f.path FROM _puzzleq.file f WHERE f.batch_id = @batch AND f.path > @after
		AND (f.pack_id IN (SELECT p.id FROM _puzzleq.pack p WHERE p.batch_id = @batch AND ` + packs + `)) IS TRUE`
	if files <= sparseFiles {
		candidates = `SELECT f.id, f.path FROM _puzzleq.pack p,
			LATERAL (SELECT f.id, f.path FROM _puzzleq.file f WHERE ` + isMember + ` OFFSET 0) f
			WHERE p.batch_id = @batch AND ` + packs + ` AND f.path > @after`
	}
	return `(` + candidates + ` ORDER BY f.path OFFSET 0) c, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = c.id OFFSET 0) f
		WHERE ` + conditions + ` ORDER BY c.path LIMIT @size`, args, nil
}

func (f Filter) onlyProblems() bool {
	return f.Problems || f.State == Invalid || f.State == Failed || f.Verdict == Mismatch || f.Cause != ""
}

// packs returns a condition on the packs p that can hold chosen files, and how many files at most are chosen.
func (f Filter) packs(b Batch) (condition string, files int64) {
	switch {
	case f.onlyProblems():
		return `true`, b.Invalid + b.Failed + b.Mismatched
	case f.State == Queued:
		return `p.state = 'open'`, b.Queued
	case f.State == Running:
		return `p.id IN (SELECT pack_id FROM _puzzleq.claim)`, b.Running
	case f.State == Cancelled:
		return hasCancelled, b.Cancelled
	case f.Warned:
		return `p.warned > 0`, b.Warned
	case f.Verdict == Match:
		return `p.matched > 0`, b.Matched
	case f.Verdict == Unchecked:
		return `p.solved > p.matched + p.mismatched`, b.Solved - b.Matched - b.Mismatched
	case f.State == Solved:
		return `p.solved > 0`, b.Solved
	}
	return `true`, b.Files
}

// asciiLower does what lower does to a column with the C collation.
func asciiLower(text string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, text)
}
