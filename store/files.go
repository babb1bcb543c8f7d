package store

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// One query of a listing or a diff reads at most pageFiles files, from at most pageBatches batches.
const pageFiles, pageBatches = 2000, 500

// Files yields the files that pass the filter, sorted by batch and path. An error ends the sequence. It is
// [ErrBadFilter] or [ErrBadGlob] for a mistake in the filter, [ErrNotFound] if the batch is unknown or is pruned
// meanwhile, and [ErrPruned] if the history at [Filter.AsOf] was pruned.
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
		together := pageBatches
		if filter.namesRun() {
			together = 1
		}
		for some := range slices.Chunk(batches, together) {
			l := listing{store: s, filter: filter, selection: filter.selection(some...), paths: paths}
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

// filteredBatches returns the named batch, or every batch if name is empty. In that case it reads only ids and names,
// which saves computing the counts.
func (s *Store) filteredBatches(ctx context.Context, name string) (batches []Batch, err error) {
	if name != "" {
		batch, err := s.Batch(ctx, name)
		return []Batch{batch}, err
	}
	err = s.db().Read(ctx, "read batches", func(tx pgx.Tx) error {
		batches, err = postgres.Collect(ctx, tx, func(row pgx.CollectableRow) (b Batch, err error) {
			err = row.Scan(&b.id, &b.Name)
			return b, err
		}, `SELECT id, name FROM _puzzleq.batch WHERE name IS NOT NULL ORDER BY name`)
		return err
	})
	return batches, err
}

// A listing goes through some batches, each in order of path, a page at a time.
type listing struct {
	selection
	store  *Store
	filter Filter
	paths  *pathMatcher // nil if every path passes
	blobs  blob.Reader
	// answered has, for a strict filter, the batches in which a file has been checked against an expected answer.
	answered []int32
}

func (l *listing) lookForAnswers(ctx context.Context) error {
	whole := (&Filter{AsOf: l.filter.AsOf, LeftBy: l.filter.LeftBy, Present: true}).selection(l.batches...)
	err := l.store.readSelected(ctx, "look for expected answers", func(tx pgx.Tx) (err error) {
		l.answered, err = postgres.Collect(ctx, tx, pgx.RowTo[int32], `SELECT id FROM unnest(@batches::integer[]) listed (id),
			LATERAL (SELECT FROM `+whole.rowsOf(`listed.id`)+` f WHERE f.verdict IS DISTINCT FROM 'unchecked' AND f.state = 'solved' LIMIT 1) f`,
			whole.argsWith(pgx.NamedArgs{"batches": idsOfBatches(l.batches)}))
		return err
	}, whole)
	l.args["answered"] = l.answered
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
	for next := l.pageAfter(ctx, fileKey{l.batches[0].id, cmp.Or(l.filter.Before, l.filter.After)}); ; {
		page, err := next()
		if err != nil {
			return err
		}
		if page.last == (fileKey{}) {
			return l.emitPage(ctx, page.files, emit)
		}
		// Without a limit, read the next page in the background while this one is emitted.
		following := l.pageAfter(ctx, page.last)
		if next = following; l.filter.Limit == 0 {
			ahead.Go(func() { _, _ = following() }) // the next call of next returns the result
		}
		if err := l.emitPage(ctx, page.files, emit); err != nil {
			return err
		}
	}
}

// A page has the next files of a listing. last is the last key that was examined, or zero on the final page.
type page struct {
	files []File
	last  fileKey
}

// from returns the selection without the batches before the given one. Those are already listed, so pruning them must
// not fail the listing.
func (l *listing) from(batch int32) selection {
	left := l.selection
	left.batches = left.batches[slices.IndexFunc(left.batches, func(b Batch) bool { return b.id == batch }):]
	return left
}

// pageAfter returns a function that reads the page when it is first called.
func (l *listing) pageAfter(ctx context.Context, last fileKey) func() (page, error) {
	return sync.OnceValues(func() (p page, err error) {
		err = l.store.readSelected(ctx, "list files", func(tx pgx.Tx) (err error) {
			p, err = l.readPage(ctx, tx, last)
			return err
		}, l.from(last.Batch))
		return p, err
	})
}

func (l *listing) readPage(ctx context.Context, tx pgx.Tx, last fileKey) (p page, err error) {
	if _, err := tx.Exec(ctx, inIndexOrder); err != nil {
		return p, err
	}
	size := pageFiles
	if l.filter.Limit > 0 {
		size = min(size, l.filter.Limit)
	}
	if l.paths == nil {
		from, args := l.rowsAfter(last, size)
		if p.files, err = queryFiles(ctx, tx, l.batches, size, from, args); len(p.files) == size {
			p.last = p.files[size-1].key()
		}
		return p, err
	}
	// Globs and searches are matched in Go, so read the paths first, and then the files whose paths match.
	from, args := l.rowsAfter(last, pageFiles)
	keys, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[fileKey], `SELECT f.batch_id, f.path FROM `+from, args)
	if err != nil {
		return p, err
	}
	if len(keys) == pageFiles {
		p.last = keys[pageFiles-1]
	}
	if keys = slices.DeleteFunc(keys, func(k fileKey) bool { return !l.paths.matches(k.Path) }); len(keys) > size {
		keys, p.last = keys[:size], keys[size-1]
	}
	p.files, err = l.filesAt(ctx, tx, keys)
	return p, err
}

