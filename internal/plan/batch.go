package plan

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/solver"
)

// A Batch is the part of a stored batch that a plan depends on. It is zero for a new batch.
type Batch struct {
	Files []File                 // the current versions, by path
	Skips map[string]naming.Skip // by path
	// MovedAway has the paths that current versions were moved from.
	MovedAway map[string]bool
}

// Paths yields the paths of the inputs, and of the skipped files that the user has to fix.
func (b Batch) Paths(yield func(string) bool) {
	for i := range b.Files {
		if !yield(b.Files[i].Path) {
			return
		}
	}
	for path, skip := range b.Skips {
		if skip.IsFault() && !yield(path) {
			return
		}
	}
}

// ExpectedPaths yields the paths of the expected answers.
func (b Batch) ExpectedPaths(yield func(string) bool) {
	for i := range b.Files {
		if path := b.Files[i].ExpectedPath; path != "" && !yield(path) {
			return
		}
	}
}

// Find returns the current version of a path, or nil.
func (b Batch) Find(path string) *File {
	if i, found := slices.BinarySearchFunc(b.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) }); found {
		return &b.Files[i]
	}
	return nil
}

// A File is the current version of a path.
type File struct {
	Label
	Kind             solver.Kind
	Size             int64
	Sum, ExpectedSum [sha256.Size]byte
	Comparison       solver.Comparison
	// Damaged says that the stored bytes of its input or of its expected answer are damaged.
	Damaged bool
	Setback Setback
}

// A Label holds the fields of a version that can change in place. The bytes of its input and expected answer cannot.
type Label struct {
	Path, ExpectedPath    string
	OtherProblem, Missing bool
}

// A Setback is why a file needs a worker again, though it is unchanged.
type Setback uint8

// The setbacks.
const (
	None Setback = iota
	Cancelled
	FailedOfDamage // it failed because its stored bytes were damaged
	// Misjudged is an outcome of an older puzzleq that is known to be wrong.
	Misjudged
)
