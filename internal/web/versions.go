package web

import (
	"cmp"
	"context"
	"fmt"
	"iter"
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
	"new":               "The file was added to the batch.",
	store.InputChanged:  "The input was edited.",
	store.AnswerChanged: "The expected answer changed.",
	store.KindChanged:   "The input was read as another kind of puzzle.",
	store.Retried:       "The file was retried.",
	store.Restored:      "The file came back after it had been removed.",
}

// versionsPerSheet keeps the page of a file small, however often it has changed.
const versionsPerSheet = 20

// A versionList has some versions of a path, the newest first.
type versionList struct {
	sheet[version]
	Total  int64
	Latest store.File
}

// addVersions adds the list of versions, and what changed since the previous one. The files come oldest first.
// Unless the visitor asks for another sheet, the list opens on the sheet that has the page's own version.
func (s *site) addVersions(r *request, p *filePage, files []store.File) error {
	at, err := readSheets(r, p.Kept())
	if err != nil {
		return err
	}
	shown := slices.IndexFunc(files, func(f store.File) bool { return f.Version == p.File.Version })
	at.numbers[versionSheet] = cmp.Or(at.numbers[versionSheet], (len(files)-1-shown)/versionsPerSheet+1)
	p.Versions = versionList{turn(at, versionSheet, newestFirst(files), versionsPerSheet), int64(len(files)), files[len(files)-1]}
	if err := s.addRuns(r.Context(), p.Versions.Items); err != nil || shown < 1 {
		return err
	}
	p.Edit, err = s.editBetween(r.Context(), files[shown-1], p.File, at)
	return err
}

func newestFirst(files []store.File) iter.Seq[version] {
	return func(yield func(version) bool) {
		for i, f := range slices.Backward(files) {
			v := version{File: f, Why: cmp.Or(reasons[f.Reason], string(f.Reason))}
			if i > 0 {
				v.Changes = changesBetween(files[i-1], f)
			}
			if !yield(v) {
				return
			}
		}
	}
}

func (s *site) addRuns(ctx context.Context, versions []version) error {
	files := make([]store.File, len(versions))
	for i, v := range versions {
		files[i] = v.File
	}
	runs, err := s.db.RunsOf(ctx, files)
	for i, v := range versions {
		versions[i].Made = runs[v.Run]
	}
	return err
}

// changesBetween lists how two versions differ, as far as their rows show. It does not read their bytes.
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

// outcome returns a file's verdict if it was checked, and otherwise its state.
func outcome(f store.File) string {
	if f.Verdict == store.Match || f.Verdict == store.Mismatch {
		return string(f.Verdict)
	}
	return string(f.State)
}
