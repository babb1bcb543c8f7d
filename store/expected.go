package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

const expectedColumns = `scan, path, sha256, blob_id, blob_offset, size, doubtful, input_keys, input_paths, input_ranks`

// forgetAnswers drops the answers that have left the source; files keep their
// own copies. One that lies in something unreadable may only seem to have left.
func (s *Scan) forgetAnswers(ctx context.Context, tx pgx.Tx) error {
	if s.partial {
		return nil
	}
	_, err := tx.Exec(ctx, `
		DELETE FROM _puzzleq.expected WHERE ctid = ANY (ARRAY(
		    SELECT ctid FROM _puzzleq.expected WHERE batch_id = $1 AND scan < $2
		    EXCEPT
		    SELECT e.ctid FROM _puzzleq.skip s,
		    LATERAL (SELECT ctid, path FROM _puzzleq.expected
		             WHERE batch_id = $1 AND path >= s.path AND path < s.path || '0' OFFSET 0) e -- '0' follows '/'
		    WHERE s.batch_id = $1 AND s.unreadable AND starts_with(e.path || '/', s.path || '/')))`, s.packer.batch, s.number)
	return err
}

// findAnswers marks the chunk's unchanged answers as seen, and returns the others.
func (w *chunkWriter) findAnswers(ctx context.Context, tx pgx.Tx) ([]*storedAnswer, error) {
	if len(w.answers) == 0 {
		return nil, nil
	}
	paths, sums := make([]string, len(w.answers)), make([][]byte, len(w.answers))
	changed := make([]*storedAnswer, len(w.answers))
	for i := range w.answers {
		a := &w.answers[i]
		paths[i], sums[i], changed[i] = a.Path, a.sum[:], a
	}
	type known struct {
		Index  int
		Blob   int64
		Offset int32
	}
	unchanged, err := collect(ctx, tx, pgx.RowToStructByPos[known], `
		WITH seen AS (
		    SELECT a.n, e.ctid, e.sha256 = a.sha256 AS same
		    FROM unnest($3::text[], $4::bytea[]) WITH ORDINALITY a (path, sha256, n),
		    LATERAL (SELECT ctid, sha256 FROM _puzzleq.expected WHERE batch_id = $1 AND path = a.path LIMIT 1) e),
		outdated AS (DELETE FROM _puzzleq.expected e USING seen WHERE e.ctid = seen.ctid AND NOT seen.same)
		UPDATE _puzzleq.expected e SET scan = $2 FROM seen WHERE e.ctid = seen.ctid AND seen.same
		RETURNING seen.n - 1, e.blob_id, e.blob_offset`, w.scan.packer.batch, w.scan.number, paths, sums)
	for _, k := range unchanged {
		w.answers[k.Index].at = place{blob: &newBlob{id: k.Blob}, offset: k.Offset}
		changed[k.Index] = nil
	}
	return slices.DeleteFunc(changed, func(a *storedAnswer) bool { return a == nil }), err
}

func (w *chunkWriter) insertAnswers(ctx context.Context, tx pgx.Tx, answers []*storedAnswer) error {
	if len(answers) == 0 {
		return nil
	}
	var keys, paths []string
	var ranks []int32
	return copyIn(ctx, tx, `_puzzleq.expected (batch_id, `+expectedColumns+`)`, slices.Values(answers), func(row *copyRow, a *storedAnswer) {
		keys, paths, ranks = keys[:0], paths[:0], ranks[:0]
		for _, t := range a.Targets {
			keys, paths, ranks = append(keys, t.Key), append(paths, t.Path), append(ranks, int32(t.Rank))
		}
		row.start(11)
		row.int32(w.scan.packer.batch)
		row.int32(w.scan.number)
		a.encode(row)
		row.bool(a.Doubtful)
		row.texts(keys)
		row.texts(paths)
		row.int32s(ranks)
	})
}

// encode writes the five columns that locate an answer, which may be nil.
func (a *storedAnswer) encode(row *copyRow) {
	if a == nil {
		row.nulls(5)
		return
	}
	row.text(a.Path)
	row.bytes(a.sum[:])
	row.int64(a.at.blob.id)
	row.int32(a.at.offset)
	row.int64(int64(len(a.Data)))
}

// likelyAnswers pairs, by input path, what lies side by side in the chunk. It is
// only a guess, which spares the seal from rewriting most files and verdicts.
func (w *chunkWriter) likelyAnswers() map[string]*storedAnswer {
	best, ranks := map[string]*storedAnswer{}, map[string]int{}
	for i := range w.answers {
		for _, t := range w.answers[i].Targets {
			if best[t.Path] == nil || t.Rank < ranks[t.Path] {
				best[t.Path], ranks[t.Path] = &w.answers[i], t.Rank
			}
		}
	}
	return best
}
