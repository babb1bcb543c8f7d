package web

import (
	"context"
	"errors"

	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// maxCompared is the size up to which two versions of a text are compared on every visit.
	maxCompared = 16 << 20
	// changesPerSheet is how many edits of a text, or changed answers, are shown at a time.
	changesPerSheet = 10
)

// An edit is how the version that is shown differs from the one before it.
type edit struct {
	Old             store.File
	Input, Expected *textEdit // each is nil if that text is unchanged
	Solved          bool      // both versions are solved
	TooLarge        bool      // the inputs are too large for their answers to be compared
	Answers         sheet[solver.Change]
}

// A textEdit is how one text has changed. If the text cannot be compared, Instead says why.
type textEdit struct {
	Added, Removed int64 // lines
	Edits          sheet[textview.Edit]
	Instead        string
}

var tooLargeToCompare = &textEdit{Instead: "It has changed, and is too large to compare here."}

func (s *site) editBetween(ctx context.Context, old, file store.File, at sheets) (e *edit, err error) {
	e = &edit{Old: old, Solved: old.State == store.Solved && file.State == store.Solved}
	sameInput, large := old.SHA256 == file.SHA256 && old.Size == file.Size, max(old.Size, file.Size) > maxCompared
	switch {
	case sameInput:
	case large:
		e.Input = tooLargeToCompare
	default:
		if e.Input, err = textBetween(ctx, s.db.Input, old, file, at, inputSheet); err != nil {
			return nil, err
		}
	}
	if old.ExpectedSHA256 != file.ExpectedSHA256 {
		if e.Expected, err = textBetween(ctx, s.db.Expected, old, file, at, expectedSheet); err != nil {
			return nil, err
		}
	}
	if !e.Solved || sameInput && old.Kind == file.Kind && old.SolverVersion == file.SolverVersion {
		return e, nil
	}
	if e.TooLarge = large; large {
		return e, nil
	}
	if old, err = s.db.File(ctx, old.Batch, old.Path, old.Version); err != nil {
		return nil, err
	}
	e.Answers = turn(at, answerSheet, solver.Diff(old.Result, file.Result), changesPerSheet)
	return e, nil
}

func textBetween(ctx context.Context, read func(context.Context, store.File) ([]byte, error), old, file store.File, at sheets, name string) (*textEdit, error) {
	var texts [2][]byte
	for i, f := range []store.File{old, file} {
		var err error
		switch texts[i], err = read(ctx, f); {
		case errors.Is(err, store.ErrNotFound):
			return &textEdit{Instead: "Version " + optional(f.Version) + " has no such file."}, nil
		case err != nil:
			return nil, err
		case len(texts[i]) > maxCompared:
			return tooLargeToCompare, nil
		}
	}
	patch := textview.NewPatch(texts[0], texts[1])
	return &textEdit{Added: patch.Added, Removed: patch.Removed, Edits: turn(at, name, patch.Edits, changesPerSheet)}, nil
}
