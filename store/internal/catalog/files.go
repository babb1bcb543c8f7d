package catalog

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
)

const (
	// pageFiles is how many files one query of a listing reads.
	pageFiles = 2000
	// rare is the ratio of files read to files chosen beyond which a sweep beats reading on.
	rare = 10
)

// Files yields the files that pass the filter, by batch and path.
func (r Reader) Files(ctx context.Context, filter Filter) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		batches, err := r.filteredBatches(ctx, filter.Batch)
		if err != nil {
			yield(File{}, err)
			return
		}
		yielded := 0
		for _, batch := range batches {
			for file, err := range r.list(ctx, batch, filter, filter.selection(batch.id)) {
				if yielded++; !yield(file, err) || err != nil || yielded == filter.Limit {
					return
				}
			}
		}
	}
}

func (r Reader) filteredBatches(ctx context.Context, name string) ([]Batch, error) {
	if name == "" {
		return r.Batches(ctx)
	}
	batch, err := r.Batch(ctx, name)
	return []Batch{batch}, err
}

// A listing goes through one batch in order of path; After is how far it has
// come. It reads page after page while many files pass the filter. Where few do,
// it sweeps the batch for likely paths, and reads only those.
type listing struct {
	Reader
	Filter
	batch    Batch
	versions selection
	paths    *pathMatcher
	blobs    *blob.Reader
	yield    func(File, error) bool
}

var errStopped = errors.New("the caller wants no more files")

func (r Reader) list(ctx context.Context, batch Batch, filter Filter, versions selection) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if filter.matchesNothing() {
			return
		}
		paths, err := newPathMatcher(filter.Search, filter.Glob)
		if err == nil {
			l := listing{r, filter, batch, versions, paths, new(blob.Reader), yield}
			defer l.blobs.Close()
			err = l.run(ctx)
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(File{}, err)
		}
	}
}

func (l *listing) run(ctx context.Context) error {
	size := pageFiles
	if l.Limit > 0 {
		size = min(size, l.Limit)
	}
	sparse := l.versions.current && !l.onlyProblems() && l.bounds().files*rare < l.batch.Files
	for ; ; size = pageFiles {
		if sparse {
			if more, err := l.yieldSwept(ctx); !more || err != nil {
				return err
			}
		}
		read, chosen, err := l.yieldPage(ctx, l.nextPage(), pgx.NamedArgs{"after": l.After, "size": size, "cause": string(l.Cause), "as_of": l.versions.asOf})
		if read < size || err != nil {
			return err
		}
		sparse = l.versions.current && read == pageFiles && chosen*rare < read
	}
}

// nextPage follows the narrowest index that is in order of path.
func (l *listing) nextPage() string {
	if !l.onlyProblems() || !l.versions.current {
		return l.versions.rows() + ` f WHERE f.batch_id = @batch AND f.path > @after AND ` + l.versions.condition + ` ORDER BY f.path LIMIT @size`
	}
	ofCause := ""
	if l.Cause != "" {
		ofCause = ` AND o.state = 'failed' AND o.cause = @cause`
	}
	return `_puzzleq.outcome o, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = o.file_id OFFSET 0) f
		WHERE o.batch_id = @batch AND o.problem_path > @after AND ` + l.versions.condition + ofCause + ` ORDER BY o.problem_path LIMIT @size`
}

// yieldSwept reports whether there may be more files than one sweep keeps.
func (l *listing) yieldSwept(ctx context.Context) (more bool, err error) {
	var paths []string
	err = l.read(ctx, "search the batch", func(tx pgx.Tx) (err error) {
		paths, err = l.sweep(ctx, tx)
		return err
	})
	if err != nil {
		return false, err
	}
	for page := range slices.Chunk(paths, pageFiles/4) {
		_, _, err := l.yieldPage(ctx, `unnest(@paths::text[]) WITH ORDINALITY swept (path, n),
			LATERAL (SELECT * FROM _puzzleq.file_state f WHERE batch_id = @batch AND path = swept.path AND `+l.versions.condition+` OFFSET 0) f
			ORDER BY swept.n`, pgx.NamedArgs{"paths": page})
		if err != nil {
			return false, err
		}
	}
	return len(paths) == sweptPaths, nil
}

// yieldPage reads files, and yields those that pass the filter.
func (l *listing) yieldPage(ctx context.Context, from string, args pgx.NamedArgs) (read, chosen int, err error) {
	var page []File
	args["batch"] = l.batch.id
	err = l.read(ctx, "list files", func(tx pgx.Tx) (err error) {
		page, err = queryFiles(ctx, tx, l.batch.Name, from, args)
		return err
	})
	if read = len(page); read == 0 || err != nil {
		return 0, 0, err
	}
	l.After = page[read-1].Path
	page = slices.DeleteFunc(page, func(f File) bool { return !l.passes(&f) || !l.paths.matches([]byte(f.Path)) })
	for group := range blob.Groups(page, ledger.MaxResultBytes, func(f *File) int64 { return f.Size }) {
		if l.Results {
			if err := l.readResults(ctx, pointers(group)...); err != nil {
				return 0, 0, err
			}
		}
		if l.Data {
			if err := l.readData(ctx, l.blobs, pointers(group)); err != nil {
				return 0, 0, err
			}
		}
		for i := range group {
			if !l.yield(group[i], nil) {
				return 0, 0, errStopped
			}
			group[i].Result, group[i].Data = nil, nil
		}
	}
	return read, len(page), nil
}

// read runs one step of the listing.
func (l *listing) read(ctx context.Context, step string, fn func(pgx.Tx) error) error {
	return l.DB.Read(ctx, step, func(tx pgx.Tx) error {
		// Going by stale statistics, the planner would sort the whole batch for every page.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`); err != nil {
			return err
		}
		// A batch that is pruned between two steps must not seem to end there.
		if err := ledger.StillNamed(ctx, tx, l.batch.id, l.batch.Name); err != nil {
			return err
		}
		if err := l.versions.checkWhole(ctx, tx, l.batch); err != nil {
			return err
		}
		return fn(tx)
	})
}

func pointers(files []File) []*File {
	all := make([]*File, len(files))
	for i := range files {
		all[i] = &files[i]
	}
	return all
}
