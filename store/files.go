package store

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
)

const (
	// pageFiles is how many files one query of a listing reads.
	pageFiles = 2000
	// briefPageFiles is that for a brief one after its first page. In a batch that was stored in no order, more
	// outcomes then share a block.
	briefPageFiles = 8000
	// rare is the ratio of files read to files chosen beyond which a sweep beats reading on.
	rare = 10
)

// Files yields the files that pass the filter, by batch and path.
func (s *Store) Files(ctx context.Context, filter Filter) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		batches, err := s.filteredBatches(ctx, filter.Batch)
		if err != nil {
			yield(File{}, err)
			return
		}
		yielded := 0
		for _, batch := range batches {
			for file, err := range s.list(ctx, batch, filter) {
				if yielded++; !yield(file, err) || err != nil || yielded == filter.Limit {
					return
				}
			}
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

// A listing goes through one batch in order of path; After is how far it has
// come. It reads page after page while many files pass the filter. Where few do,
// it sweeps the batch for likely paths, and reads only those.
type listing struct {
	*Store
	Filter
	side
	paths *pathMatcher
	blobs *blob.Reader
	yield func(File, error) bool
	// spent hands back a page that has been yielded. New ones would keep the garbage collector busy.
	spent chan []File
}

var errStopped = errors.New("the caller wants no more files")

func (s *Store) list(ctx context.Context, batch Batch, filter Filter) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if filter.matchesNothing() {
			return
		}
		paths, err := newPathMatcher(filter.Search, filter.Glob)
		if err == nil {
			l := listing{Store: s, Filter: filter, side: side{batch, filter.selection(batch.id)}, paths: paths, blobs: new(blob.Reader), yield: yield}
			defer l.blobs.Close()
			err = l.run(ctx)
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(File{}, err)
		}
	}
}

func (l *listing) run(ctx context.Context) error {
	l.spent = make(chan []File, 1)
	yieldPage := func(page []File) error {
		defer l.recycle(page)
		return l.yieldPage(ctx, page)
	}
	if l.Limit > 0 {
		return l.readPages(ctx, yieldPage)
	}
	return readAhead(ctx, l.readPages, yieldPage)
}

// readPages emits the files that pass the filter.
func (l *listing) readPages(ctx context.Context, emit func([]File) error) error {
	size := pageFiles
	if l.Limit > 0 {
		size = min(size, l.Limit)
	}
	sparse := (l.versions.current && !l.onlyProblems() || l.changedBy.run != 0) && l.bounds().files*rare < l.batch.Files
	for {
		if sparse {
			if more, err := l.emitSwept(ctx, emit); !more || err != nil {
				return err
			}
		}
		read, chosen, err := l.emitPage(ctx, emit, func(tx pgx.Tx) ([]File, error) {
			if l.mayBeBrief() {
				return l.briefPage(ctx, tx, size)
			}
			return queryFiles(ctx, tx, l.batch.Name, size, l.nextPage(),
				pgx.NamedArgs{"batch": l.batch.id, "after": l.After, "size": size, "cause": string(l.Cause), "as_of": l.versions.asOf})
		})
		if read < size || err != nil {
			return err
		}
		sparse = l.versions.current && read >= pageFiles && chosen*rare < read
		if size = pageFiles; l.mayBeBrief() {
			size = briefPageFiles
		}
	}
}

// nextPage follows the narrowest index that is in order of path.
func (l *listing) nextPage() string {
	if !l.onlyProblems() || !l.versions.current {
		return l.versions.rows() + ` f WHERE f.batch_id = @batch AND ` + l.versions.condition + ` AND ` + l.direction.onward(`f.path`)
	}
	ofCause := ""
	if l.Cause != "" {
		ofCause = ` AND o.state = 'failed' AND o.cause = @cause`
	}
	return `_puzzleq.outcome o, LATERAL (SELECT * FROM _puzzleq.file_state WHERE id = o.file_id OFFSET 0) f
		WHERE o.batch_id = @batch AND ` + l.versions.condition + ofCause + ` AND ` + l.direction.onward(`o.problem_path`)
}

// emitSwept reports whether there may be more files than one sweep keeps.
func (l *listing) emitSwept(ctx context.Context, emit func([]File) error) (more bool, err error) {
	var paths []string
	err = l.step(ctx, "search the batch", func(tx pgx.Tx) (err error) {
		paths, err = l.sweep(ctx, tx)
		return err
	}, l.side)
	if err != nil {
		return false, err
	}
	for page := range slices.Chunk(paths, pageFiles/4) {
		if _, _, err := l.emitPage(ctx, emit, func(tx pgx.Tx) ([]File, error) { return l.filesAt(ctx, tx, page) }); err != nil {
			return false, err
		}
	}
	return len(paths) == sweptPaths, nil
}

// emitPage reads files with query, and emits those that pass the filter.
func (l *listing) emitPage(ctx context.Context, emit func([]File) error, query func(pgx.Tx) ([]File, error)) (read, chosen int, err error) {
	var page []File
	err = l.step(ctx, "list files", func(tx pgx.Tx) (err error) {
		page, err = query(tx)
		return err
	}, l.side)
	if read = len(page); read == 0 || err != nil {
		return 0, 0, err
	}
	l.After = page[read-1].Path
	page = slices.DeleteFunc(page, func(f File) bool { return !l.passes(&f) || !l.paths.matches([]byte(f.Path)) })
	return read, len(page), emit(page)
}

// yieldPage adds the results and bytes that were asked for to a few files at a time.
func (l *listing) yieldPage(ctx context.Context, page []File) error {
	for group := range blob.Groups(page, maxResultBytes, func(f *File) int64 { return f.Size }) {
		if l.Results && (!l.brief || !isLarge(&group[0])) { // a large file is alone in its group
			if err := l.readResults(ctx, pointers(group)...); err != nil {
				return err
			}
		}
		if l.Data {
			if err := l.readData(ctx, l.blobs, pointers(group)); err != nil {
				return err
			}
		}
		for i := range group {
			if !l.yield(group[i], nil) {
				return errStopped
			}
			group[i].Result, group[i].Data = nil, nil
		}
	}
	return nil
}

func (l *listing) recycle(page []File) {
	clear(page)
	select {
	case l.spent <- page[:0]:
	default:
	}
}

// buffer returns an empty page with room for size files, which are zero.
func (l *listing) buffer(size int) []File {
	select {
	case page := <-l.spent:
		return slices.Grow(page, size)
	default:
		return make([]File, 0, size)
	}
}

func pointers(files []File) []*File {
	all := make([]*File, len(files))
	for i := range files {
		all[i] = &files[i]
	}
	return all
}
