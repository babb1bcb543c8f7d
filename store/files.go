package store

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"
)

// pageFiles is how many files one query of a listing reads.
const pageFiles = 2000

// Files yields the current files that pass the filter, by batch and path. It
// reads a page at a time, so it holds neither much memory nor a transaction.
// After an error it yields nothing more.
func (s *Store) Files(ctx context.Context, filter Filter) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		batches, err := s.filteredBatches(ctx, filter.Batch)
		if err != nil {
			yield(File{}, err)
			return
		}
		yielded := 0
		for _, batch := range batches {
			for file, err := range s.walk(ctx, batch, filter, `f.is_current`) {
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

// walk yields by path the versions in a batch that meet a condition on f, which must leave one for each path at most.
func (s *Store) walk(ctx context.Context, batch Batch, filter Filter, versions string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		size := pageFiles
		if filter.Limit > 0 {
			size = min(size, filter.Limit)
		}
		for {
			page, err := s.page(ctx, batch, filter, versions, size)
			if err != nil {
				yield(File{}, err)
				return
			}
			if !s.yieldPage(ctx, page, filter.Results, yield) || len(page) < size {
				return
			}
			filter.After = page[len(page)-1].Path
		}
	}
}

func (s *Store) page(ctx context.Context, batch Batch, filter Filter, versions string, size int) (page []File, err error) {
	if slices.ContainsFunc(filter.texts(), notStorable) {
		return nil, nil
	}
	from, args, err := filter.query(batch, versions, size)
	if from == "" || err != nil {
		return nil, err
	}
	err = s.read(ctx, "list files", func(tx pgx.Tx) error {
		// Going by stale statistics, the planner would sort the whole batch for every page.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`); err != nil {
			return err
		}
		// A batch that is pruned between two pages must not seem to end there.
		if id, err := batchID(ctx, tx, batch.Name); err != nil || id != batch.id {
			return cmp.Or(err, noBatch(batch.Name))
		}
		page, err = queryFiles(ctx, tx, batch.Name, from, args)
		return err
	})
	return page, err
}

func (s *Store) yieldPage(ctx context.Context, page []File, withResults bool, yield func(File, error) bool) bool {
	for len(page) > 0 {
		n := fitting(page, answerGroupBytes, func(f *File) int64 { return f.Size })
		group := page[:n]
		if withResults {
			if err := s.read(ctx, "read answers", func(tx pgx.Tx) error { return readResults(ctx, tx, group) }); err != nil {
				yield(File{}, err)
				return false
			}
		}
		for i := range group {
			if !yield(group[i], nil) {
				return false
			}
			group[i].Result = nil
		}
		page = page[n:]
	}
	return true
}
