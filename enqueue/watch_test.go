package enqueue_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// A watching is a watch that runs until its test ends.
type watching struct {
	*site
	folder
	passes chan enqueue.Pass
	log    test.Transcript
}

// watch follows the folder unless the options have paths.
func (s *site) watch(dir folder, options enqueue.WatchOptions) *watching {
	w := &watching{site: s, folder: dir, passes: make(chan enqueue.Pass, 1000)}
	if options.Paths == nil {
		options.Paths = []string{string(dir)}
	}
	options.Name, options.RedisURL, options.Logger = s.batch, s.redis, slog.New(slog.NewTextHandler(&w.log, nil))
	options.Report = func(_ context.Context, pass enqueue.Pass) error { w.passes <- pass; return nil }
	var running sync.WaitGroup
	running.Go(func() {
		if err := enqueue.Watch(s.Context(), s.db, options); err != nil {
			s.Error(err)
		}
	})
	s.Cleanup(running.Wait)
	return w
}

// next compares what the next pass changed, in the words of [brief].
func (w *watching) next(want string) enqueue.Pass {
	w.Helper()
	select {
	case pass := <-w.passes:
		w.same("pass", want, brief(enqueue.Summary{Tally: store.Tally{New: pass.New, Changed: pass.Changed, Removed: pass.Removed, Unreadable: pass.Unreadable}}))
		return pass
	case <-time.After(test.Patience):
		w.Fatalf("no pass with %s", want)
		return enqueue.Pass{}
	}
}

// put makes a file appear whole, however long the test is held up.
func (w *watching) put(f file) {
	scratch := folderOf(w.T, file{"whole", f.body})
	test.MustDo(os.MkdirAll(filepath.Dir(w.path(f.name)), 0o755))
	test.MustDo(os.Rename(scratch.path("whole"), w.path(f.name)))
}

func (w *watching) awaitLog(text string) {
	w.Helper()
	test.Await(w, "the log line "+text, func() bool { return strings.Contains(w.log.String(), text) })
}

var syncing = enqueue.WatchOptions{Options: enqueue.Options{Sync: true}, Settle: 50 * time.Millisecond}

// The names pair by layouts, by likeness, by a rule and across archives, and compete for each other.
func TestPassesGiveWhatRunsDo(t *testing.T) {
	t.Parallel()
	inputs := strings.Fields("1.in 2.in a/1.in A/1.IN in/1.txt input1.txt test_01.txt q/1.dat 2.in.gz pkg/data/secret/1.in")
	answers := strings.Fields("1.ans 1.out 2.ans a/1.ans a/1.sol out/1.txt output1.txt key/r1.txt 2.in.out pkg/data/secret/1.ans")
	others := []file{
		{"tests.zip", zipOf(file{"2.in", ring}, file{"3.in", open})}, {"tests.zip", zipOf(file{"3.in", ring})},
		{"answers.zip", zipOf(file{"3.ans", ringAnswer})}, {"3.ans", openAnswer}, {"notes.md", garbage}, {"1.log", garbage},
		{"pkg/problem.yaml", "validator_flags: case_sensitive\n"}, {"pkg/problem.yaml", "name: x\n"},
	}
	const rows = `
		SELECT concat_ws(' ', path, sha256, state, verdict, expected_path, expected_sha256, missing) FROM files WHERE batch = $1
		UNION ALL SELECT path || ': ' || reason FROM skipped WHERE batch = $1 AND `
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s, rng := newSite(t), rand.New(rand.NewPCG(seed, 0))
			dir, whole := folderOf(t, file{"anchor.in", open}), s.forBatch(t, "whole")
			options := whole.options(string(dir))
			options.Sync, options.Answers = seed%2 == 0, []string{"q/*.dat=key/r*.txt"}
			w := s.watch(dir, enqueue.WatchOptions{Options: options, Settle: time.Millisecond})
			// Only a run with sync forgets the skips that are gone.
			query := rows + fmt.Sprint(options.Sync)
			var present []string
			for step := range 45 {
				f := others[rng.IntN(len(others))]
				switch n := rng.IntN(10); {
				case n < 3:
					if f = (file{inputs[rng.IntN(len(inputs))], []string{ring, open}[rng.IntN(2)]}); strings.HasSuffix(f.name, ".gz") {
						f.body = gzipOf(f.body)
					}
				case n < 6:
					f = file{answers[rng.IntN(len(answers))], []string{ringAnswer, openAnswer, strings.ToUpper(ringAnswer)}[rng.IntN(3)]}
				case n < 8 && len(present) > 0:
					f = file{name: present[rng.IntN(len(present))]}
				}
				if present = slices.DeleteFunc(present, func(name string) bool { return name == f.name }); f.body == "" {
					dir.remove(f.name)
				} else {
					w.put(f)
					present = append(present, f.name)
				}
				test.Must(enqueue.Run(t.Context(), s.db, options))
				whole.await(func(b store.Batch) bool { return !b.Busy() })
				want, began := whole.query(query), time.Now()
				var got []string
				test.Await(t, "the watch", func() bool {
					got = s.query(query)
					return slices.Equal(want, got) || time.Since(began) > test.Patience/2
				})
				if diff := cmp.Diff(want, got); diff != "" {
					t.Fatalf("step %d, %q (-whole +watched):\n%s", step, f, diff)
				}
			}
			s.settle()
		})
	}
}

