package store

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// pageFiles is how many files one query of a listing or a diff reads.
const pageFiles = 2000

// Files yields the files that pass the filter, by batch and path. An error comes last. It is [ErrBadFilter] for an unknown value,
// [ErrNotFound] if the batch is unknown or is pruned meanwhile, and [ErrPruned] if the time asked about is.
func (s *Store) Files(ctx context.Context, filter Filter) iter.Seq2[File, error] {
	return sequence(func(emit func(File) error) error {
		if err := filter.validate(); err != nil {
			return err
		}
		batches, err := s.filteredBatches(ctx, filter.Batch)
		if err != nil || filter.matchesNothing() {
			return err
		}
		paths, err := newPathMatcher(filter.Search, filter.Glob)
		if err != nil {
			return err
		}
		emitted := 0
		emitToLimit := func(file File) error {
			err := emit(file)
			if emitted++; emitted == filter.Limit {
				return errEnough
			}
			return err
		}
		for _, batch := range batches {
			l := listing{store: s, filter: filter, selection: filter.selection(batch), paths: paths}
			if err := l.run(ctx, emitToLimit); err != nil {
				return err
			}
		}
		return nil
	})
}

// errEnough ends a [sequence] early, and is no failure.
var errEnough = errors.New("the caller wants no more")

// sequence yields what produce emits, and then its error if it has one.
func sequence[T any](produce func(emit func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := produce(func(item T) error {
			if !yield(item, nil) {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(*new(T), err)
		}
	}
}

func (s *Store) filteredBatches(ctx context.Context, name string) ([]Batch, error) {
	if name == "" {
		return s.Batches(ctx)
	}
	batch, err := s.Batch(ctx, name)
	return []Batch{batch}, err
}

// A listing goes through one batch in order of path, a page at a time. The filter's After or Before moves along with it.
type listing struct {
	selection
	store  *Store
	filter Filter
	paths  *pathMatcher // nil if every path passes
	blobs  blob.Reader
	// hasAnswers says that the filter is strict, and that a file of the batch has been checked against an expected answer.
	hasAnswers bool
}

func (l *listing) lookForAnswers(ctx context.Context) error {
	whole := (&Filter{AsOf: l.filter.AsOf, LeftBy: l.filter.LeftBy, Present: true}).selection(l.batch)
	err := l.store.readSelected(ctx, "look for expected answers", func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+whole.rows()+` f WHERE f.verdict IS DISTINCT FROM 'unchecked' AND f.state = 'solved')`,
			whole.argsWith(pgx.NamedArgs{})).Scan(&l.hasAnswers)
	}, whole)
	l.args["has_answers"] = l.hasAnswers
	return err
}

func (l *listing) run(ctx context.Context, emit func(File) error) error {
	if l.filter.Strict {
		if err := l.lookForAnswers(ctx); err != nil {
			return err
		}
	}
	defer l.blobs.Close()
	var ahead sync.WaitGroup
	defer ahead.Wait()
	for next := l.nextPage(ctx); ; {
		page, err := next()
		if err != nil {
			return err
		}
		if page.last == "" {
			return l.emitPage(ctx, page.files, emit)
		}
		if l.filter.Before != "" {
			l.filter.Before = page.last
		} else {
			l.filter.After = page.last
		}
		// Postgres finds the next page while this one is written.
		following := l.nextPage(ctx)
		if next = following; l.filter.Limit == 0 {
			ahead.Go(func() { _, _ = following() }) // next has the outcome
		}
		if err := l.emitPage(ctx, page.files, emit); err != nil {
			return err
		}
	}
}

// A page has the next files, and the last path that was looked at, or "" at the end.
type page struct {
	files []File
	last  string
}

