package enqueue_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

func chunkOf(files ...file) (chunk intake.Chunk) {
	for _, f := range files {
		enqueue.AddTo(&chunk, f.name, f.body)
	}
	return chunk
}

// feed begins a scan, and takes the files to their parcels in chunks of this size. It leaves the seal to the test.
func (s *site) feed(size int, files ...file) (scan *intake.Scan, tasks []pack.Task) {
	scan = test.Must(intake.Begin(s.Context(), (*postgres.DB)(s.db), intake.Options{Name: s.batch, Exact: true}))
	s.Cleanup(scan.Close)
	feed := scan.Feed(func(parcel intake.Parcel) error {
		stored, err := scan.Store(s.Context(), parcel)
		tasks = append(tasks, stored...)
		return err
	})
	defer feed.Close()
	for some := range slices.Chunk(files, size) {
		test.Check(s, feed.Add(s.Context(), chunkOf(some...)))
	}
	test.Check(s, feed.Flush())
	return scan, tasks
}

func (s *site) seal(scan *intake.Scan) string {
	defer scan.Close()
	return brief(enqueue.Summary{Tally: test.Must(scan.Seal(s.Context(), func([]pack.Task) {}))})
}

func shuffledPairs(n int) (files []file) {
	for i := range n {
		files = append(files, file{fmt.Sprint(i, ".in"), ring}, file{fmt.Sprint(i, ".ans"), ringAnswer})
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	return files
}

const packsOfBatch = `SELECT count(*)::text FROM _puzzleq.pack WHERE batch_id = (SELECT id FROM _puzzleq.batch WHERE name = $1)`

func TestInputsInNoOrderAreStoredWithTheirAnswers(t *testing.T) {
	s := newIdleSite(t)
	// So many fill several pages of the roster, and more than a pack.
	files := append(shuffledPairs(4500), file{"alone.in", open})
	scan, _ := s.feed(500, files...)
	s.same("summary", "4501 new, 4500 answers", s.seal(scan))
	s.expect(`SELECT concat_ws(' ', count(expected_path), count(paired_at)) FROM _puzzleq.file WHERE $1 <> ''`, "4500 0")
	s.expect(`SELECT path FROM files WHERE batch = $1 AND expected_path IS DISTINCT FROM replace(path, '.in', '.ans')`, "alone.in")
	s.expect(packsOfBatch, "3")

	edited := 0
	for i := 0; i < len(files); i += 97 {
		if files[i].body == ring {
			files[i].body, edited = open, edited+1
		}
	}
	scan, _ = s.feed(500, files...)
	s.same("summary", fmt.Sprintf("%d changed, %d unchanged, 4500 answers", edited, 4501-edited), s.seal(scan))
	s.expect(packsOfBatch, "4")
}

func TestWaitingChangesNoRow(t *testing.T) {
	s := newSite(t)
	for seed := range uint64(8) {
		rng := rand.New(rand.NewPCG(seed, 1))
		files := rivals(rng)
		clean, fed := s.forBatch(t, fmt.Sprint("clean ", seed)), s.forBatch(t, fmt.Sprint("fed ", seed))
		clean.runTar(files...)
		for range 2 {
			rng.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
			scan, _ := fed.feed(1+rng.IntN(4), files...)
			fed.seal(scan)
		}
		defer func() { // together, since a worker takes a second to find packs without tasks
			fed.settle()
			fed.expect(everyRow, clean.query(everyRow)...)
		}()
	}
}

func TestStalledStreamKeepsNoInputWaiting(t *testing.T) {
	s := newIdleSite(t)
	w, finish := s.stream(t.Context())
	// The chunk is full, so no later flush of an old one can let these out.
	files := filler()[:pack.MaxFiles-3]
	addToTar(w, append(files, file{"other.ans", ringAnswer}, file{"1.in", ring}, file{"2.in", ring})...)
	s.await(func(b store.Batch) bool { return b.Files == int64(len(files)+2) })
	test.Must(finish())
}

func TestCancelStopsAProducerThatFindsNoChange(t *testing.T) {
	s := newIdleSite(t)
	unchanged := file{"1.in", ring}
	scan, _ := s.feed(1, unchanged)
	s.seal(scan)
	scan, _ = s.feed(1)
	test.Must(s.db.Cancel(t.Context(), s.batch))
	feed := scan.Feed(func(parcel intake.Parcel) error {
		_, err := scan.Store(t.Context(), parcel)
		return err
	})
	defer feed.Close()
	test.Await(t, "the scan to notice", func() bool { return errors.Is(feed.Add(t.Context(), chunkOf(unchanged)), store.ErrLost) })
}

func TestSealPairsTheCopiesThatARetryMadeMeanwhile(t *testing.T) {
	s := newSite(t)
	s.runTar(file{"1.in", ring}, file{"2.in", ring}, file{"gone.in", ring})
	scan, _ := s.feed(9, file{"1.in", ring}, file{"2.in", ring}, file{"2.ans", openAnswer})
	s.same("retried", int64(3), test.Must(s.db.Retry(t.Context(), s.batch, store.RetryOptions{All: true}, nil)))
	s.same("summary", "1 changed, 1 unchanged, 1 answers, 1 left", s.seal(scan))
	s.settle()
	s.expectFiles("1.in v2 unchecked", "2.in v3 mismatch 2.ans", "gone.in v2 unchecked")
	s.expect(`SELECT path FROM files WHERE batch = $1 AND missing`, "gone.in")
}

func TestHandedOverPackIsJudgedAsItIsNow(t *testing.T) {
	s := newIdleSite(t)
	for _, late := range []string{"never", "before the claim", "after the claim"} {
		s := s.forBatch(t, late)
		shift := test.Must(pack.BeginShift(t.Context(), (*postgres.DB)(s.db), pack.ShiftOptions{Worker: late, Batch: late}))
		defer shift.End(t.Context())
		scan, tasks := s.feed(9, file{"1.in", ring}, file{"1.ans", ringAnswer}, file{"2.in", open})
		answerIf := func(now string) {
			if late == now {
				test.Must(scan.Add(t.Context(), chunkOf(file{"2.ans", ringAnswer})))
				s.seal(scan)
			}
		}
		want := "2.in v1 mismatch 2.ans"
		if late == "never" {
			// Only a pack from memory can be solved after this. The next batch's mends it.
			test.Must(s.conn.Exec(t.Context(), `UPDATE _puzzleq.blob SET body = '' WHERE id IN (SELECT blob_id FROM _puzzleq.file)`))
			want = "2.in v1 unchecked"
		}
		answerIf("before the claim")
		claim := test.Must(shift.Claim(t.Context(), tasks[0].Pack, tasks[0].Dispatch, nil))
		answerIf("after the claim")
		var tries []ledger.Try
		for _, job := range test.Must(claim.Jobs(t.Context())) {
			test.Check(t, job.Err)
			tries = append(tries, ledger.Try{Result: test.Must(solver.Solve(t.Context(), job.Data, solver.Options{}))})
		}
		_, _, err := claim.Record(t.Context(), tries)
		test.Check(t, err)
		claim.Close()
		s.expectFiles("1.in v1 match 1.ans", want)
	}
}
