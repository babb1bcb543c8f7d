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

// The most files worth reading pack by pack and sorting, rather than in order
// of path. Those that are found by their outcome cost a look-up each.
const sparseFiles, sparseOutcomes = 100_000, 20_000

func (f Filter) texts() []string {
	return []string{string(f.State), string(f.Verdict), string(f.Cause), string(f.Kind), f.Glob, f.Search, f.After}
}

// query returns the part of a page's statement from FROM on, or "" if the batch's counts rule out any file.
//
// A row of file_state costs some ten times as much as a row of one table. So one table
// yields candidates c, thinned as far as its own columns allow, and file_state has the last word.
func (f Filter) query(batch Batch, versions string, size int) (string, pgx.NamedArgs, error) {
	args := pgx.NamedArgs{
		"batch": batch.id, "after": f.After, "size": size, "search": asciiLower(f.Search),
		"state": string(f.State), "verdict": string(f.Verdict), "cause": string(f.Cause), "kind": string(f.Kind),
	}
	if f.Glob != "" {
		pattern, err := globPattern(f.Glob)
		if err != nil {
			return "", nil, err
		}
		args["glob"] = pattern
	}
	packs, files := f.packs(batch)
	if files == 0 {
		return "", nil, nil
	}
	chosen := versions + f.onOutcome("f") + and(f.State != "", `f.state = @state`) + and(f.Kind != "", `f.kind = @kind`)
	onPacks := `p.batch_id = @batch` + packs
	onFile := f.onKind("f") + f.onPath("f.path")
	candidates, join := "", `id = c.id`
	switch {
	case f.onlyProblems():
		candidates = `SELECT o.file_id AS id, o.problem_path AS path FROM _puzzleq.outcome o WHERE o.batch_id = @batch` +
			f.onOutcome("o") + and(f.State != "", `o.state = @state`) + f.onKind("o") + f.onPath("o.problem_path")
	case files == batch.Files && f.Kind == "" && f.Search == "":
		return `_puzzleq.file_state f WHERE f.batch_id = @batch AND ` + chosen + onFile + ` ORDER BY f.path LIMIT @size`, args, nil
	case files == batch.Files && f.Kind == "":
		// These columns are all in the index.
		candidates = `SELECT f.path, f.version FROM _puzzleq.file f WHERE f.batch_id = @batch` + onFile
		join = `batch_id = @batch AND path = c.path AND version = c.version`
	case files == batch.Files:
		candidates = f.inPathOrder(onFile)
	case f.onOutcome("o") != "" && files <= sparseOutcomes:
		candidates = `SELECT f.id, f.path FROM _puzzleq.pack p,
			LATERAL (SELECT o.file_id FROM _puzzleq.outcome o WHERE o.file_id BETWEEN p.first_file AND p.last_file` + f.onOutcome("o") + ` OFFSET 0) o,
			LATERAL (SELECT f.id, f.path FROM _puzzleq.file f WHERE f.id = o.file_id AND f.pack_id = p.id` + onFile + ` OFFSET 0) f
			WHERE ` + onPacks
	case f.onOutcome("o") == "" && files <= sparseFiles:
		candidates = `SELECT f.id, f.path FROM _puzzleq.pack p,
			LATERAL (SELECT f.id, f.path FROM _puzzleq.file f WHERE ` + isMember + onFile + ` OFFSET 0) f WHERE ` + onPacks
	default:
		// The first test is the cheapest way past the finished part of a batch.
		candidates = f.inPathOrder(` AND (f.id >= (SELECT min(p.first_file) FROM _puzzleq.pack p WHERE ` + onPacks + `)) IS TRUE` + onFile + `
			AND (f.pack_id IN (SELECT p.id FROM _puzzleq.pack p WHERE ` + onPacks + `)) IS TRUE`)
	}
	return `(` + candidates + ` ORDER BY path OFFSET 0) c, LATERAL (SELECT * FROM _puzzleq.file_state WHERE ` + join + ` OFFSET 0) f
		WHERE ` + chosen + ` ORDER BY c.path LIMIT @size`, args, nil
}

// inPathOrder selects the batch's files f that meet the conditions. For a
// search it reads only from the first hit to the last, which the index alone can find.
func (f Filter) inPathOrder(conditions string) string {
	files := `SELECT f.id, f.path FROM _puzzleq.file f WHERE f.batch_id = @batch` + conditions
	if f.Search == "" {
		return files
	}
	hits := `SELECT h.path FROM _puzzleq.file h WHERE h.batch_id = @batch` + f.onPath("h.path")
	return `WITH first AS MATERIALIZED (` + hits + ` ORDER BY h.path LIMIT 1) ` + files + `
		AND f.path BETWEEN (TABLE first) AND (` + hits + ` AND h.path >= (TABLE first) ORDER BY h.path DESC LIMIT 1)`
}

// and returns a condition to append to others, if it applies.
func and(applies bool, condition string) string {
	if !applies {
		return ""
	}
	return ` AND ` + condition
}

func (f Filter) onPath(column string) string {
	// Folding case is half the cost of a search, and only letters need it.
	folded := column
	if strings.ContainsFunc(asciiLower(f.Search), func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		folded = `lower(` + column + `)`
	}
	return ` AND ` + column + ` > @after` + and(f.Search != "", `strpos(`+folded+`, @search) > 0`) + and(f.Glob != "", column+` ~ @glob`)
}

// onKind lets a row without a kind pass, since file_state may take one from the other table.
func (f Filter) onKind(table string) string {
	return and(f.Kind != "", `(`+table+`.kind = @kind) IS NOT FALSE`)
}

func (f Filter) onOutcome(table string) string {
	return and(f.Verdict != "", table+`.verdict = @verdict`) + and(f.Cause != "", table+`.cause = @cause`) +
		and(f.Warned, table+`.warnings <> '{}'`)
}

func (f Filter) onlyProblems() bool {
	return f.Problems || f.State == Invalid || f.State == Failed || f.Verdict == Mismatch || f.Cause != ""
}

// packs returns conditions on the packs p that can hold chosen files, and how many files at most are chosen.
func (f Filter) packs(b Batch) (conditions string, files int64) {
	files = b.Files
	narrow := func(applies bool, condition string, count int64) {
		if applies {
			conditions, files = conditions+and(true, condition), min(files, count)
		}
	}
	narrow(f.Problems, `p.invalid + p.failed + p.mismatched > 0`, b.Invalid+b.Failed+b.Mismatched)
	narrow(f.State == Queued, `p.state = 'open'`, b.Queued)
	narrow(f.State == Running, `p.id IN (SELECT pack_id FROM _puzzleq.claim)`, b.Running)
	narrow(f.State == Solved, `p.solved > 0`, b.Solved)
	narrow(f.State == Invalid, `p.invalid > 0`, b.Invalid)
	narrow(f.State == Failed || f.Cause != "", `p.failed > 0`, b.Failed)
	narrow(f.State == Cancelled, hasCancelled, b.Cancelled)
	narrow(f.Verdict == Match, `p.matched > 0`, b.Matched)
	narrow(f.Verdict == Mismatch, `p.mismatched > 0`, b.Mismatched)
	narrow(f.Verdict == Unchecked, `p.solved > p.matched + p.mismatched`, b.Solved-b.Matched-b.Mismatched)
	narrow(f.Warned, `p.warned > 0`, b.Warned)
	return conditions, files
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
