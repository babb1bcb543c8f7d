// Package export writes a batch's inputs with their computed answers to a folder or an archive. When puzzleq reads the
// export back, every verdict is a match. [WriteFiles] writes generated tests in the same formats.
package export

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/store"
)

// These are reasons for leaving a file out. [Entry.LeftOut] can also be the solver's error, if a file that an earlier
// solver accepted is invalid when it is cleaned.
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
	// DryRun writes nothing, but fails and reports as the export would.
	DryRun bool
	// Counted is called with the number of selected files, before the first is written.
	Counted func(files int64)
	// Done is called with the entry of each selected file.
	Done func(Entry)
	// Blocked, if set, is called for each file that makes the export fail with [ErrInTheWay].
	Blocked func(Obstacle)
}

// An Entry is what became of one file.
type Entry struct {
	File store.File
	// LeftOut, if set, says why the file was not written.
	LeftOut error
	// Input and Answer are the paths that were written.
	Input, Answer string
	// InputEffect and AnswerEffect say what the export did at each of those paths.
	InputEffect, AnswerEffect Effect
	// Obstacles lists those of the two paths that hold a file which the export must not replace.
	Obstacles []Obstacle
	// Renamed is set if the input's path differs from the one in the batch, and Moved if the answer's does.
	Renamed, Moved bool
	// Overlooked says that reading the export would skip an input of this name.
	Overlooked bool
	// ByRule is set if the input and the answer pair only under a rule of the user's.
	ByRule bool
	// Cleaned is set if the input was rewritten in the exact format, and TooLarge if that form would be too large.
	Cleaned, TooLarge bool
	// Deviations lists the deviations of the input as it was written. Mendable is set if cleaning would remove some.
	Deviations []string
	Mendable   bool
	// Reformatted is set if the expected answer matched, but departed from the exact format.
	Reformatted bool
}

// A sink is the folder or archive that one export writes to.
type sink interface {
	paths() *mirror.Tree
	// add may call write twice.
	add(name string, write func(io.Writer) error) error
	// finish completes the export and moves it to its destination. If finish fails or is not called, call abandon.
	finish() error
	abandon()
}

// Run writes the selected files, in order of path. If it fails before calling [Options.Counted], it has written
// nothing.
func Run(ctx context.Context, db *store.Store, to Destination, options Options) error {
	j := &job{db: db, Options: options}
	chosen, err := j.names.learn(ctx, db, options.Filter)
	switch {
	case err != nil, !to.force:
	case to.inPlace:
		err = j.checkAll(ctx, to)
	default:
		err = checkNotSource(ctx, db, options.Filter.Batch, to.path)
	}
	if err != nil {
		return err
	}
	open := to.open
	if options.DryRun {
		open = to.rehearse
	}
	out, err := open()
	if err != nil {
		return to.explain(err)
	}
	options.Counted(chosen)
	if err = j.writeAll(ctx, out); err != nil {
		out.abandon()
	}
	return to.explain(err)
}

// A job is one export.
type job struct {
	Options
	db    *store.Store
	names layout
}

// checkAll finds the obstacles before anything is written.
func (j *job) checkAll(ctx context.Context, to Destination) error {
	out, err := to.rehearse()
	if err != nil {
		return err
	}
	defer out.abandon()
	var found error
	err = j.each(ctx, out, func(entry Entry, _ []byte) error {
		found = cmp.Or(j.refuse(entry), found)
		return nil
	})
	return cmp.Or(err, found)
}

func (j *job) refuse(entry Entry) (err error) {
	for _, obstacle := range entry.Obstacles {
		if err = ErrInTheWay; j.Blocked != nil {
			j.Blocked(obstacle)
		}
	}
	return err
}

func (j *job) writeAll(ctx context.Context, out sink) error {
	err := j.each(ctx, out, func(entry Entry, input []byte) error {
		// Check for obstacles again: an export can take minutes, and a file may have been edited since checkAll.
		err := j.refuse(entry)
		if err == nil && entry.InputEffect.Writes() {
			err = out.add(entry.Input, writerOf(input))
		}
		if err == nil && entry.AnswerEffect.Writes() {
			err = out.add(entry.Answer, entry.File.Result.WriteJudge)
		}
		if err == nil {
			j.Done(entry)
		}
		return err
	})
	if err != nil {
		return err
	}
	return out.finish()
}

// each visits the selected files, with their paths in out and the bytes to write for the input.
func (j *job) each(ctx context.Context, out sink, visit func(entry Entry, input []byte) error) error {
	j.names.written = out.paths()
	filter := j.Filter
	filter.Results, filter.Data = true, true
	for file, err := range j.db.Files(ctx, filter) {
		if err != nil {
			return err
		}
		entry, input, err := prepare(ctx, file, j.Clean)
		if err == nil && entry.LeftOut == nil {
			if err = j.names.place(&entry); err == nil {
				err = guard{j.db, &entry}.check(ctx, out, writerOf(input))
			}
		}
		if err == nil {
			err = visit(entry, input)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func writerOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}