func TestOnlyPassesThatChangeTheBatchAreRuns(t *testing.T) {
	s := newSite(t)
	w := s.watch(folderOf(t, file{"1.in", ring}, file{"2.in", open}, file{"2.ans", openAnswer}), syncing)
	w.next("2 new")
	w.put(file{"1.in", ring})
	w.put(file{"notes.txt", garbage})
	w.put(file{"7.in.part", "2 2\n"})
	test.Await(t, "the clutter", func() bool { return len(s.query(`SELECT path FROM skipped WHERE batch = $1`)) == 2 })

	w.put(file{"new/deeper/3.in", ring})
	w.next("1 new")
	w.rename("new", "moved")
	w.next("1 new, 1 removed")
	w.put(file{"moved/deeper/3.ans", openAnswer})
	if pass := w.next("1 changed"); pass.Own.Files != 1 || pass.Own.Mismatched != 1 || pass.Whole.Files != 3 {
		t.Errorf("the pass has the counts %+v of %+v", pass.Own, pass.Whole)
	}
	w.put(file{"7.in.part", ring})
	w.rename("7.in.part", "7.in")
	w.next("1 new")
	s.expectFiles("1.in v1 unchecked", "2.in v1 match 2.ans", "7.in v1 unchecked", "moved/deeper/3.in v2 mismatch moved/deeper/3.ans", "notes.txt: not a puzzle file")
	s.expect(`SELECT count(finished_at)::text || count(*) FROM runs WHERE batch = $1`, "55")

	// After another producer, nothing is known of the batch.
	s.runTar(file{"stray.in", ring})
	w.put(file{"8.in", ring})
	w.next("1 new, 1 removed")
}

func TestUploadsWaitUntilTheyAreWhole(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells that a file is open for writing")
	}
	s := newSite(t)
	w := s.watch(folderOf(t, file{"0.in", ring}, file{"0.ans", ringAnswer}), syncing)
	w.next("1 new")
	// The first piece of each is a whole file, so only its open descriptor gives it away.
	uploads := map[file]*os.File{}
	for _, f := range []file{{"1.ans", ringAnswer}, {"0.ans", openAnswer}, {"2.in", open}} {
		uploads[f] = test.Must(os.Create(w.path(f.name)))
		test.Must(io.WriteString(uploads[f], f.body))
	}
	w.put(file{"1.in", ring})
	w.put(file{"other.in", ring})
	w.next("1 new")
	w.put(file{"problem.yaml", "validator_flags: case_sensitive\n"})
	w.put(file{"later.in", ring})
	test.Await(t, "the later file", func() bool { return len(s.query(`SELECT path FROM files WHERE batch = $1 AND state = 'solved'`)) == 3 })
	s.expect(`SELECT concat_ws(' ', path, version, verdict) FROM history WHERE batch = $1`, "0.in 1 match", "later.in 1 unchecked", "other.in 1 unchecked")
	for _, upload := range uploads {
		test.MustDo(upload.Close())
	}
	test.Await(t, "the uploads", func() bool {
		return len(s.query(`SELECT path FROM history WHERE batch = $1 AND state = 'solved'`)) == 6
	})
	s.expectFiles("0.in v2 mismatch 0.ans", "1.in v1 match 1.ans", "2.in v1 unchecked", "later.in v1 unchecked", "other.in v1 unchecked", "problem.yaml: document")
}

