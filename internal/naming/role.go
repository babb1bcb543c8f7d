package naming

import (
	"errors"
	"fmt"

	"github.com/puzzleq/puzzleq/solver"
)

// NotAPuzzle is the reason for skipping a file that is neither an input nor an expected answer.
const NotAPuzzle = "not a puzzle file"

const skipNotIncluded = "not included"

var (
	// errNoArchive is for what a failed download or a Git LFS pointer leaves under an archive's name.
	errNoArchive = errors.New("is named like an archive, but holds something else; copy or download it again")
	errTooLarge  = fmt.Errorf("an expected answer may have %d MiB at most", solver.MaxFileSize>>20)
)

// A Role is what a file is to its batch.
type Role int

// The roles.
const (
	AsSkip Role = iota
	AsInput
	AsUndecided // an input only if an expected answer turns out to point at it
	AsExpected
)

// A File is a file that has been read, and now needs a role.
type File struct {
	Name    string
	Nth     int
	Data    []byte
	Profile solver.Profile
	// TooLarge says that Data is only the start of a file over [solver.MaxFileSize].
	TooLarge bool
	// Direct says that the user named this very file.
	Direct bool
	// Beside says that it only lay beside a named file, and so is no input.
	Beside bool
}

// A Decision is a file's role, with what that role needs.
type Decision struct {
	Role Role
	// Key is what a [Target] calls an input or an undecided file.
	Key string
	// Targets lists, best first, the inputs that an expected answer may belong to.
	Targets []Target
	// Doubtful says that nothing but a word in its name suggests an expected answer.
	Doubtful bool
	// A skipped file has a Reason, or an Err if the user should mend it.
	Reason string
	Err    error
}

// Decide gives a file its role.
func (r Rules) Decide(f File) Decision {
	name := traitsOf(f.Name, f.Nth)
	expected := isExpected(f, name)
	doubtful := !name.expected && !f.Profile.Answer
	switch {
	case isProgram(f.Data) && !name.input && !f.Direct:
		return Decision{Reason: skipCode} // A compiler's a.out does not belong to a.in.
	case name.archive && !f.Profile.Puzzle && !f.Direct:
		return Decision{Err: errNoArchive}
	case expected && !f.TooLarge:
		return Decision{Role: AsExpected, Targets: name.targets, Doubtful: doubtful}
	case expected && !doubtful:
		return Decision{Err: errTooLarge}
	case f.Beside || !r.included(f.Name):
		return Decision{Reason: skipNotIncluded}
	case f.Profile.Puzzle || name.input || f.Direct:
		return Decision{Role: AsInput, Key: name.key}
	case name.pairable:
		return Decision{Role: AsUndecided, Key: name.key}
	}
	return Decision{Reason: NotAPuzzle}
}

func isExpected(f File, name traits) bool {
	if name.expected {
		return !f.Direct || !f.Profile.Puzzle
	}
	// "layout.txt" has "out" in its name, but may well be a puzzle.
	return len(name.targets) > 0 && !f.Profile.Puzzle && (f.Profile.Answer || !f.Direct)
}