// nextPage returns a function that reads the page when it is first called.
func (l *listing) nextPage(ctx context.Context) func() (page, error) {
	return sync.OnceValues(func() (p page, err error) {
		err = l.store.readSelected(ctx, "list files", func(tx pgx.Tx) (err error) {
			p.files, p.last, err = l.readPage(ctx, tx)
			return err
		}, l.selection)
		return p, err
	})
}

func (l *listing) readPage(ctx context.Context, tx pgx.Tx) (files []File, last string, err error) {
	if _, err := tx.Exec(ctx, inIndexOrder); err != nil {
		return nil, "", err
	}
	size := pageFiles
	if l.filter.Limit > 0 {
		size = min(size, l.filter.Limit)
	}
	if l.paths == nil {
		from, args := l.nextRows(size)
		if files, err = queryFiles(ctx, tx, l.batch.Name, size, from, args); len(files) == size {
			last = files[size-1].Path
		}
		return files, last, err
	}

	// Postgres has neither our globs nor our search, so the paths come first, and then the files of those that match.
	from, args := l.nextRows(pageFiles)
	paths, err := postgres.Collect(ctx, tx, pgx.RowTo[string], `SELECT f.path FROM `+from, args)
	if err != nil {
		return nil, "", err
	}
	if len(paths) == pageFiles {
		last = paths[pageFiles-1]
	}
	if paths = slices.DeleteFunc(paths, func(path string) bool { return !l.paths.matches(path) }); len(paths) > size {
		paths, last = paths[:size], paths[size-1]
	}
	files, err = l.filesAt(ctx, tx, paths)
	return files, last, err
}

// nextRows returns the end of a query, from FROM on, that gives so many of the next rows as f.
func (l *listing) nextRows(size int) (string, pgx.NamedArgs) {
	from, path := l.rows()+` f WHERE `, `f.path`
	if l.filter.onlyCurrent() && l.filter.onlyProblems() {
		// Problems have an index. With 5 among 100,000 files, it saves results --problems four fifths of its time.
		path = `o.problem_path`
		from = `_puzzleq.outcome o, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = o.file_id OFFSET 0) f
			WHERE o.batch_id = @batch AND ` + l.condition + ` AND `
	}
	onward := path + ` > @after ORDER BY ` + path
	if l.filter.Before != "" {
		onward = path + ` < @before AND ` + onward + ` DESC`
	}
	args := pgx.NamedArgs{"batch": l.batch.id, "after": l.filter.After, "before": l.filter.Before, "size": size}
	return from + onward + ` LIMIT @size`, l.argsWith(args)
}

// emitPage adds what was asked for to a few files at a time.
func (l *listing) emitPage(ctx context.Context, listed []File, emit func(File) error) error {
	list := func(paths []string) (files []File, err error) {
		err = l.store.readSelected(ctx, "list files", func(tx pgx.Tx) (err error) {
			files, err = l.filesAt(ctx, tx, paths)
			return err
		}, l.selection)
		return files, err
	}
	for group := range blob.Groups(listed, maxGroupBytes, func(f *File) int64 { return f.Size }) {
		files, err := completed(group, func(f *File) string { return f.Path }, list, func(files []File) error { return l.complete(ctx, files) })
		for i := 0; i < len(files) && err == nil; i++ {
			err = emit(files[i])
		}
		if err != nil {
			return err
		}
		clear(group)
	}
	return nil
}

func (l *listing) complete(ctx context.Context, group []File) (err error) {
	files := make([]*File, len(group))
	for i := range group {
		files[i], group[i].Unanswered = &group[i], l.hasAnswers && group[i].Verdict == Unchecked
	}
	switch {
	case l.filter.Results:
		err = l.store.readResults(ctx, files...)
	case l.filter.Differences:
		err = l.store.readResults(ctx, mismatchesAmong(files)...)
	}
	if err == nil && l.filter.Differences {
		err = l.store.readDifferences(ctx, &l.blobs, files)
	}
	if err == nil && l.filter.Data {
		err = l.store.readData(ctx, &l.blobs, files)
	}
	return err
}
