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

func (s *Scan) checkBlobs(ctx context.Context, blobs []int64) error {
	if blobs = s.mending.blobs.Unchecked(slices.Values(blobs)); len(blobs) == 0 || s.dryRun != nil {
		return nil
	}
	return s.lease.db.Read(ctx, "check stored bytes", func(tx pgx.Tx) error {
		_, err := s.mending.blobs.Check(ctx, tx, blobs)
		return err
	})
}

// mends are unchanged inputs whose stored bytes are damaged.
type mends struct {
	files  []int64
	inputs []*hashedInput // at the same indexes
}

func (m mends) write(ctx context.Context, tx pgx.Tx, batch int32) error {
	var bundler blob.Bundler
	spans := make([]blob.Span, len(m.files))
	for i, in := range m.inputs {
		bundler.Add(in.sum, in.Data, &spans[i])
	}
	if err := bundler.Save(ctx, tx, batch); err != nil {
		return err
	}
	return ledger.Relocate(ctx, tx, m.files, spans)
}

// needsVerdict reports that the stored expected answer of f is damaged, or was when f was judged.
func (m *mending) needsVerdict(f *storedInput, harmed map[int64]ledger.State) bool {
	damaged := m.blobs.Damaged(f.expected.At.Blob)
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
