// Package export writes a batch's inputs with their computed answers, as a
// folder or an archive that reads back with every verdict a match. Generated tests go through the same writers.
package export

import (
	"cmp"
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
	// DryRun writes nothing, but fails and reports as the export would.
	DryRun bool
	// Counted is told how many files were chosen, before the first is written.
	Counted func(files int64)
	// Done is told what became of each.
	Done func(Entry)
	// Blocked, if set, is told of each file that makes the export fail with [ErrInTheWay].
	Blocked func(Obstacle)
}

// An Entry is what became of one file.
type Entry struct {
	File store.File
	// LeftOut says why nothing was written.
	LeftOut error
	// Input and Answer are the paths that were written.
	Input, Answer string
	// InputEffect and AnswerEffect say what that did to each.
	InputEffect, AnswerEffect Effect
	// Obstacles are those of the two paths that hold someone else's files.
	Obstacles []Obstacle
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

// Run writes the chosen files by path. Unless [Options.Counted] was called, it has written nothing.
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
		// An export can take minutes, in which a file may be edited.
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

// each visits the chosen files, with their paths in out and the bytes to write for the input.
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
