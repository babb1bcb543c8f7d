package enqueue

import (
	"errors"
	"fmt"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const skipNotIncluded = "not included"

// errNoArchive is for what a failed download or a Git LFS pointer leaves under an archive's name.
var errNoArchive = errors.New("is named like an archive, but holds something else; copy or download it again")

// A role is what a file is to its batch.
type role int

const (
	asSkip role = iota
	asInput
	asUndecided // an input only if an answer turns out to point at it
	asAnswer
)

// An item is an entry with its role.
type item struct {
	source.Entry
	role    role
	profile solver.Profile
	forced  bool
}

func classify(entry source.Entry, kind solver.Kind) item {
	it := item{Entry: entry, forced: kind != ""}
	if entry.Err != nil || entry.Skip != "" {
		return it
	}
	// A compiler calls its output a.out, and that is no answer to a.in.
	if !entry.InputName && !entry.Direct && isProgram(entry.Data) {
		it.Skip, it.Data = source.SkipCode, nil
		return it
	}
	it.profile = solver.Inspect(entry.Data, kind)
	isAnswer := it.isAnswer()
	switch {
	case entry.ArchiveName && !it.profile.Puzzle && !entry.Direct:
		it.Err = errNoArchive
	case isAnswer && entry.TooLarge && (entry.AnswerName || it.profile.Answer):
		it.Err = fmt.Errorf("an expected answer may have %d MiB at most", solver.MaxFileSize>>20)
	case isAnswer && !entry.TooLarge:
		it.role = asAnswer
	case entry.NotIncluded:
		it.Skip = skipNotIncluded
	case it.profile.Puzzle || entry.InputName || entry.Direct:
		it.role = asInput
	case entry.Pairable:
		it.role = asUndecided
	default:
		it.Skip = store.NotAPuzzle
	}
	if it.role == asSkip || entry.TooLarge {
		it.Data, it.profile.Work = nil, 0
	}
	return it
}

func (it *item) isAnswer() bool {
	if it.AnswerName {
		return !it.Direct || !it.profile.Puzzle
	}
	// "layout.txt" has "out" in its name, but may well hold a puzzle.
	return len(it.AnswerTo) > 0 && !it.profile.Puzzle && (it.profile.Answer || !it.Direct)
}

// isProgram knows the executables of Linux and macOS, which have no extension to go by.
func isProgram(data []byte) bool {
	switch string(data[:min(len(data), 4)]) {
	case "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe":
		return true
	}
	return false
}

// addTo appends the item to its list in chunk, which then refers to it.Data.
func (it *item) addTo(chunk *store.Chunk) {
	input := store.Input{Path: it.Path, Key: it.Key, Data: it.Data, Size: it.Size, Profile: it.profile, KindForced: it.forced}
	switch it.role {
	case asInput:
		chunk.Inputs = append(chunk.Inputs, input)
	case asUndecided:
		chunk.Undecided = append(chunk.Undecided, input)
	case asAnswer:
		answer := store.Answer{Path: it.Path, Data: it.Data, Doubtful: !it.AnswerName && !it.profile.Answer}
		for _, target := range it.AnswerTo {
			answer.Targets = append(answer.Targets, store.Target(target))
		}
		chunk.Answers = append(chunk.Answers, answer)
	case asSkip:
		skip := store.Skip{Path: it.Path, Reason: it.Skip}
		if it.Err != nil {
			skip.Reason, skip.Unreadable = it.Err.Error(), true
			chunk.Partial = chunk.Partial || it.Direct
		}
		chunk.Skips = append(chunk.Skips, skip)
	}
}
