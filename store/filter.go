package store

import (
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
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
	// Strict adds to those the files that deviate, or are not known not to.
	Strict bool
	// Warned and Deviating choose solved files with warnings, and with deviations.
	Warned, Deviating bool
	// Ours leaves out the inputs of other problems, and Others chooses them.
	Ours, Others bool
	// Missing chooses the files that the source lacks.
	Missing bool
	// Glob matches whole paths, or base names if it has no slash. It knows *, **, ?, [a-z] and {a,b}.
	Glob string
	// Search is what a person types: a part of the path, or whole names in it with *, ** and ?.
	// Case and Unicode composition do not matter, and a backslash also stands for a slash.
	Search string

	// AsOf gives the files as they stood then.
	AsOf time.Time
	// Run chooses the versions that a run made or was the last to queue, current or not.
	Run int
	// Scope chooses the current ones among those, and among those of the interrupted runs whose work it finished.
	Scope int

	After   string // only paths that sort after this one, byte by byte
	Limit   int
	Results bool // fill in [File.Result]
	Data    bool // fill in [File.Data]

	brief     bool
	direction direction
	changedBy change
}

// Brief allows a faster listing in less memory. A solved file may then have only Batch, Path, Version, Current,
// Missing, Kind, Size, State, Cases, Warnings, Deviations, Unexamined, Verdict and Difference. One of over 2 MiB
// has no Result: see [Store.Piece].
func Brief(f Filter) Filter {
	f.brief = true
	return f
}

// Backward lists the files that precede a path, the nearest first.
func Backward(f Filter, before string) Filter {
	f.After, f.direction = before, backward
	return f
}

// A direction is the order of a listing's paths.
type direction bool

const backward direction = true

// onward ends a query with its first rows whose column lies beyond the argument after.
func (d direction) onward(column string) string {
	order := ` ORDER BY ` + column
	if d == backward {
		order += ` DESC`
	}
	return d.beyond(column) + order + ` LIMIT @size`
}

func (d direction) beyond(column string) string {
	if d == backward {
		return column + ` < @after`
	}
	return column + ` > @after`
}

// matchesNothing reports a filter with text that no stored file can have.
func (f *Filter) matchesNothing() bool {
	return slices.ContainsFunc([]string{string(f.State), string(f.Verdict), string(f.Cause), string(f.Kind), f.Glob, f.Search, f.After},
		postgres.RefusesText)
}

// passes applies every condition but those on the path.
func (f *Filter) passes(file *File) bool {
	problem := file.State == Invalid || file.State == Failed || file.Verdict == Mismatch ||
		f.Strict && (len(file.Deviations) > 0 || file.Unexamined)
	return allows(f.State, file.State) && allows(f.Verdict, file.Verdict) && allows(f.Cause, file.Cause) && allows(f.Kind, file.Kind) &&
		(problem || !f.Problems) && (len(file.Warnings) > 0 || !f.Warned) && (len(file.Deviations) > 0 || !f.Deviating) &&
		(!file.OtherProblem || !f.Ours) && (file.OtherProblem || !f.Others) && (file.Missing || !f.Missing)
}

func allows[T ~string](wanted, value T) bool { return wanted == "" || wanted == value }

// onlyProblems reports whether the index of problems has every file that passes.
func (f *Filter) onlyProblems() bool {
	return f.Problems && !f.Strict || f.Others || f.State == Invalid || f.State == Failed || f.Verdict == Mismatch || f.Cause != ""
}
