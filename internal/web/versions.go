package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// maxCompared is the size up to which two versions are compared on every visit.
	maxCompared = 16 << 20
	// changedAnswers is how many are spelled out.
	changedAnswers = 10
)

// A version is a file with the run that made it, and how it differs from the version before.
type version struct {
	store.File
	Why     string
	Made    store.Run // zero if none was recorded
	Changes []string
}

var reasons = map[store.Reason]string{
	"new":                "The file was first seen.",
	ledger.InputChanged:  "The input was edited.",
	ledger.AnswerChanged: "The expected answer changed.",
	ledger.KindChanged:   "It was read as another kind.",
	ledger.Retried:       "It was solved again on request.",
	ledger.Restored:      "The file came back after it had been removed.",
}

// versionsOf takes files oldest first, and returns the newest first.
func (s *site) versionsOf(ctx context.Context, files []store.File) ([]version, error) {
	runs, err := s.catalog.RunsOf(ctx, files)
	versions := make([]version, len(files))
	for i, f := range files {
		versions[i] = version{File: f, Why: cmp.Or(reasons[f.Reason], string(f.Reason)), Made: runs[f.Run]}
		if i > 0 {
			versions[i].Changes = changesBetween(files[i-1], f)
		}
	}
	slices.Reverse(versions)
	return versions, err
}

// changesBetween tells what the rows show, without the bytes.
func changesBetween(old, f store.File) (changes []string) {
	add := func(applies bool, format string, before, after string) {
		if applies {
			changes = append(changes, fmt.Sprintf(format, before, after))
		}
	}
	if old.SHA256 == f.SHA256 && old.Size == f.Size {
		changes = append(changes, "same input")
	} else {
		add(size(old.Size) != size(f.Size), "input of %s → %s", size(old.Size), size(f.Size))
	}
	add(old.Kind != f.Kind, "kind %s → %s", cmp.Or(string(old.Kind), "unknown"), cmp.Or(string(f.Kind), "unknown"))
	add(old.ExpectedPath != f.ExpectedPath, "expected answer %s → %s", cmp.Or(old.ExpectedPath, "none"), cmp.Or(f.ExpectedPath, "none"))
	if old.ExpectedPath == f.ExpectedPath && old.ExpectedSHA256 != f.ExpectedSHA256 {
		changes = append(changes, "expected answer edited")
	}
	bothSolved := old.State == store.Solved && f.State == store.Solved
	add(bothSolved && old.SolverVersion != f.SolverVersion, "solver %s → %s", old.SolverVersion, f.SolverVersion)
	add(bothSolved && old.Cases != f.Cases, "%s → %s", cases(old.Cases), cases(f.Cases))
	add(outcome(old) != outcome(f), "%s → %s", outcome(old), outcome(f))
	return changes
}

// outcome is a checked file's verdict, and any other's state.
func outcome(f store.File) string {
	if f.Verdict == store.Match || f.Verdict == store.Mismatch {
		return string(f.Verdict)
	}
	return string(f.State)
}

// An edit is how the version that is shown differs from the one before it.
type edit struct {
	Old             store.File
	TooLarge        bool
	Input, Expected *textview.Patch // nil if they are the same
	Solved          bool            // both versions are
	Answers         []solver.Change
	MoreAnswers     int64
}

func (s *site) editBetween(ctx context.Context, old, file store.File) (e *edit, err error) {
	if e = (&edit{Old: old, TooLarge: max(old.Size, file.Size) > maxCompared}); e.TooLarge {
		return e, nil
	}
	if old.SHA256 != file.SHA256 {
		if e.Input, err = patchBetween(ctx, s.db.Input, old, file); err != nil {
			return nil, err
		}
	}
	if old.ExpectedSHA256 != file.ExpectedSHA256 {
		if e.Expected, err = patchBetween(ctx, s.db.Expected, old, file); err != nil {
			return nil, err
		}
	}
	if e.Solved = old.State == store.Solved && file.State == store.Solved; !e.Solved {
		return e, nil
	}
	old, err = s.db.File(ctx, old.Batch, old.Path, old.Version)
	for change := range solver.Diff(old.Result, file.Result) {
		if len(e.Answers) < changedAnswers {
			e.Answers = append(e.Answers, change)
		} else {
			e.MoreAnswers++
		}
	}
	return e, err
}

// patchBetween takes a text that is not stored as empty.
func patchBetween(ctx context.Context, read func(context.Context, store.File) ([]byte, error), old, file store.File) (*textview.Patch, error) {
	var texts [2][]byte
	for i, f := range []store.File{old, file} {
		var err error
		if texts[i], err = read(ctx, f); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return textview.NewPatch(texts[0], texts[1]), nil
}
