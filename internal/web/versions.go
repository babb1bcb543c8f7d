package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/puzzleq/puzzleq/store"
)

// A version is a file with the run that made it, and how it differs from the version before.
type version struct {
	store.File
	Why     string
	Made    store.Run // zero if none was recorded
	Changes []string
}

var reasons = map[store.Reason]string{
	"new":               "The file was first seen.",
	store.InputChanged:  "The input was edited.",
	store.AnswerChanged: "The expected answer changed.",
	store.KindChanged:   "It was read as another kind.",
	store.Retried:       "It was solved again on request.",
	store.Restored:      "The file came back after it had been removed.",
}

// versionsOf takes files oldest first, and returns the newest first.
func (s *site) versionsOf(ctx context.Context, files []store.File) ([]version, error) {
	runs, err := s.db.RunsOf(ctx, files)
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
