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
		if slices.ContainsFunc(filter.texts(), notStorable) {
			return
		}
		parts, err := s.narrow(ctx, selection{Filter: filter, batch: batch, versions: versions})
		if err != nil {
			yield(File{}, err)
			return
		}
		for _, part := range parts {
			if !s.yieldAll(ctx, part, yield) {
				return
			}
		}
	}
}

// narrow splits a selection into its shortlist and, unless that is all, the paths behind it.
func (s *Store) narrow(ctx context.Context, whole selection) ([]selection, error) {
	var short *shortlist
	if whole.Cause != "" || whole.wantsShortlist() {
		err := s.readBatch(ctx, "search the batch", whole.batch, func(tx pgx.Tx) (err error) {
			if whole.Cause != "" {
				whole.ofCause, err = countCause(ctx, tx, whole.batch.id, whole.Cause)
			}
			if err == nil && whole.wantsShortlist() {
				short, err = readShortlist(ctx, tx, whole.batch.id, whole.Filter)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if short == nil {
		return []selection{whole}, nil
	}
	first, rest := whole, whole
	// Even with no paths its page is asked for, so that a bad glob is an error all the same.
	first.paths = append([]string{}, short.paths...)
	if short.complete() {
		return []selection{first}, nil
	}
	rest.After, rest.until = string(short.cutoff), string(short.last)
	return []selection{first, rest}, nil
}

// yieldAll reports whether it came to the end of the selection.
func (s *Store) yieldAll(ctx context.Context, chosen selection, yield func(File, error) bool) bool {
	size := pageFiles
	if chosen.Limit > 0 {
		size = min(size, chosen.Limit)
	}
	for {
		page, err := s.page(ctx, chosen, size)
		if err != nil {
			yield(File{}, err)
			return false
		}
		if !s.yieldPage(ctx, page, chosen.Results, yield) {
			return false
		}
		if len(page) < size {
			return true
		}
		chosen.After = page[len(page)-1].Path
	}
}

func (s *Store) page(ctx context.Context, chosen selection, size int) (page []File, err error) {
	from, args, err := chosen.query(size)
	if from == "" || err != nil {
		return nil, err
	}
	err = s.readBatch(ctx, "list files", chosen.batch, func(tx pgx.Tx) error {
		page, err = queryFiles(ctx, tx, chosen.batch.Name, from, args)
		return err
	})
	return page, err
}

// readBatch runs one step of a listing.
func (s *Store) readBatch(ctx context.Context, step string, batch Batch, fn func(pgx.Tx) error) error {
	return s.read(ctx, step, func(tx pgx.Tx) error {
		// Going by stale statistics, the planner would sort the whole batch for every page.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_sort = off; SET LOCAL enable_bitmapscan = off`); err != nil {
			return err
		}
		// A batch that is pruned between two steps must not seem to end there.
		if id, err := batchID(ctx, tx, batch.Name); err != nil || id != batch.id {
			return cmp.Or(err, noBatch(batch.Name))
		}
		return fn(tx)
	})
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
