package cli

import (
	"context"
	"errors"

	"github.com/puzzleq/puzzleq/internal/answers"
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
		// It looks again, since more files may have been solved or have appeared since the check.
		name, exists, same, err := r.placeAnswer(ctx, dir, &file)
		switch written++; {
		case err != nil:
			return err
		case same && !force:
			kept++
			return nil
		case exists && !force:
			return hintedError{usagef("%s has appeared under %s with other content", name, path), forceHint}
		}
		return dir.Write(name, answers.Stored(ctx, r.db, &file).WriteJudge)
	})
	if err = errors.Join(err, dir.Close()); err == nil {
		r.stderr.say("Wrote %s under %s.", count(written, "answer file"), path)
		r.sayKept(kept)
	}
	return err
}

func (a *app) sayKept(files int64) {
	if files > 0 {
		a.stderr.say("That includes %s that had the right bytes already and needed no writing.", count(files, "file"))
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
	for file, err := range r.db.Files(ctx, r.filter) {
		if err != nil {
			return err
		}
		if file.State != store.Solved {
			continue
		}
		name, exists, same, err := r.placeAnswer(ctx, dir, &file)
		if err != nil {
			return err
		}
		if exists && !same {
			inTheWay++
			r.stderr.say("%s: exists with other content", name)
		}
	}
	if inTheWay > 0 {
		return hintedError{usagef("%s under %s would be replaced, so nothing was written", count(inTheWay, "file"), path), forceHint}
	}
	return nil
}

// placeAnswer gives a file's answer its path in dir, and tells whether something is there, and whether that is the same answer.
func (r *reading) placeAnswer(ctx context.Context, dir *mirror.Dir, file *store.File) (name string, exists, same bool, err error) {
	label := file.Path
	if r.filter.Batch == "" {
		label = file.Batch + "/" + label
	}
	if name, err = dir.ClaimAnswer(label); err != nil {
		return "", false, false, err
	}
	found, err := dir.Find(name)
	if err == nil {
		same, err = found.Has(answers.Stored(ctx, r.db, file).WriteJudge)
	}
	return name, found.Exists, same, err
}
