// Package export writes a batch's inputs with their computed answers, as a
// folder or an archive that reads back with every verdict a match.
package export

import (
	"context"
	"errors"
	"io"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/store"
)

// Reasons for leaving a file out. A third is the solver's error, for a file that an earlier solver took and that cannot be cleaned.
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
	// Input and Answer are the paths that were written.
	Input, Answer string
	// Renamed says that the input is not where it was, and Moved that the answer is not.
	Renamed, Moved bool
	// Overlooked says that reading the export would skip an input of this name.
	Overlooked bool
	// ByRule says that only a user's own rule pairs the two.
	ByRule bool
	// Cleaned says that the input was rewritten, and TooLarge that it could not be.
	Cleaned, TooLarge bool
	// Deviations are those of the input as it was written. Mendable says that cleaning would remove some.
	Deviations []string
	Mendable   bool
	// Reformatted says that the expected answer was right but for its form.
	Reformatted bool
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
		return to.explain(err)
	}
	defer func() {
		if err != nil {
			out.abandon()
			err = to.explain(err)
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
