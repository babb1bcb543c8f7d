package cli

import (
	"context"
	"errors"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/store"
)

// writeAnswerFiles mirrors a batch in path, or every batch in a folder of its own.
func (r *reading) writeAnswerFiles(ctx context.Context, path string, force bool) error {
	if !force {
		if err := r.checkAnswerFiles(ctx, path); err != nil {
			return err
		}
	}
	dir, err := mirror.Open(path)
	if err != nil {
		return err
	}
	var written, kept int64
	err = r.eachSolved(ctx, func(file store.File) error {
		written++
		name, err := r.claimAnswer(dir, &file)
		if err != nil {
			return err
		}
		write := file.Result.WriteJudge
		if force {
			return dir.Write(name, write)
		}
		// It looks again, since more files may have been solved or have appeared since the check.
		switch found, same, err := dir.Compare(name, write); {
		case err != nil:
			return err
		case same:
			kept++
			return nil
		case found.Exists:
			return hintedError{usagef("%s has appeared under %s with other content", name, path), forceHint}
		}
		return dir.Write(name, write)
	})
	if err = errors.Join(err, dir.Close()); err == nil {
		r.stderr.say("Wrote %s under %s.", count(written, "answer file"), path)
		r.sayKept(kept)
	}
	return err
}

func (a *app) sayKept(files int64) {
	if files > 0 {
		a.stderr.say("Left %s untouched that had the right bytes already.", count(files, "file"))
	}
}

const forceHint = "Name another folder, or give --force to replace what is there."

// checkAnswerFiles names the files with other content that the answers would replace, and fails if there are any.
func (r *reading) checkAnswerFiles(ctx context.Context, path string) error {
	dir, err := mirror.Look(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	if dir.IsAbsent() {
		return nil
	}
	var inTheWay int64
	err = r.each(ctx, func(file store.File) error {
		if file.State != store.Solved {
			return nil
		}
		name, err := r.claimAnswer(dir, &file)
		if err != nil {
			return err
		}
		found, same, err := dir.Compare(name, file.Result.WriteJudge)
		if err == nil && found.Exists && !same {
			inTheWay++
			r.stderr.say("%s: exists with other content", name)
		}
		return err
	})
	if err == nil && inTheWay > 0 {
		return hintedError{usagef("%s under %s would be replaced, so nothing was written", count(inTheWay, "file"), path), forceHint}
	}
	return err
}

func (r *reading) claimAnswer(dir *mirror.Dir, file *store.File) (name string, err error) {
	if r.filter.Batch == "" {
		return dir.ClaimAnswer(file.Batch + "/" + file.Path)
	}
	return dir.ClaimAnswer(file.Path)
}
