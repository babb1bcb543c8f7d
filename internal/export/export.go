// Package export writes a batch's inputs with their computed answers, as a
// folder or an archive that reads back with every verdict a match.
package export

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// Reasons for leaving a file out. A third is a [*solver.Error], for a file that an earlier solver took and that cannot be cleaned.
var (
	ErrNoAnswer = errors.New("it has no answer")
	ErrDamaged  = errors.New("its stored bytes are damaged")
)

// Options says what to export.
type Options struct {
	// Filter must name a batch.
	Filter store.Filter
	// Clean writes the inputs in the contest's exact format.
	Clean bool
	// Counted is told how many files were chosen, before the first is written.
	Counted func(files int64)
	// Done is told what became of each.
	Done func(Entry)
}

// An Entry is what became of one file.
type Entry struct {
	File store.File
	// LeftOut says why nothing was written.
	LeftOut error
	// Input and Answer are the paths that were written. Renamed says that the input's own was taken.
	Input, Answer string
	Renamed       bool
	// ByRule says that only a user's own rule pairs the two.
	ByRule bool
	// Cleaned says that the input was rewritten, and TooLarge that it could not be.
	Cleaned, TooLarge bool
	// Deviations are those of the input as it was written.
	Deviations []string
}

// A sink takes the files of one export.
type sink interface {
	paths() *mirror.Tree
	// add may call write twice.
	add(name string, write func(io.Writer) error) error
	// finish makes the export whole and puts it in its place. If it fails or is not called, abandon must be.
	finish() error
	abandon()
}

// Run writes the chosen files by path.
func Run(ctx context.Context, db *store.Store, to Destination, options Options) (err error) {
	out, err := to.open()
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			out.abandon()
		}
	}()
	names := layout{written: out.paths()}
	chosen, err := names.learn(ctx, db, options.Filter)
	if err != nil {
		return err
	}
	options.Counted(chosen)
	filter := options.Filter
	filter.Results, filter.Data = true, true
	for file, err := range db.Files(ctx, filter) {
		if err != nil {
			return err
		}
		entry, input, err := prepare(ctx, file, options.Clean)
		if err == nil && entry.LeftOut == nil {
			err = write(out, &names, &entry, input)
		}
		if err != nil {
			return err
		}
		options.Done(entry)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return out.finish()
}

// prepare returns the bytes to write for an input, unless it is left out.
func prepare(ctx context.Context, file store.File, clean bool) (entry Entry, input []byte, err error) {
	// The expected answer's deviation does not outlive it.
	entry = Entry{File: file, Deviations: slices.DeleteFunc(slices.Clone(file.Deviations), func(d string) bool { return strings.HasPrefix(d, "answer-format:") })}
	switch {
	case file.Result == nil:
		return Entry{File: file, LeftOut: ErrNoAnswer}, nil, ctx.Err()
	case file.Data == nil:
		return Entry{File: file, LeftOut: ErrDamaged}, nil, ctx.Err()
	case !clean || len(entry.Deviations) == 0 && !file.Unexamined:
		return entry, file.Data, ctx.Err()
	}
	input, left, err := solver.Clean(ctx, file.Data, file.Kind)
	if _, invalid := errors.AsType[*solver.Error](err); invalid {
		return Entry{File: file, LeftOut: err}, nil, nil
	}
	if entry.TooLarge = errors.Is(err, solver.ErrCleanTooLarge); entry.TooLarge {
		return entry, file.Data, nil
	}
	entry.Cleaned, entry.Deviations = !slices.Equal(input, file.Data), nil
	for _, deviation := range left {
		entry.Deviations = append(entry.Deviations, deviation.String())
	}
	return entry, input, err
}

func write(out sink, names *layout, entry *Entry, input []byte) error {
	if err := names.place(entry); err != nil {
		return err
	}
	err := out.add(entry.Input, func(w io.Writer) error {
		_, err := w.Write(input)
		return err
	})
	if err != nil {
		return err
	}
	return out.add(entry.Answer, entry.File.Result.WriteJudge)
}
