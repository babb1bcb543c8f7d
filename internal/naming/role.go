package naming

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

const notAPuzzle = "not a puzzle file"

// NotIncluded is the reason for skipping an input that the user did not ask for.
const NotIncluded = "not included"

// maxGuessedSize is the largest file that is kept as a possible broken input when neither its content nor a layout
// suggests one. An archive can hold gigabytes of unrelated *.txt files.
const maxGuessedSize = 1 << 20

var (
	// errNoArchive is for what a failed download leaves under an archive's name.
	errNoArchive = errors.New("is named like an archive, but holds something else; copy or download it again")
	errTooLarge  = fmt.Errorf("is larger than %d MiB, the limit for an expected answer", solver.MaxFileSize>>20)
)

// A Role is what a file is to its batch.
type Role uint8

// The roles.
const (
	AsSkip Role = iota
	AsInput
	AsUndecided // an input only if an expected answer turns out to point at it
	AsExpected
	AsNothing // it was found near a named file and is not needed; not even listed as skipped
)

// A File is a file that has been read, and now needs a role.
type File struct {
	Name    string
	Nth     int
	Data    []byte
	Profile solver.Profile
	// TooLarge says that Data is only the start of a file over [solver.MaxFileSize].
	TooLarge bool
	// Direct says that the user named this very file, and Alone that they named nothing else.
	Direct, Alone bool
	// Beside says that the file was only found near a named one, so it cannot be an input.
	Beside bool
}

// A Decision is a file's role, with what that role needs.
type Decision struct {
	Role Role
	// Doubtful says that nothing but a word in its name suggests an expected answer.
	Doubtful bool
	// A skipped file has a Reason, or an Err if the user should fix it.
	Reason string
	Err    error
	// Refusal is an error that is reported only if the file turns out to be part of a test.
	Refusal error
	// Setting is what the file says about how answers are compared, or nil.
	Setting *icpc.Setting
}

// Decide gives a file its role.
func (r Rules) Decide(f File) Decision {
	d := r.decide(f)
	if d.Setting == nil {
		d.Setting = icpc.OfValidator(label.Fold(f.Name))
	}
	if f.Profile.Puzzle || f.Profile.Answer {
		return d
	}
	placeholder := Placeholder(f.Name, f.Data)
	if placeholder == nil {
		return d
	}
	isSought := !f.Beside && r.included(f.Name)
	if isSettings(f) || d.Err != nil || d.Role == AsInput || isSought && r.mayBeTest(f.Name) {
		return Decision{Err: placeholder, Setting: d.Setting}
	}
	d.Refusal = placeholder
	return d
}

// mayBeTest reports whether the name alone suggests an input, an expected answer or an archive.
func (r Rules) mayBeTest(name string) bool {
	if own, isStub := cloudStubOf(path.Base(name)); isStub {
		name = own
	}
	asInput, asAnswer := r.sides(name)
	o := outlineOf(label.TrimCompression(name))
	return asInput+asAnswer > 0 || o.mayBeInput() || o.mayBeAnswer() || traitsOf(name).archive
}

func (r Rules) decide(f File) Decision {
	name := traitsOf(f.Name)
	asInput, asAnswer := r.sides(f.Name)
	doubtful := !name.expected && !f.Profile.Answer
	expected := isExpected(f, name, asInput, asAnswer) && (!doubtful || !f.TooLarge)
	switch {
	case isSettings(f) && asInput+asAnswer == 0:
		return readSettings(f)
	case f.Beside && len(name.targets) == 0 && !expected:
		return Decision{Role: AsNothing}
	case (IsProgram(f.Data) && !name.input || isObjectFile(f) && asAnswer == 0) && !f.Direct:
		return Decision{Reason: skipCode} // A compiler's a.out does not belong to a.in.
	case name.archive && !f.Profile.Puzzle && !f.Direct:
		return Decision{Err: errNoArchive}
	case expected && f.TooLarge:
		return Decision{Err: errTooLarge}
	case expected:
		return Decision{Role: AsExpected, Doubtful: doubtful}
	case f.Beside || !r.included(f.Name):
		return Decision{Reason: NotIncluded}
	case f.Profile.Puzzle || name.input || f.Direct:
		return Decision{Role: AsInput}
	case name.pairable || asInput > 0 || mayBeBrokenInput(f):
		return Decision{Role: AsUndecided}
	}
	return Decision{Reason: notAPuzzle}
}

