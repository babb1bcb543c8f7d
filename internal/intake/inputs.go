package intake

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// arrivals are the inputs of a parcel that are new or changed.
type arrivals struct {
	versions  []ledger.Version
	inputs    []*hashedInput // at the same indexes
	first     int64          // the id of the first
	unchanged []int64        // the ids of the other inputs
	mends     mends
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

func (a arrivals) handover(task pack.Task) *pack.Handover {
	h := &pack.Handover{Pack: task.Pack, First: a.first, Versions: a.versions, Data: make([][]byte, len(a.inputs))}
	for i, in := range a.inputs {
		h.Data[i] = in.Data
	}
	return h
}

// Store writes a parcel in one transaction, with its new and changed inputs as one pack, and counts its files.
// It returns ledger.ErrLost if the batch was cancelled or taken over.
func (s *Scan) Store(ctx context.Context, p Parcel) (tasks []pack.Task, err error) {
	var news arrivals
	compare := func(tx pgx.Tx) (err error) {
		news, err = s.compare(ctx, tx, p.inputs)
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
			if err := s.lease.insertSkips(ctx, tx, p.skips); err != nil {
				return err
			}
			if err := news.mends.write(ctx, tx, s.lease.batch); err != nil {
				return err
			}
			if tasks, news.first, err = s.insert(ctx, tx, news); err != nil {
				return err
			}
			return s.lease.run.Count(ctx, tx, news.effect())
		})
	}
	if err != nil {
		return nil, err
	}
	s.count(p, news)
	if p.owned && len(tasks) > 0 {
		pack.HandOver(s.lease.db, s.lease.name, news.handover(tasks[0]))
	}
	return tasks, nil
}

// compare finds the inputs that differ from the current versions of their paths.
func (s *Scan) compare(ctx context.Context, tx pgx.Tx, inputs []hashedInput) (arrivals, error) {
	current, err := s.lookUp(ctx, tx, len(inputs), func(i int) string { return inputs[i].Path })
	if err != nil {
		return arrivals{}, err
	}
	news := arrivals{versions: make([]ledger.Version, 0, len(inputs)), inputs: make([]*hashedInput, 0, len(inputs))}
	for i := range inputs {
		in, old := &inputs[i], current[i]
		reason, differs := old.compare(in.Profile.Kind, in.sum)
		if !differs {
			news.unchanged = append(news.unchanged, old.id)
			if s.mending.blobs.Damaged(old.at.Blob) {
				news.mends.files, news.mends.inputs = append(news.mends.files, old.id), append(news.mends.inputs, in)
			}
			continue
		}
		news.inputs = append(news.inputs, in)
		news.versions = append(news.versions, ledger.Version{
			Path: in.Path, Key: in.Key, Number: old.number + 1, Reason: reason, Replaces: old.id, Scan: s.lease.scan,
			Profile: in.Profile, KindForced: in.KindForced, Sum: in.sum, At: blob.Span{Size: in.Size},
			Expected: old.expected, OtherProblem: in.Profile.Foreign && old.expected.Path == "",
		})
	}
	return news, nil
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

// lookUp returns the current versions of n paths, by index.
func (s *Scan) lookUp(ctx context.Context, tx pgx.Tx, n int, path func(int) string) (map[int]currentVersion, error) {
	if s.isFirst() || n == 0 {
		return nil, nil
	}
	paths := make([]string, n)
	for i := range paths {
		paths[i] = path(i)
	}
	found := make(map[int]currentVersion, n)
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

func (s *Scan) insert(ctx context.Context, tx pgx.Tx, news arrivals) (tasks []pack.Task, first int64, err error) {
	// They are kept apart, since a worker reads the inputs first and the expected answers last.
	var inputs, expected blob.Bundler
	inputs.Expect(len(news.inputs))
	for i, in := range news.inputs {
		if v := &news.versions[i]; !in.oversize() {
			inputs.Add(v.Sum, in.Data, &v.At)
		}
	}
	if err := s.guessExpected(news.versions, &expected); err != nil {
		return nil, 0, err
	}
	for _, bundler := range []*blob.Bundler{&inputs, &expected} {
		if err := bundler.Save(ctx, tx, s.lease.batch); err != nil {
			return nil, 0, err
		}
	}
	return s.packer.Add(ctx, tx, news.versions)
}

func (s *Scan) count(p Parcel, news arrivals) {
	s.mu.Lock()
	defer s.mu.Unlock()
	effect := news.effect()
	s.tally.New += effect.Added
	s.tally.Changed += effect.Changed
	s.tally.Unchanged += int64(len(news.unchanged))
	s.mending.inputs += len(news.mends.files)
	s.skips.add(p.skips)
	for i := 0; s.tidies() && !s.isFirst() && i < len(p.skips); i++ {
		s.skipped.add(p.skips[i].Path)
	}
	for i := range p.inputs {
		s.noteMet(&p.inputs[i].Input, s.census.find(p.inputs[i].Path))
	}
	s.roster.unlisted = append(s.roster.unlisted, news.unchanged...)
	for i, in := range news.inputs {
		s.noteVersion(&in.Input, &news.versions[i], news.first+int64(i))
	}
}

// noteVersion needs s.mu.
func (s *Scan) noteVersion(in *Input, v *ledger.Version, id int64) {
	if v.Replaces == 0 && !s.isFirst() {
		s.newcomers.add(v.Path, v.Sum)
	}
	switch {
	case s.dryRun != nil && v.Replaces == 0:
		s.dryRun.added = append(s.dryRun.added, in.forPairing())
	case s.dryRun != nil:
		s.dryRun.superseded[v.Replaces], s.roster.unlisted = in.Profile.Kind, append(s.roster.unlisted, v.Replaces)
	case s.isFirst() && len(s.expected) == 0:
		// If none comes, the seal will ask for no file.
		s.roster.unlisted = append(s.roster.unlisted, id)
	default:
		s.roster.add(in, storedAs{id, pairingHash(&v.Expected, v.OtherProblem, false), v.Expected.At.Blob})
	}
}
