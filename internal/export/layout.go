package export

import (
	"context"
	"fmt"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A layout gives each input and each answer a path.
type layout struct {
	neighbours naming.Neighbours
	// reserved holds the original paths of the batch's files, so that no generated name takes one of them.
	reserved mirror.Tree
	written  *mirror.Tree
}

// learn notes the paths of the batch's files, and returns how many files filter selects. It reads the whole batch,
// because files that are not selected also affect how answers are named.
func (l *layout) learn(ctx context.Context, db *store.Store, filter store.Filter) (chosen int64, err error) {
	// Strict alone filters nothing out. It is copied so that filter == whole holds for an export of the whole batch.
	whole := store.Filter{Batch: filter.Batch, AsOf: filter.AsOf, Strict: filter.Strict}
	for file, err := range db.Files(ctx, whole) {
		if err != nil {
			return 0, err
		}
		l.note(file)
		chosen++
	}
	if filter == whole {
		return chosen, nil
	}
	chosen = 0
	for file, err := range db.Files(ctx, filter) {
		if err != nil {
			return 0, err
		}
		// A filter by run can select files that have since left the batch, which the first loop did not see.
		if !l.reserved.Has(mirror.Safe(file.Path)) {
			l.note(file)
		}
		chosen++
	}
	return chosen, nil
}

func pairOf(file store.File) naming.Names {
	return naming.Names{Input: file.Path, Answer: file.ExpectedPath}
}

// kindOf returns the kind that can be detected from a file's answer. A file without cases has an empty answer, and so
// none.
func kindOf(file store.File) solver.Kind {
	if file.Cases == 0 {
		return ""
	}
	return file.Kind
}

func (l *layout) note(file store.File) {
	l.neighbours.Note(pairOf(file), kindOf(file))
	l.reserved.Take(mirror.Safe(file.Path))
	if file.ExpectedPath != "" {
		l.reserved.Take(mirror.Safe(file.ExpectedPath))
	}
}

// place fills in an entry's paths. The input's name gets a number if it is taken, or if no name that pairs with it is
// free for the answer.
func (l *layout) place(entry *Entry) (err error) {
	wanted := mirror.Safe(entry.File.Path)
	for entry.Answer == "" && err == nil {
		entry.Input, err = l.written.Claim(wanted, func(name string) bool { return name == wanted || !l.reserved.Has(name) })
		if err == nil {
			err = l.claimAnswer(entry)
		}
	}
	if err != nil {
		return fmt.Errorf("find a path for %s: %w", entry.File.Path, err)
	}
	entry.Renamed = entry.Input != wanted
	entry.Moved = entry.File.ExpectedPath != "" && entry.Answer != mirror.Safe(entry.File.ExpectedPath)
	entry.Overlooked = naming.IsOverlooked(entry.Input)
	return nil
}

// claimAnswer takes a path for the answer that pairs with entry.Input. It leaves entry.Answer empty if all such paths
// are taken.
func (l *layout) claimAnswer(entry *Entry) error {
	file, input := entry.File, entry.Input
	own := mirror.Safe(file.ExpectedPath)
	for wanted, byRule := range l.neighbours.Answers(pairOf(file), input, kindOf(file)) {
		safe := wanted == input+".ans" || wanted == input+".a" || wanted == mirror.Safe(wanted)
		if !safe || wanted != own && l.reserved.Has(wanted) {
			continue
		}
		name, free, err := l.written.Place(wanted)
		if err != nil {
			return err
		}
		if free && name == wanted {
			l.written.Take(name)
			entry.Answer, entry.ByRule = name, byRule
			break
		}
	}
	return nil
}