// rowsAfter returns the text after FROM, and the arguments, of a query that gives up to size rows after last as f.
func (l *listing) rowsAfter(last fileKey, size int) (string, pgx.NamedArgs) {
	from, path := l.rowsOf(`listed.id`)+` f WHERE `, `f.path`
	if l.filter.onlyCurrent() && l.filter.onlyProblems() {
		// Use the index of problems. With 5 problems among 100,000 files, it makes "results --problems"
		// five times as fast.
		path = `o.problem_path`
		from = `_puzzleq.outcome o, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = o.file_id OFFSET 0) f
			WHERE o.batch_id = listed.id AND ` + l.condition + ` AND `
	}
	onward := path + ` > CASE listed.n WHEN 1 THEN @last ELSE @after END ORDER BY ` + path
	if l.filter.Before != "" {
		onward = path + ` > @after AND ` + path + ` < CASE listed.n WHEN 1 THEN @last ELSE @before END ORDER BY ` + path + ` DESC`
	}
	args := pgx.NamedArgs{
		"batches": idsOfBatches(l.from(last.Batch).batches), "last": last.Path, "after": l.filter.After, "before": l.filter.Before, "size": size,
	}
	// Only a nested loop can do this join, and that keeps the paths in order. Adding them to ORDER BY would make
	// Postgres sort each page.
	return `unnest(@batches::integer[]) WITH ORDINALITY listed (id, n), LATERAL (SELECT f.* FROM ` + from + onward + ` LIMIT @size) f
		ORDER BY listed.n LIMIT @size`, l.argsWith(args)
}

// emitPage fills in the results and bytes that the filter asks for, and emits the files. It handles a few files at a
// time to bound memory.
func (l *listing) emitPage(ctx context.Context, listed []File, emit func(File) error) error {
	list := func(keys []fileKey) (files []File, err error) {
		err = l.store.readSelected(ctx, "list files", func(tx pgx.Tx) (err error) {
			files, err = l.filesAt(ctx, tx, keys)
			return err
		}, l.from(keys[0].Batch))
		return files, err
	}
	for group := range blob.Groups(listed, maxGroupBytes, func(f *File) int64 { return f.Size }) {
		files, err := completed(group, (*File).key, list, func(files []File) error { return l.complete(ctx, files) })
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
		files[i], group[i].Unanswered = &group[i], group[i].Verdict == Unchecked && slices.Contains(l.answered, group[i].batch)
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
