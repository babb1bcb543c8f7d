package intake

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
)

// A mending replaces stored bytes that are damaged by those of the source. That is no change of a
// file, so it makes no version. A first scan has nothing to mend, and a dry run does not look.
type mending struct {
	blobs           blob.Checker
	inputs, answers int     // how many were damaged
	failed          []int64 // the files that failed of damage, and whose bytes this scan has met
}

// mends are the unchanged inputs of a chunk whose stored bytes are damaged.
type mends struct {
	files   []int64
	indexes []int // in the chunk
}

func (s *Scan) findMends(ctx context.Context, tx pgx.Tx, unchanged []int, current map[int]currentVersion) (m mends, err error) {
	if s.dryRun != nil {
		return m, nil
	}
	spans := make([]blob.Span, len(unchanged))
	for n, i := range unchanged {
		spans[n] = current[i].at
	}
	_, err = s.mending.blobs.Check(ctx, tx, slices.Values(spans))
	for n, i := range unchanged {
		if s.mending.blobs.Damaged(spans[n]) {
			m.files, m.indexes = append(m.files, current[i].id), append(m.indexes, i)
		}
	}
	return m, err
}

func (m mends) write(ctx context.Context, tx pgx.Tx, batch int32, inputs []Input, sums []blob.Sum) error {
	var bundler blob.Bundler
	spans := make([]blob.Span, len(m.files))
	for n, i := range m.indexes {
		bundler.Add(sums[i], inputs[i].Data, &spans[n])
	}
	if err := bundler.Save(ctx, tx, batch); err != nil {
		return err
	}
	return ledger.Relocate(ctx, tx, m.files, spans)
}

// needsVerdict reports that the stored expected answer of f is damaged, or was when f was judged.
func (m *mending) needsVerdict(f *storedInput, harmed map[int64]ledger.State) bool {
	damaged := m.blobs.Damaged(f.expected.At)
	if damaged {
		m.answers++
	}
	return damaged || harmed[f.id] == ledger.Solved
}

func (m *mending) warnings() []string {
	if m.inputs+m.answers == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the stored bytes of %d of the files were damaged, and have been replaced; have the disk of Postgres checked", m.inputs+m.answers)}
}
