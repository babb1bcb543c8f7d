package export

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// prepare returns a file's entry, and the bytes to write for its input. If the file cannot be exported, it sets
// entry.LeftOut instead.
func prepare(ctx context.Context, file store.File, cleaning bool) (entry Entry, input []byte, err error) {
	switch {
	case ctx.Err() != nil:
		return entry, nil, ctx.Err()
	case file.Result == nil:
		return Entry{File: file, LeftOut: ErrNoAnswer}, nil, nil
	case file.Data == nil:
		return Entry{File: file, LeftOut: ErrDamaged}, nil, nil
	}
	if entry = asStored(file); !cleaning || !needsCleaning(entry) {
		return entry, file.Data, nil
	}
	return clean(ctx, file)
}

func needsCleaning(e Entry) bool { return e.Mendable || e.File.Unexamined }

func clean(ctx context.Context, file store.File) (Entry, []byte, error) {
	entry := asStored(file)
	input, left, err := solver.Clean(ctx, file.Data, file.Kind)
	if _, invalid := errors.AsType[*solver.Error](err); invalid {
		return Entry{File: file, LeftOut: err}, nil, nil
	}
	if errors.Is(err, solver.ErrCleanTooLarge) {
		entry.TooLarge = true
		return entry, file.Data, nil
	}
	entry.Cleaned, entry.Mendable, entry.Deviations = !slices.Equal(input, file.Data), false, nil
	for _, deviation := range left {
		entry.Deviations = append(entry.Deviations, deviation.String())
	}
	return entry, input, err
}

// asStored returns the entry for a file that is exported without cleaning. It drops a deviation of the expected answer,
// since the export writes the computed answer instead.
func asStored(file store.File) Entry {
	entry := Entry{File: file}
	for _, deviation := range file.Deviations {
		switch code, _, _ := strings.Cut(deviation, ":"); code {
		case "answer-format":
			entry.Reformatted = file.Verdict == store.Match
		case "size", "endpoint":
			entry.Deviations = append(entry.Deviations, deviation)
		default:
			entry.Deviations, entry.Mendable = append(entry.Deviations, deviation), true
		}
	}
	return entry
}
