package store

import (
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

// A selection is a filter on one batch, with what is known of where its files lie.
type selection struct {
	Filter
	batch    Batch
	versions string   // a condition on f that leaves one version of each path at most
	ofCause  int64    // how many of the batch's files failed of the filter's Cause
	paths    []string // if not nil, the only paths to look at, in order
	until    string   // if not empty, the last path to look at
}

// wantsShortlist reports whether reading the path lists beats reading the files that the batch's counts leave.
func (f selection) wantsShortlist() bool {
	_, files := f.packs()
	wholeBatch := files == f.batch.Files
	return (f.Search != "" || f.Kind != "") && (wholeBatch || files > sparseOutcomes)
}

// query returns the part of a page's statement from FROM on, or "" if the batch's counts rule out any file.
//
// A row of file_state costs some ten times as much as a row of one table. So one table
// yields candidates c, thinned as far as its own columns allow, and file_state has the last word.
func (f selection) query(size int) (string, pgx.NamedArgs, error) {
	args := pgx.NamedArgs{
		"batch": f.batch.id, "after": f.After, "until": f.until, "paths": f.paths, "size": size, "search": string(f.lowerSearch()),
		"state": string(f.State), "verdict": string(f.Verdict), "cause": string(f.Cause), "kind": string(f.Kind),
	}
	if f.Glob != "" {
		pattern, err := globPattern(f.Glob)
		if err != nil {
			return "", nil, err
		}
		args["glob"] = pattern
	}
	packs, files := f.packs()
	if files == 0 {
		return "", nil, nil
	}
	chosen := f.versions + f.onOutcome("f") + and(f.State != "", `f.state = @state`) + and(f.Kind != "", `f.kind = @kind`)
	onPacks := `p.batch_id = @batch` + packs
	onFile := f.onKind("f") + f.onPath("f.path")
	var candidates string
	switch {
	case f.paths != nil:
		return `unnest(@paths::text[]) WITH ORDINALITY c (path, n),
			LATERAL (SELECT * FROM _puzzleq.file_state WHERE batch_id = @batch AND path = c.path OFFSET 0) f
			WHERE ` + chosen + and(f.Problems, isProblem) + f.onPath(`c.path COLLATE "C"`) + ` ORDER BY c.n LIMIT @size`, args, nil
	case f.onlyProblems():
		candidates = `SELECT o.file_id AS id, o.problem_path AS path FROM _puzzleq.outcome o WHERE o.batch_id = @batch` +
			and(f.Cause != "", `o.state = 'failed'`) + // which lets the index of causes serve
			f.onOutcome("o") + and(f.State != "", `o.state = @state`) + f.onKind("o") + f.onPath("o.problem_path")
	case files == f.batch.Files && f.Kind == "":
		return `_puzzleq.file_state f WHERE f.batch_id = @batch AND ` + chosen + onFile + ` ORDER BY f.path LIMIT @size`, args, nil
	case files == f.batch.Files:
		candidates = inPathOrder + onFile
	case f.onOutcome("o") != "" && files <= sparseOutcomes:
		candidates = `SELECT f.id, f.path FROM _puzzleq.pack p,
			LATERAL (SELECT unnest(p.minority) AS file_id WHERE ` + f.inMinority() + ` UNION ALL
			         SELECT o.file_id FROM _puzzleq.outcome o WHERE NOT ` + f.inMinority() + `
			         AND o.file_id BETWEEN p.first_file AND p.last_file` + f.onOutcome("o") + ` OFFSET 0) o,
			LATERAL (SELECT f.id, f.path FROM _puzzleq.file f WHERE f.id = o.file_id AND f.pack_id = p.id` + onFile + ` OFFSET 0) f
			WHERE ` + onPacks
	case f.onOutcome("o") == "" && files <= sparseFiles:
		candidates = `SELECT f.id, f.path FROM _puzzleq.pack p,
			LATERAL (SELECT f.id, f.path FROM _puzzleq.file f WHERE ` + isMember + onFile + ` OFFSET 0) f WHERE ` + onPacks
	default:
		// The first test is the cheapest way past the finished part of a batch.
		candidates = inPathOrder + ` AND (f.id >= (SELECT min(p.first_file) FROM _puzzleq.pack p WHERE ` + onPacks + `)) IS TRUE` + onFile + `
			AND (f.pack_id IN (SELECT p.id FROM _puzzleq.pack p WHERE ` + onPacks + `)) IS TRUE`
	}
	return `(` + candidates + ` ORDER BY path OFFSET 0) c, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = c.id OFFSET 0) f
		WHERE ` + chosen + ` ORDER BY c.path LIMIT @size`, args, nil
}

const (
	inPathOrder = `SELECT f.id, f.path FROM _puzzleq.file f WHERE f.batch_id = @batch`
	isProblem   = `(f.state IN ('invalid', 'failed') OR f.verdict = 'mismatch')`
)

// and returns a condition to append to others, if it applies.
func and(applies bool, condition string) string {
	if !applies {
		return ""
	}
	return ` AND ` + condition
}

func (f Filter) lowerSearch() []byte { return appendLower(nil, []byte(f.Search)) }

func (f selection) onPath(column string) string {
	folded := column
	if hasLetter(f.lowerSearch()) {
		folded = `lower(` + column + `)`
	}
	return ` AND ` + column + ` > @after` + and(f.until != "", column+` <= @until`) +
		and(f.Search != "", `strpos(`+folded+`, @search) > 0`) + and(f.Glob != "", column+` ~ @glob`)
}

// onKind lets a row without a kind pass, since file_state may take one from the other table.
func (f Filter) onKind(table string) string {
	return and(f.Kind != "", `(`+table+`.kind = @kind) IS NOT FALSE`)
}

// onOutcome serves both the table outcome, whose index of warnings needs the test for NULL, and file_state.
func (f Filter) onOutcome(table string) string {
	return and(f.Verdict != "", table+`.verdict = @verdict`) + and(f.Cause != "", table+`.cause = @cause`) +
		and(f.Warned, table+`.warnings IS NOT NULL AND `+table+`.warnings <> '{}'`)
}

func (f Filter) onlyProblems() bool {
	return f.Problems || f.State == Invalid || f.State == Failed || f.Verdict == Mismatch || f.Cause != ""
}

// packs returns conditions on the packs p that can hold chosen files, and how many files at most are chosen.
func (f selection) packs() (conditions string, files int64) {
	b := f.batch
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
	narrow(f.State == Failed, `p.failed > 0`, b.Failed)
	narrow(f.Cause != "", `p.failed > 0`, f.ofCause)
	narrow(f.State == Cancelled, hasCancelled, b.Cancelled)
	narrow(f.Verdict == Match, `p.matched > 0`, b.Matched)
	narrow(f.Verdict == Mismatch, `p.mismatched > 0`, b.Mismatched)
	narrow(f.Verdict == Unchecked, `p.solved > p.matched + p.mismatched`, b.Solved-b.Matched-b.Mismatched)
	narrow(f.Warned, `p.warned > 0`, b.Warned)
	return conditions, files
}
