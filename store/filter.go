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

// A Filter chooses files for [Store.Files], and says which details to fill in. A file must pass every field that is
// set. The zero value chooses the current files of every batch.
type Filter struct {
	Batch   string
	State   State
	Verdict Verdict
	Cause   Cause
	Kind    solver.Kind
	// Problems chooses the files that need attention: invalid, failed or mismatched.
	Problems bool
	// Strict widens Problems to files with deviations, and to files that are [File.Unexamined] or [File.Unanswered].
	Strict bool
	// Warned chooses solved files with warnings, and Deviating those with deviations.
	Warned, Deviating bool
	// Ours leaves out the inputs of other puzzles (see [File.OtherProblem]), and Others chooses only them.
	Ours, Others bool
	// Missing chooses the files that are no longer in their source, and Present chooses the rest.
	Missing, Present bool
	// Glob matches whole paths, or base names if it has no slash. It knows *, **, ?, [a-z] and {a,b}.
	Glob string
	// Search is text from a search box. It matches any part of a path. With *, ** or ?, it also matches
	// whole file or folder names as a pattern. Letter case and Unicode composition are ignored, and a
	// backslash also matches a slash.
	Search string

	// AsOf gives the files as they were at that time.
	AsOf time.Time
	// Run chooses the versions, current or not, that the run with this id made or was the last to queue.
	Run int
	// Scope chooses the files that the run with this id is responsible for, as "--scope run" does. Those are the
	// current versions that it made or queued, and those of the runs just before it that were interrupted or have the
	// same note. Files that only moved are left out, unless one that was stored with them has failed.
	Scope int
	// LeftBy chooses the versions that were current when the run with this id had made all its changes, whatever
	// later runs did. Missing and Present then refer to that moment too. The outcomes are the latest ones.
	LeftBy int
	// ChangedBy chooses the versions that the run with this id made, queued again, cancelled or removed, whatever has
	// become of them since. It overrides AsOf and Run.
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

// matchesNothing reports whether the filter has text that Postgres cannot store, and so no path can contain.
func (f *Filter) matchesNothing() bool {
	return slices.ContainsFunc([]string{f.Glob, f.Search, f.After, f.Before}, postgres.RefusesText)
}

// namesRun reports whether the filter names a run in a way whose SQL works for only one batch at a time.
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
	add(f.Scope != 0, `(f.pack_id IN (`+packsInScope(batch.id, f.Scope)+`)) IS TRUE`) // IS TRUE keeps it one hashed set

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

// currentAndMissing returns the SQL conditions that f, a row of file_state, is current and that it is missing.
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
