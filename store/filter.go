package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A Filter chooses files for [Store.Files], and says what comes with them. A zero field chooses all.
type Filter struct {
	Batch   string
	State   State
	Verdict Verdict
	Cause   Cause
	Kind    solver.Kind
	// Problems chooses what needs a person: invalid and failed files, and mismatches.
	Problems bool
	// Strict adds to those the files that deviate, or are not known not to, and those that are [File.Unanswered].
	Strict bool
	// Warned and Deviating choose solved files with warnings, and with deviations.
	Warned, Deviating bool
	// Ours leaves out the inputs of other problems, and Others chooses them.
	Ours, Others bool
	// Missing chooses the files that the source lacks, and Present the others.
	Missing, Present bool
	// Glob matches whole paths, or base names if it has no slash. It knows *, **, ?, [a-z] and {a,b}.
	Glob string
	// Search is what a person types: a part of the path, or whole names in it with *, ** and ?.
	// Case and Unicode composition do not matter, and a backslash also stands for a slash.
	Search string

	// AsOf gives the files as they stood then.
	AsOf time.Time
	// Run chooses the versions that a run made or was the last to queue, current or not.
	Run int
	// Scope chooses the current ones among those, and among those of the runs just before it that were interrupted or have its note.
	Scope int
	// LeftBy takes for current, and for missing, the versions that were so when a run had made all its changes.
	// Their outcomes are those of now.
	LeftBy int
	// ChangedBy chooses the versions that a run made, queued again, cancelled or removed, whatever
	// has become of them since. It overrides AsOf and Run.
	ChangedBy int

	After  string // only paths that sort after this one, byte by byte
	Before string // only paths that sort before this one, and in reverse order: the nearest first
	Limit  int    // the most files to yield

	Results     bool // fill in [File.Result]
	Data        bool // fill in [File.Data]
	Differences bool // fill in [File.Differences], and the Result of a mismatch
}

// ErrBadFilter reports a [Filter] with a state, verdict, cause or kind that does not exist.
var ErrBadFilter = errors.New("bad filter")

func (f *Filter) validate() error {
	return cmp.Or(
		oneOf("state", f.State, States()), oneOf("verdict", f.Verdict, Verdicts()),
		oneOf("cause", f.Cause, Causes()), oneOf("kind", f.Kind, solver.Kinds()))
}

func oneOf[T ~string](name string, value T, known []T) error {
	if value == "" || slices.Contains(known, value) {
		return nil
	}
	return fmt.Errorf("%w: there is no %s %q; choose one of %q", ErrBadFilter, name, value, known)
}

// matchesNothing reports a filter with text that no stored file can have.
func (f *Filter) matchesNothing() bool {
	return slices.ContainsFunc([]string{f.Glob, f.Search, f.After, f.Before}, postgres.RefusesText)
}

// namesRun reports a filter whose conditions are made for one batch at a time.
func (f *Filter) namesRun() bool { return f.Run != 0 || f.ChangedBy != 0 || f.Scope != 0 }

// selection returns the versions of batches that pass the filter, apart from its conditions on paths.
func (f *Filter) selection(batches ...Batch) selection {
	s, batch := selection{batches: batches, asOf: f.AsOf}, batches[0]
	if f.ChangedBy != 0 {
		s.asOf = time.Time{}
	}
	conditions := []string{`true`}
	add := func(applies bool, condition string) {
		if applies {
			conditions = append(conditions, `(`+condition+`)`)
		}
	}
	isCurrent, isMissing := f.currentAndMissing()
	add(f.onlyCurrent() || f.LeftBy != 0, isCurrent)
	add(f.Run != 0 && f.ChangedBy == 0, madeOrQueuedBy(batch.id, f.Run))
	add(f.ChangedBy != 0, changedBy(batch.id, f.ChangedBy))
	add(f.Scope != 0, `(f.pack_id IN (`+packsInScope(batch.id, f.Scope)+`)) IS TRUE`) // which keeps it one hashed set

	add(f.State != "", `f.state = @state`)
	add(f.Kind != "", `f.kind = @kind`)
	// With = the join to the outcomes would become an inner one, which stale statistics can make quadratic.
	add(f.Verdict != "", `f.verdict IS NOT DISTINCT FROM @verdict`)
	add(f.Cause != "", `f.cause IS NOT DISTINCT FROM @cause`)
	const isProblem = `f.state IN ('invalid', 'failed') OR f.verdict = 'mismatch'`
	add(f.Problems && !f.Strict, isProblem)
	add(f.Problems && f.Strict, isProblem+` OR f.deviations <> '{}' OR `+isUnexamined+` OR f.verdict = 'unchecked' AND f.batch_id = ANY (@answered::integer[])`)
	add(f.Warned, `f.warnings <> '{}'`)
	add(f.Deviating, `f.deviations <> '{}'`)
	add(f.Ours, `NOT f.other_problem`)
	add(f.Others, `f.other_problem`)
	add(f.Missing, isMissing)
	add(f.Present, `NOT `+isMissing)

	s.condition = strings.Join(conditions, ` AND `)
	s.args = pgx.NamedArgs{"state": f.State, "kind": f.Kind, "verdict": f.Verdict, "cause": f.Cause}
	return s
}

// onlyCurrent reports whether the filter asks about the batch as it is now.
func (f *Filter) onlyCurrent() bool {
	return f.AsOf.IsZero() && f.Run == 0 && f.ChangedBy == 0 && f.LeftBy == 0
}

// currentAndMissing returns those two conditions on f, a row of file_state.
func (f *Filter) currentAndMissing() (current, missing string) {
	if f.LeftBy != 0 {
		return leftBy(f.LeftBy)
	}
	return `f.is_current`, `f.missing`
}

// onlyProblems reports whether every file that passes is invalid, failed or a mismatch.
func (f *Filter) onlyProblems() bool {
	return f.Problems && !f.Strict || f.Others || f.State == Invalid || f.State == Failed || f.Verdict == Mismatch || f.Cause != ""
}
