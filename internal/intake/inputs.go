package intake

import (
	"context"
	"crypto/sha256"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// arrivals are the inputs of a chunk that are new or changed.
type arrivals struct {
	versions []ledger.Version
	inputs   []*Input // at the same indexes
	mends    mends
}

func (a arrivals) effect() (e journal.Effect) {
	for i := range a.versions {
		if a.versions[i].Replaces == 0 {
			e.Added++
		} else {
			e.Changed++
		}
	}
	return e
}

// store writes inputs and skips in one transaction, and counts them.
func (s *Scan) store(ctx context.Context, inputs []Input, skips []Skip) (tasks []pack.Task, err error) {
	sums := make([]blob.Sum, len(inputs))
	for i := range inputs {
		if !inputs[i].oversize() {
			sums[i] = sha256.Sum256(inputs[i].Data)
		}
	}
	var news arrivals
	compare := func(tx pgx.Tx) (err error) {
		news, err = s.compare(ctx, tx, inputs, sums)
		return err
	}
	lock := postgres.Lock.Seize
	if s.isFirst() {
		lock = postgres.Lock.Share // nothing is superseded, so chunks can be written side by side
	}
	if s.dryRun != nil {
		err = s.lease.db.Read(ctx, "compare files", compare)
	} else {
		err = s.lease.writeLocked(ctx, "store files", lock, func(tx pgx.Tx) error {
			if done, err := pack.Committed(ctx, tx, tasks); done || err != nil {
				return err
			}
			if err := compare(tx); err != nil {
				return err
			}
			if err := s.lease.insertSkips(ctx, tx, skips); err != nil {
				return err
			}
			if err := news.mends.write(ctx, tx, s.lease.batch, inputs, sums); err != nil {
				return err
			}
			if tasks, err = s.insert(ctx, tx, news); err != nil {
				return err
			}
			return s.lease.run.Count(ctx, tx, news.effect())
		})
	}
	if err != nil {
		return nil, err
	}
	s.count(inputs, news, skips)
	return tasks, nil
}

// compare finds the inputs that differ from the current versions of their paths.
func (s *Scan) compare(ctx context.Context, tx pgx.Tx, inputs []Input, sums []blob.Sum) (arrivals, error) {
	current, err := s.lookUp(ctx, tx, inputs)
	if err != nil {
		return arrivals{}, err
	}
	news := arrivals{versions: make([]ledger.Version, 0, len(inputs)-len(current))}
	unchanged := make([]int, 0, len(current))
	for i := range inputs {
		in := &inputs[i]
		old := current[i]
		reason, differs := old.compare(in.Profile.Kind, sums[i])
		if !differs {
			unchanged = append(unchanged, i)
			continue
		}
		news.inputs = append(news.inputs, in)
		news.versions = append(news.versions, ledger.Version{
			Path: in.Path, Key: in.Key, Number: old.number + 1, Reason: reason, Replaces: old.id, Scan: s.lease.scan,
			Profile: in.Profile, KindForced: in.KindForced, Sum: sums[i], At: blob.Span{Size: in.Size},
			Expected: old.expected, OtherProblem: in.Profile.Foreign && old.expected.Path == "",
		})
	}
	news.mends, err = s.findMends(ctx, tx, unchanged, current)
	return news, err
}

// A currentVersion has only the number of the last one if its path has left the batch.
type currentVersion struct {
	id       int64
	number   int32
	kind     solver.Kind
	sum      blob.Sum // zero over the size limit
	at       blob.Span
	expected ledger.Expected
}

func (v *currentVersion) compare(kind solver.Kind, sum blob.Sum) (reason ledger.Reason, differs bool) {
	switch {
	case v.number == 0:
		return ledger.New, true
	case v.id == 0:
		return ledger.Restored, true
	case v.sum != sum:
		return ledger.InputChanged, true
	}
	return ledger.KindChanged, v.kind != kind
}

// lookUp returns the current versions of the inputs' paths, by index.
func (s *Scan) lookUp(ctx context.Context, tx pgx.Tx, inputs []Input) (map[int]currentVersion, error) {
	if s.isFirst() || len(inputs) == 0 {
		return nil, nil
	}
	paths := make([]string, len(inputs))
	for i := range inputs {
		paths[i] = inputs[i].Path
	}
	found := make(map[int]currentVersion, len(inputs))
	var index int
	var isCurrent bool
	var v currentVersion
	fields := append([]any{
		&index, &isCurrent, &v.id, &v.number, (*string)(&v.kind), (*ledger.SumField)(&v.sum), &v.at.Blob, &v.at.Offset, &v.at.Size,
	}, v.expected.Fields()...)
	return found, postgres.Each(ctx, tx, fields, func() {
		if found[index] = v; !isCurrent {
			found[index] = currentVersion{number: v.number}
		}
	}, `SELECT wanted.n - 1, f.is_current, f.id, f.version, coalesce(f.kind, ''), f.sha256, `+ledger.InputSpan+`, `+ledger.ExpectedFields+`
		FROM unnest($2::text[]) WITH ORDINALITY wanted (path, n),
		LATERAL (SELECT * FROM _puzzleq.file WHERE batch_id = $1 AND path = wanted.path ORDER BY version DESC LIMIT 1) f`, s.lease.batch, paths)
}

func (s *Scan) insert(ctx context.Context, tx pgx.Tx, news arrivals) ([]pack.Task, error) {
	// They are kept apart, since a worker reads the inputs first and the expected answers last.
	var inputs, expected blob.Bundler
	for i, in := range news.inputs {
		if v := &news.versions[i]; !in.oversize() {
			inputs.Add(v.Sum, in.Data, &v.At)
		}
	}
	if err := s.guessExpected(news.versions, &expected); err != nil {
		return nil, err
	}
	for _, bundler := range []*blob.Bundler{&inputs, &expected} {
		if err := bundler.Save(ctx, tx, s.lease.batch); err != nil {
			return nil, err
		}
	}
	return s.packer.Add(ctx, tx, news.versions)
}

func (s *Scan) count(inputs []Input, news arrivals, skips []Skip) {
	s.mu.Lock()
	defer s.mu.Unlock()
	effect := news.effect()
	s.tally.New += effect.Added
	s.tally.Changed += effect.Changed
	s.tally.Unchanged += int64(len(inputs) - len(news.versions))
	s.mending.inputs += len(news.mends.files)
	s.skips.add(skips)
	for i := range inputs {
		if inputs[i].Profile.Foreign {
			s.foreign.add(inputs[i].Path)
		}
	}
	if !s.isFirst() {
		s.noteMet(inputs, news, skips)
	}
	if s.dryRun != nil {
		s.dryRun.note(news)
	}
}
