package intake

import (
	"fmt"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/solver"
)

// A Chunk is a run of a source's files that fits one [pack.Load]. A path may
// occur only once in a scan.
type Chunk struct {
	Inputs []Input
	// Undecided files become inputs only if an expected answer points at them, or if their path is an input already.
	Undecided []Input
	Answers   []Expected
	Skips     []Skip
	// Refused has those of the inputs and answers above that must not be stored. One that would be used is skipped like this.
	Refused []Skip
	// PassedOver has the paths that may be or hold inputs, though they were not read or not wanted.
	PassedOver []string
	// Withheld has the paths that were left unread for now. What the batch has at or under them stays as it is.
	Withheld []string
	Settings []*icpc.Setting
	// HidesSettings says that a file outside the scan may have further settings, and cannot be read.
	HidesSettings bool
	// Partial says that the reading broke off, so that any path may be unread. A Skip that is
	// Unreadable says so of the paths under its own.
	Partial bool
	// Hollow says that the only source is one file, and no puzzle: what a failed download or command leaves.
	Hollow bool
}

// An Input is a file to solve.
type Input struct {
	Path string
	Key  string // what a [naming.Target] calls it
	Data []byte // ignored if Size is over [solver.MaxFileSize]
	Size int64
	// Profile is what [solver.Inspect] says. If KindForced, its kind overrides detection.
	Profile    solver.Profile
	KindForced bool
}

func (in *Input) oversize() bool { return in.Size > solver.MaxFileSize }

func (in *Input) forPairing() naming.Input {
	return naming.Input{Path: in.Path, Key: in.Key, Kind: in.Profile.Kind, Foreign: in.Profile.Foreign}
}

// An Expected is a file that may be an expected answer, of one of its Targets or of an input with a like name.
type Expected struct {
	Path    string
	Data    []byte
	Targets []naming.Target
	// Doubtful says that nothing but a word in the name suggests an expected answer.
	Doubtful bool
	// Kind is that of the judge format which it opens like, if any.
	Kind solver.Kind
}

// A Skip is a file that was passed over.
type Skip struct {
	Path       string
	Reason     string
	Unreadable bool
}

func (c *Chunk) validate() error {
	if len(c.Inputs) > pack.MaxFiles {
		return fmt.Errorf("a chunk has %d inputs, and a pack takes %d", len(c.Inputs), pack.MaxFiles)
	}
	for _, inputs := range [][]Input{c.Inputs, c.Undecided} {
		for i := range inputs {
			if in := &inputs[i]; !in.oversize() && in.Size != int64(len(in.Data)) {
				return fmt.Errorf("input %q has %d bytes, but its Size is %d", in.Path, len(in.Data), in.Size)
			}
		}
	}
	return nil
}
