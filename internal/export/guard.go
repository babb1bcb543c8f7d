package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/store"
)

// ErrInTheWay reports that the export would overwrite files of which the batch has no copy. Force does not allow that.
var ErrInTheWay = errors.New("the export would replace files of which the batch has no copy")

// An Effect is what an export does to one path of its destination.
type Effect string

// The effects.
const (
	Create  Effect = "create"
	Replace Effect = "replace"
	Keep    Effect = "keep" // the file already has the right bytes
)

// Writes reports whether the path is written. It is false for the zero Effect, which a file that is left out has.
func (e Effect) Writes() bool { return e == Create || e == Replace }

// An Obstacle is a file that an export must not replace.
type Obstacle struct{ Path, Reason string }

// A guard compares one entry with what the destination holds at its two paths.
type guard struct {
	db    *store.Store
	entry *Entry
}

// check fills in the entry's effects and obstacles. An existing input may be replaced if the batch holds a copy of it.
// An existing answer may be replaced if it lies beside such an input, or if it has no input beside it and the batch
// holds a copy of the answer.
func (g guard) check(ctx context.Context, out sink, input func(io.Writer) error) error {
	e := g.entry
	oldInput, sameInput, err := compare(out, e.Input, input, &e.InputEffect)
	if err != nil {
		return err
	}
	oldAnswer, sameAnswer, err := compare(out, e.Answer, e.File.Result.WriteJudge, &e.AnswerEffect)
	if err != nil {
		return err
	}
	ours, replacesAnswer := sameInput || oldInput.SHA256 == e.File.SHA256, oldAnswer.Exists && !sameAnswer
	switch {
	case ours:
	case oldInput.Exists:
		if ours, err = g.heldAsInput(ctx, oldInput.SHA256); !ours {
			e.Obstacles = append(e.Obstacles, Obstacle{e.Input, "it differs from every version of this input in the batch"})
		}
	case replacesAnswer:
		// The answer may belong to an input with another name, such as 1.txt or 1.in.gz.
		ours, err = g.heldAsAnswer(ctx, oldAnswer.SHA256)
	}
	if replacesAnswer && !ours {
		e.Obstacles = append(e.Obstacles, Obstacle{e.Answer, "it does not belong to an input that the batch has a copy of"})
	}
	return err
}

func compare(out sink, name string, write func(io.Writer) error, effect *Effect) (old mirror.Found, same bool, err error) {
	old, same, err = out.paths().Compare(name, write)
	switch {
	case !old.Exists:
		*effect = Create
	case same && !old.IsLink: // replace a link even so, since its target may be replaced later
		*effect = Keep
	default:
		*effect = Replace
	}
	return old, same, err
}

func (g guard) heldAsInput(ctx context.Context, sum string) (bool, error) {
	versions, err := g.versions(ctx)
	if err != nil || sum == "" {
		return false, err
	}
	if slices.ContainsFunc(versions, func(v store.File) bool { return v.SHA256 == sum }) {
		return true, nil
	}
	for _, version := range slices.Backward(versions) {
		if cleaned, err := g.cleanedSum(ctx, version); cleaned == sum || err != nil {
			return err == nil, err
		}
	}
	return false, nil
}

// cleanedSum returns the SHA-256 of a version as an export with [Options.Clean] writes it, or "" if cleaning does not
// change it.
func (g guard) cleanedSum(ctx context.Context, version store.File) (sum string, err error) {
	if !needsCleaning(asStored(version)) {
		return "", nil
	}
	if version.Data = g.entry.File.Data; version.SHA256 != g.entry.File.SHA256 {
		if version.Data, err = g.db.Input(ctx, version); err != nil {
			return "", err
		}
	}
	entry, input, err := clean(ctx, version)
	if err != nil || !entry.Cleaned {
		return "", err
	}
	return mirror.Sum(writerOf(input))
}

func (g guard) heldAsAnswer(ctx context.Context, sum string) (bool, error) {
	versions, err := g.versions(ctx)
	return sum != "" && slices.ContainsFunc(versions, func(v store.File) bool { return v.ExpectedSHA256 == sum }), err
}

func (g guard) versions(ctx context.Context) ([]store.File, error) {
	return g.db.Versions(ctx, g.entry.File.Batch, g.entry.File.Path)
}

// checkNotSource refuses to replace an archive that the batch was read from. An archive is replaced as a whole, which
// would lose all that the batch does not hold: statements, solutions and later edits.
func checkNotSource(ctx context.Context, db *store.Store, batch, path string) error {
	old, err := os.Stat(path)
	if err != nil {
		return nil
	}
	runs, err := db.Runs(ctx, batch, math.MaxInt32)
	isOld := func(source string) bool {
		info, err := os.Stat(source)
		return err == nil && os.SameFile(info, old)
	}
	if slices.ContainsFunc(runs, func(run store.Run) bool { return slices.ContainsFunc(run.Sources, isOld) }) {
		return fmt.Errorf("%s %w as a source of the batch, and its other files would be lost; name another file", path, ErrExists)
	}
	return err
}
