package enqueue_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// everyRow is all that the views say of a batch, but for times and workers.
const everyRow = `
	SELECT concat_ws(' ', path, version, is_current, kind, state, verdict, expected_path, difference, error, cases, sha256, attempts, other_problem)
	FROM history WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', path, case_no, version, cycles, longest) FROM maze_history WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', path, case_no, pair_no, version, segments) FROM pair_history WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', path, reason, unreadable) FROM skipped WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', state, files, solved, invalid, matched, mismatched, unreadable, other_problems) FROM batches WHERE name = $1`

// rivals draws from names that compete for each other, each with any content.
func rivals(rng *rand.Rand) (files []file) {
	pick := func(words ...string) string { return words[rng.IntN(len(words))] }
	for name := range strings.FieldsSeq("a.in A.in a.IN b.in 01 02 in/1.txt in/1.in in/in2.txt in3.txt layout.txt notes.txt c.inp c.dat d.01") {
		files = append(files, file{name, pick(ring, open, board, garbage)})
	}
	for name := range strings.FieldsSeq("a.ans A.ans a.out A.OUT b.out c.ans 01.a 02.a out/1.txt out/1.ans in/1.out out/out2.txt in/out2.txt out3.txt c.sol d.01.a") {
		files = append(files, file{name, pick(ringAnswer, openAnswer, boardAnswer, "", "42\n")})
	}
	return slices.DeleteFunc(files, func(file) bool { return rng.IntN(4) == 0 })
}

// An ending is how a scan stops.
type ending int

const (
	killed ending = iota
	sourceBroke
	killedWhileSealing
	whole
)

// scanInChunks enqueues files in a random order and in random chunks. Now and then it lets the worker catch up.
func (s *site) scanInChunks(rng *rand.Rand, files []file, end ending) {
	ctx, kill := context.WithCancel(s.Context())
	defer kill()
	q := test.Must(queue.Open(ctx, s.redis, s.db.Installation()))
	defer q.Close()
	dispatch := q.Dispatcher(s.Context(), func(err error) { s.Error(err) })
	scan := test.Must(intake.Begin(ctx, (*postgres.DB)(s.db), intake.Options{Name: s.batch, Exact: true}))
	defer scan.Close()

	rng.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	if end == killed || end == sourceBroke {
		files = files[:rng.IntN(len(files)+1)]
	}
	catchUp := s.await
	if s.catchUp != nil {
		catchUp = s.catchUp
	}
	for run := range slices.Chunk(files, 1+rng.IntN(8)) {
		chunk := intake.Chunk{}
		for _, f := range run {
			enqueue.AddTo(&chunk, f.name, f.body)
		}
		dispatch(test.Must(scan.Add(ctx, chunk)))
		if rng.IntN(3) == 0 {
			catchUp(func(b store.Batch) bool { return b.Done() == b.Files })
		}
	}
	if end == killed {
		return
	}
	if end == sourceBroke {
		test.Must(scan.Add(ctx, intake.Chunk{Partial: true, Skips: []intake.Skip{{Path: "x.tar", Reason: "is cut short", Unreadable: true}}}))
	}
	steps := rng.IntN(2)
	_, err := scan.Seal(ctx, func(tasks []pack.Task) {
		if dispatch(tasks); end == killedWhileSealing && steps == 0 {
			kill()
		}
		steps--
	})
	if !errors.Is(err, context.Canceled) {
		test.Check(s, err)
	}
}

func TestAnyOrderCutOffAnywhereEndsInTheSameRows(t *testing.T) {
	s := newSite(t)
	// These two break off before the better of two rival names.
	seeds := []uint64{300, 350}
	for seed := range uint64(20) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			files := rivals(rng)
			clean := s.forBatch(t, fmt.Sprint("clean ", seed))
			clean.runTar(files...)

			rough := s.forBatch(t, fmt.Sprint("rough ", seed))
			for range rng.IntN(4) {
				rough.scanInChunks(rng, files, ending(rng.IntN(int(whole))))
			}
			rough.scanInChunks(rng, files, whole)
			rough.settle()
			rough.expect(everyRow, clean.query(everyRow)...)
		})
	}
}
