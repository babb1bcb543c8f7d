package intake

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// apply makes the planned changes, about a pack's worth to a transaction.
func (s *Scan) apply(ctx context.Context, changes []change, dispatch func([]pack.Task)) error {
	size := func(c *change) int64 {
		if c.expected < 0 {
			return c.size
		}
		return c.size + s.contentOf(c.expected).at.Size
	}
	for group := range blob.Groups(changes, ledger.MaxResultBytes, size) {
		for step := range slices.Chunk(group, pack.MaxFiles) {
			var tasks []pack.Task
			err := s.lease.write(ctx, "settle verdicts", func(tx pgx.Tx) error {
				done, err := pack.Committed(ctx, tx, tasks)
				if err == nil && !done {
					tasks, err = s.applyStep(ctx, tx, step)
				}
				return err
			})
			if err != nil {
				return err
			}
			s.countChanges(step)
			dispatch(tasks)
		}
	}
	return nil
}

func (s *Scan) applyStep(ctx context.Context, tx pgx.Tx, changes []change) ([]pack.Task, error) {
	files, pairings, err := currentVersions(ctx, tx, changes)
	if err != nil {
		return nil, err
	}
	var bundler blob.Bundler
	var outdated []pack.File
	var reasons []ledger.Reason
	for i, c := range changes {
		p := &pairings[i]
		if p.Past = ledger.OtherPairing; p.Expected.Path == "" && p.OtherProblem == c.otherProblem {
			p.Past = ledger.Unpaired
		}
		if c.expected == noExpected {
			p.Expected = ledger.Expected{}
		} else if c.expected != sameExpected {
			if err := s.attach(&p.Expected, c.expected, &bundler); err != nil {
				return nil, err
			}
		}
		p.Expected.Comparison, p.OtherProblem = c.comparison, c.otherProblem
		if !c.inPlace {
			outdated, reasons, p.Past = append(outdated, files[i]), append(reasons, c.reason), ledger.NoPast
		}
	}
	if err := bundler.Save(ctx, tx, s.lease.batch); err != nil {
		return nil, err
	}
	copies, tasks, err := s.packer.Repeat(ctx, tx, outdated, reasons)
	if err != nil {
		return nil, err
	}
	for i, c := range changes {
		if !c.inPlace {
			pairings[i].File, copies = copies[0], copies[1:]
		}
	}
	if err := ledger.Pair(ctx, tx, pairings); err != nil {
		return nil, err
	}
	return tasks, s.lease.run.Count(ctx, tx, effectOf(changes))
}

// currentVersions reads each change's file, or the copy of it that a retry has made since the plan.
func currentVersions(ctx context.Context, tx pgx.Tx, changes []change) (files []pack.File, pairings []ledger.Pairing, err error) {
	planned := make([]int64, len(changes))
	for i, c := range changes {
		planned[i] = c.file
	}
	var f pack.File
	var p ledger.Pairing
	err = postgres.Each(ctx, tx, append([]any{&f.ID, &f.Size, &f.WorkNS, &p.OtherProblem}, p.Expected.Fields()...), func() {
		p.File = f.ID
		files, pairings = append(files, f), append(pairings, p)
	}, `SELECT f.id, f.size, f.work_ns, f.other_problem, `+ledger.ExpectedFields+`
		FROM unnest($1::bigint[]) WITH ORDINALITY planned (id, n) JOIN _puzzleq.file old USING (id), `+ledger.LatestOfOld+`
		ORDER BY planned.n`, planned)
	return files, pairings, err
}