func TestFilesThatLookUnfinishedComeLater(t *testing.T) {
	s := newSite(t)
	w := s.watch(folderOf(t), syncing)
	w.next("")
	archive := zipOf(file{"1.in", ring})
	for _, f := range []file{{"cut.in", "2 2\n/\\\n"}, {"empty.in", ""}, {"cut.zip", archive[:len(archive)/2]}, {"0.ans", "Maze #1:\n"}} {
		w.put(f)
	}
	test.Await(t, "them to be given up", func() bool {
		return len(s.query(`SELECT path FROM files WHERE batch = $1 UNION ALL SELECT path FROM skipped WHERE batch = $1`)) == 4
	})
	for _, name := range []string{"cut.in", "empty.in"} {
		written := test.Must(os.Stat(w.path(name))).ModTime()
		if stored := test.Must(s.db.File(t.Context(), s.batch, name, 0)).EnqueuedAt; stored.Sub(written) < 4*time.Second {
			t.Errorf("%s was stored %v after it was written", name, stored.Sub(written))
		}
	}
	w.put(file{"cut.zip", archive})
	s.await(func(b store.Batch) bool { return b.Solved == 1 && !b.Busy() })
	s.expectFiles("cut.in v1 invalid", "empty.in v1 invalid", "cut.zip/1.in v1 unchecked", "0.ans: answer without an input")
}

func TestSourceThatIsAwayLosesNothing(t *testing.T) {
	s := newSite(t)
	top := folderOf(t, file{"a/1.in", ring}, file{"a/2.in", ring}, file{"b/1.in", ring}, file{"b/1.ans", ringAnswer}, file{"c/1.in", ring})
	options := syncing
	options.Paths = []string{top.path("a"), top.path("b"), top.path("c")}
	w := s.watch(top, options)
	w.next("4 new")
	w.rename("a", "elsewhere")
	w.remove("b/1.in")
	w.awaitLog("source=" + top.path("a"))
	w.awaitLog("source=" + top.path("b"))
	w.put(file{"c/2.in", ring})
	w.next("1 new")

	test.MustDo(os.Remove(top.path("elsewhere/2.in")))
	w.rename("elsewhere", "a")
	w.next("1 removed")
	w.put(file{"a/3.in", ring})
	w.next("1 new")
	w.put(file{"b/2.in", ring})
	s.await(func(b store.Batch) bool { return b.Solved == 5 && b.Matched == 0 && !b.Busy() })
	s.expect(`SELECT path FROM history WHERE batch = $1 AND (removed_at IS NOT NULL OR version > 1)`, "a/2.in", "b/1.in")
}

func TestWatchOfNamedFiles(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"in/1.in", ring}, file{"in/2.in", ring}, file{"in/3.in", ring}, file{"all.zip", zipOf(file{"1.in", ring})}, file{"9.in", ring})
	watch := func(batch string, names ...string) *watching {
		options := syncing
		for _, name := range names {
			options.Paths = append(options.Paths, dir.path(name))
		}
		return s.forBatch(t, batch).watch(dir, options)
	}
	several, archive, lone := watch("several", "in/1.in", "in/2.in"), watch("archive", "all.zip"), watch("lone", "9.in")
	several.next("2 new")
	archive.next("1 new")
	lone.next("1 new")
	several.put(file{"in/1.ans", ringAnswer})
	several.next("1 changed")
	archive.put(file{"all.zip", zipOf(file{"2.in", ring})})
	archive.next("1 new, 1 removed")
	lone.put(file{"9.ans", ringAnswer})
	lone.next("1 changed")
}

