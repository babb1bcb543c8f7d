package store

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/solver"
)

// A Chunk is a run of a source's files that fits one [Load]. A path may occur
// only once in a scan.
type Chunk struct {
	Inputs []Input
	// Undecided files become inputs only if an answer points at them, or if their path is an input already.
	Undecided []Input
	Answers   []Answer
	Skips     []Skip
	// Partial says that a source broke off, so that any file may be missing from the scan.
	Partial bool
}

// An Input is a file to solve.
type Input struct {
	Path string
	Key  string // what an answer's [Target] must equal
	Data []byte // ignored if Size is over [solver.MaxFileSize]
	Size int64
	// Profile is what [solver.Inspect] says. If KindForced, its kind overrides detection.
	Profile    solver.Profile
	KindForced bool
}

func (in *Input) oversize() bool { return in.Size > solver.MaxFileSize }

// An Answer is a file named like the expected output of one of its Targets.
type Answer struct {
	Path    string
	Data    []byte
	Targets []Target
	// Doubtful says that nothing but a word in the name suggests an answer.
	Doubtful bool
}

// A Target is an input that an answer's name points at. The lowest Rank wins;
// among equal ranks, an input whose path is exactly Path.
type Target struct {
	Key  string
	Path string
	Rank int
}

// A Skip is a file that was passed over.
type Skip struct {
	Path       string
	Reason     string
	Unreadable bool
}

// Add stores a chunk, with its new and changed inputs as one pack. It returns
// [ErrLost] if the batch was cancelled or taken over.
func (s *Scan) Add(ctx context.Context, chunk Chunk) ([]Ticket, error) {
	if len(chunk.Inputs) > maxPackFiles {
		return nil, fmt.Errorf("a chunk has %d inputs, and a pack takes %d", len(chunk.Inputs), maxPackFiles)
	}
	if s.dryRun != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
	}
	w := newChunkWriter(s, chunk)
	mode := exclusive
	if s.isFirst() {
		mode = shared
	}
	err := s.fenced(ctx, "store files", mode, func(tx pgx.Tx) error {
		if done, err := committed(ctx, tx, w.tickets); done || err != nil {
			return err
		}
		return w.write(ctx, tx)
	})
	if err != nil {
		return nil, err
	}
	if s.dryRun == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
	}
	s.tally.New += int64(len(w.versions) - len(w.superseded))
	s.tally.Changed += int64(len(w.superseded))
	s.tally.Unchanged += int64(len(chunk.Inputs) - len(w.versions))
	s.partial = s.partial || chunk.Partial
	if !s.isFirst() {
		s.met.add(chunk.Inputs)
	}
	return w.tickets, nil
}

// isFirst reports that no path needs looking up, because the batch is new.
func (s *Scan) isFirst() bool { return s.number == 1 }

// A chunkWriter holds what one call to Add works out.
type chunkWriter struct {
	scan    *Scan
	chunk   Chunk
	sums    []digest
	answers []storedAnswer

	versions   []newVersion
	superseded []int64
	tickets    []Ticket
}

type storedAnswer struct {
	*Answer
	sum digest
	at  place
}

func newChunkWriter(scan *Scan, chunk Chunk) *chunkWriter {
	w := &chunkWriter{scan: scan, chunk: chunk, sums: make([]digest, len(chunk.Inputs))}
	for i := range chunk.Inputs {
		if in := &chunk.Inputs[i]; !in.oversize() {
			w.sums[i] = sha256.Sum256(in.Data)
		}
	}
	for i := range chunk.Answers {
		w.answers = append(w.answers, storedAnswer{Answer: &chunk.Answers[i], sum: sha256.Sum256(chunk.Answers[i].Data)})
	}
	return w
}

func (w *chunkWriter) write(ctx context.Context, tx pgx.Tx) error {
	w.tickets = nil
	if err := w.findVersions(ctx, tx); err != nil {
		return err
	}
	changedAnswers, err := w.findAnswers(ctx, tx)
	if err != nil {
		return err
	}
	if err := w.saveBytes(ctx, tx, changedAnswers); err != nil {
		return err
	}
	if err := w.insertAnswers(ctx, tx, changedAnswers); err != nil {
		return err
	}
	if err := w.insertSkips(ctx, tx); err != nil {
		return err
	}
	if err := w.insertUndecided(ctx, tx); err != nil {
		return err
	}
	if err := w.insertVersions(ctx, tx); err != nil {
		return err
	}
	return supersede(ctx, tx, w.superseded)
}

func (w *chunkWriter) saveBytes(ctx context.Context, tx pgx.Tx, answers []*storedAnswer) error {
	size := 0
	for _, v := range w.versions {
		size += len(v.Data)
	}
	bundler := newBundler(len(w.versions)+len(answers), size)
	for i := range w.versions {
		if v := &w.versions[i]; !v.oversize() {
			v.at = bundler.add(*v.sum, v.Data)
		}
	}
	for _, a := range answers {
		a.at = bundler.add(a.sum, a.Data)
	}
	if w.scan.dryRun != nil {
		return nil
	}
	return bundler.save(ctx, tx, w.scan.packer.batch)
}

func (w *chunkWriter) insertSkips(ctx context.Context, tx pgx.Tx) error {
	if len(w.chunk.Skips) == 0 {
		return nil
	}
	var paths, reasons []string
	var unreadable []bool
	for _, skip := range w.chunk.Skips {
		paths, reasons = append(paths, skip.Path), append(reasons, skip.Reason)
		unreadable = append(unreadable, skip.Unreadable)
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO _puzzleq.skip (batch_id, scan, path, reason, unreadable)
		SELECT DISTINCT ON (path) $1, $2, * FROM unnest($3::text[], $4::text[], $5::boolean[]) s (path, reason, unreadable)
		ORDER BY path, unreadable DESC
		ON CONFLICT (batch_id, path) DO UPDATE SET scan = $2, reason = excluded.reason, unreadable = excluded.unreadable`,
		w.scan.packer.batch, w.scan.number, paths, reasons, unreadable)
	return err
}

func (w *chunkWriter) insertUndecided(ctx context.Context, tx pgx.Tx) error {
	if len(w.chunk.Undecided) == 0 {
		return nil
	}
	var statements pgx.Batch
	for _, in := range w.chunk.Undecided {
		if in.oversize() {
			in.Data = nil
		}
		var forced solver.Kind
		if in.KindForced {
			forced = in.Profile.Kind
		}
		statements.Queue(`INSERT INTO _puzzleq.held VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
			w.scan.packer.batch, in.Path, in.Key, forced, in.Size, in.Data)
	}
	return tx.SendBatch(ctx, &statements).Close()
}