// Unread is the decision for a file that was skipped for a reason, or could not be read.
func Unread(name, reason string, err error) Decision {
	return Decision{Reason: reason, Err: err, Setting: icpc.OfValidator(label.Fold(name))}
}

// isExpected reports whether f is an expected answer. asInput and asAnswer come from [Rules.sides].
func isExpected(f File, name traits, asInput, asAnswer int) bool {
	switch {
	case f.Profile.Puzzle && f.Profile.Cases > 0:
		// "layout.txt" has "out" in its name, but is a puzzle. A file that is only "0 0" may be another puzzle's
		// answer.
		return name.expected && !f.Direct && asInput <= asAnswer
	case f.Profile.Answer:
		return len(name.targets) > 0 || name.expected || asAnswer > 0 || !f.Alone && (!name.input || marksAnswer(f.Name))
	case asInput != asAnswer:
		// A rule whose answer side is a bare * does not turn a file named like an input into an answer.
		return asAnswer > asInput && (asAnswer > 1 || !name.input)
	case name.expected || f.Direct:
		return name.expected
	case len(name.targets) > 0 || name.pairable:
		return len(name.targets) > 0
	}
	o := outlineOf(label.TrimCompression(f.Name))
	return o.plainWords > 0 && o.mayBeAnswer()
}

// isObjectFile reports whether f is a compiler's *.o. It checks the content too, since some judges use 1.i and 1.o.
func isObjectFile(f File) bool {
	return !f.Profile.Answer && strings.EqualFold(path.Ext(label.TrimCompression(f.Name)), ".o")
}

// marksAnswer reports whether a name that looks like an input's also marks an answer, as in out/1.in or input1.sol.
func marksAnswer(name string) bool {
	name = label.TrimCompression(name)
	return outlineOf(name).plainWords > 0 || outlineOf(path.Base(name)).trust != ofNothing
}

func mayBeBrokenInput(f File) bool {
	_, ext := cutWordExt(label.TrimCompression(f.Name))
	o := outline{ext: senseOfExt(ext)}
	return !f.TooLarge && (!f.Profile.Foreign || len(f.Data) <= maxGuessedSize && (ext == "" || o.mayBeInput()))
}

// whyNoInput returns the reason for skipping an undecided file that no expected answer points at.
func whyNoInput(name string) string {
	if isTemplate(label.TrimCompression(strings.ToLower(path.Base(name)))) {
		return skipCode
	}
	return notAPuzzle
}

// MayBeSettings reports whether a file that [Rules.Clutter] has let through may say how answers are compared.
func MayBeSettings(name string) bool {
	return strings.EqualFold(path.Ext(label.TrimCompression(name)), ".yaml")
}

// isSettings reports whether f is a settings file. It assumes that [Rules.Clutter] has dropped all other YAML files,
// except those that the user named.
func isSettings(f File) bool {
	return MayBeSettings(f.Name) && (!f.Direct || !f.Alone && !f.Profile.Puzzle && icpc.HoldsSettings(path.Split(label.Fold(label.TrimCompression(f.Name)))))
}

func readSettings(f File) Decision {
	setting, err := icpc.Parse(label.Fold(label.TrimCompression(f.Name)), f.Nth, f.Data)
	if f.Beside && err == nil {
		return Decision{Role: AsNothing, Setting: setting}
	}
	return Decision{Reason: skipDocument, Err: err, Setting: setting}
}