// A change behind a link sends no event to the folder of the link, as on a network file system.
func TestRescanFindsWhatSendsNoEvent(t *testing.T) {
	s := newSite(t)
	dir, outside := folderOf(t), folderOf(t, file{"target", ring})
	test.MustDo(os.Symlink(outside.path("target"), dir.path("1.in")))
	w := s.watch(dir, syncing)
	w.next("1 new")
	(&watching{site: s, folder: outside}).put(file{"target", open})
	w.next("1 changed")
}

func TestLaterPassesRespectTheOperator(t *testing.T) {
	s := newIdleSite(t)
	options := syncing
	options.Policy.Priority = store.Low
	w := s.watch(folderOf(t, file{"1.in", ring}), options)
	test.Await(t, "the first pass", func() bool {
		return len(s.query(`SELECT name FROM batches WHERE name = $1 AND state = 'unfinished'`)) == 1
	})
	s.cancel()
	w.next("1 new")
	test.MustDo(enqueue.Resume(t.Context(), s.db, s.batch, enqueue.ResumeOptions{Priority: store.High}))
	test.MustDo(enqueue.Pause(t.Context(), s.db, s.batch, store.Caller{}))
	s.work()
	for i := range 2 {
		w.put(file{fmt.Sprint(2+i, ".in"), ring})
		s.await(func(b store.Batch) bool { return b.Queued == int64(i+1) })
	}
	w.awaitLog("the batch is paused")
	test.MustDo(enqueue.Resume(t.Context(), s.db, s.batch, enqueue.ResumeOptions{RedisURL: s.redis}))
	if first, second := w.next("1 new"), w.next("1 new"); first.Own.Solved != 1 || second.Own.Solved != 1 {
		t.Errorf("the passes have solved %d and %d files", first.Own.Solved, second.Own.Solved)
	}
	s.expect(`SELECT concat_ws(' ', priority, solved, cancelled) FROM batches WHERE name = $1`, "high 2 1")
}

// A watch keeps no bytes, so it must find them in the archive again.
func TestInputFindsTheAnswerThatAnEarlierPassLeftUnused(t *testing.T) {
	s := newSite(t)
	w := s.watch(folderOf(t, file{"out.zip", zipOf(file{"1.txt", ringAnswer})}, file{"0.in", ring}), syncing)
	w.next("1 new")
	w.put(file{"in.zip", zipOf(file{"1.txt", ring})})
	w.next("1 new")
	s.expectFiles("0.in v1 unchecked", "in.zip/1.txt v1 match out.zip/1.txt")
}

func TestWatchReadsAsItsBatchRemembers(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"q/7.dat", ring}, file{"key/r7.txt", openAnswer}, file{"key/s7.txt", ringAnswer})
	options := s.options(string(dir))
	options.Answers = []string{"q/*.dat=key/r*.txt"}
	s.enqueue(options)
	w := s.watch(dir, syncing)
	w.next("")

	options.Answers = []string{"q/*.dat=key/s*.txt"}
	s.enqueue(options)
	w.put(file{"1.in", ring})
	w.next("1 new")
	s.settle()
	s.expectFiles("1.in v1 unchecked", "q/7.dat v2 match key/s7.txt", "key/r7.txt: answer without an input")
}

func TestWatchFollowsThePackageAboveItsSource(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, append(testsIn("data/"), file{"problem.yaml", "validator_flags: case_sensitive\n"})...)
	options := syncing
	options.Paths = []string{dir.path("data")}
	w := s.watch(dir, options)
	w.next("3 new")
	s.expect(mismatches, "upper.in v1")
	w.put(file{"problem.yaml", "validator_flags: space_change_sensitive\n"})
	w.next("3 changed")
	s.expect(mismatches, "spaced.in v2")
}
