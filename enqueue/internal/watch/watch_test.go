package watch

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

// A fixture sets the clock and sends the events itself. The tests in package enqueue use a real clock and real events.
type fixture struct {
	*testing.T
	*Watcher
	dir   string
	clock time.Time
	// batch stands for what the passes have stored.
	batch map[string]naming.Entry
}

// whole is the content of a file that does not look unfinished.
const whole = "2 1\n//\n0 0\n\n"

// newFixture watches the named sources of a new folder, or else all of it, and has made the first pass.
func newFixture(t *testing.T, files map[string]string, sources ...string) *fixture {
	t.Parallel()
	f := &fixture{T: t, dir: t.TempDir(), batch: map[string]naming.Entry{}}
	for name, text := range files {
		test.Check(t, os.WriteFile(f.path(name), []byte(text), 0o644))
	}
	spec := source.Spec{Paths: []string{f.dir}, Rules: naming.Rules{}}
	if sources != nil {
		spec.Paths = nil
	}
	for _, name := range sources {
		spec.Paths = append(spec.Paths, f.path(name))
	}
	f.Watcher = New(t.Context(), Options{Spec: spec, Settle: 600 * time.Millisecond, Sync: true, Logger: slog.New(slog.DiscardHandler)})
	t.Cleanup(f.Close)
	f.clock, f.now = f.began, func() time.Time { return f.clock }
	if passes := f.wait(2 * unfinishedWait); len(passes) != 1 {
		t.Fatalf("the first passes are %q", passes)
	}
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) add(name, text string) {
	file := test.Must(os.OpenFile(f.path(name), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644))
	test.Must(file.WriteString(text))
	test.Check(f.T, file.Close())
	f.events.add(f.path(name))
}

func (f *fixture) remove(names ...string) {
	for _, name := range names {
		test.Check(f.T, os.Remove(f.path(name)))
		f.events.add(f.path(name))
	}
}

// wait lets time go by, and describes each pass that changes the batch: "!" after an entry that failed, and "-" before one that is gone.
func (f *fixture) wait(d time.Duration) (passes []string) {
	for end := f.clock.Add(d); f.clock.Before(end); f.clock = f.clock.Add(tick) {
		if pass := f.step(f.Context()); pass != nil {
			if changes := f.apply(pass); len(changes) > 0 || !f.passed {
				passes = append(passes, strings.Join(changes, " "))
			}
			pass.Done()
		}
	}
	return passes
}

func (f *fixture) apply(pass *Pass) (changes []string) {
	waiting, listed := maps.Clone(pass.Unsettled), map[string]bool{}
	for _, t := range pass.Pairing.Tests {
		if t.Expected != nil && waiting[t.Expected.Path] {
			waiting[t.Input.Path] = true
		}
	}
	for _, e := range pass.Entries {
		old, known := f.batch[e.Path]
		if listed[e.Path] = true; naming.IsUnder(e.Path, waiting) || e.Role == naming.AsSkip && !e.Unreadable || known && old.Sum == e.Sum {
			continue
		}
		if f.batch[e.Path], changes = *e, append(changes, e.Path); e.Unreadable {
			changes[len(changes)-1] += "!"
		}
	}
	for path, old := range f.batch {
		if !listed[path] && !naming.IsUnder(path, waiting) && !naming.IsUnder(path, pass.Incomplete) {
			if delete(f.batch, path); !old.Unreadable {
				changes = append(changes, "-"+path)
			}
		}
	}
	slices.Sort(changes)
	return changes
}

func (f *fixture) expect(d time.Duration, want ...string) {
	f.Helper()
	if got := f.wait(d); !slices.Equal(got, want) {
		f.Fatalf("the passes in %v are %q, want %q", d, got, want)
	}
}

func zipOf(names ...string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		test.Must(io.WriteString(test.Must(w.Create(name)), whole))
	}
	test.MustDo(w.Close())
	return archive.String()
}

func TestBurstIsOnePassAndABusyFileHoldsUpNoOther(t *testing.T) {
	f := newFixture(t, map[string]string{"0.in": whole})
	for i := range 3 {
		f.add(fmt.Sprint(i+1, ".in"), whole)
		f.expect(tick)
	}
	f.expect(time.Second, "1.in 2.in 3.in")
	f.add("4.in", whole)
	var passes []string
	for range 12 {
		f.add("busy.log", "line\n")
		passes = append(passes, f.wait(tick)...)
	}
	if !slices.Equal(passes, []string{"4.in"}) {
		t.Errorf("the passes are %q", passes)
	}
}

func TestUnfinishedFileWaitsByThePausesOfItsWriter(t *testing.T) {
	f := newFixture(t, nil)
	for i, pause := range []time.Duration{4 * time.Second, 11 * time.Second, 30 * time.Second} {
		f.add("1.in", whole[i:i+1])
		f.expect(pause)
	}
	f.add("1.in", whole[3:])
	f.expect(time.Second, "1.in")
	f.add("2.in", "cut")
	f.expect(4 * time.Second)
	f.expect(2*time.Second, "2.in")
}

func TestInputWaitsForTheUploadOfItsAnswer(t *testing.T) {
	f := newFixture(t, nil)
	f.add("1.in", whole)
	f.add("1.ans.part", whole)
	f.expect(3 * time.Second)
	f.remove("1.ans.part")
	f.add("1.ans", whole)
	f.expect(time.Second, "1.ans 1.in")
}

func TestAnswerWithFewerCasesThanItsInputLooksUnfinished(t *testing.T) {
	const twoMazes, oneAnswer = "1 1\n/\n1 1\n/\n0 0\n", "Maze #1:\nThere are no cycles.\n\n"
	f := newFixture(t, nil)
	f.add("1.in", twoMazes)
	f.add("1.ans", oneAnswer)
	f.expect(4 * time.Second)
	f.add("1.ans", strings.Replace(oneAnswer, "1", "2", 1))
	f.expect(time.Second, "1.ans 1.in")

	// An expected answer may arrive before its input, and may never grow.
	f.add("2.ans", oneAnswer)
	f.expect(2*time.Second, "2.ans")
	f.add("2.in", twoMazes)
	f.expect(2 * time.Second)
	f.expect(2*time.Second, "2.in")
}

func TestSplitArchiveWaitsForItsLastPart(t *testing.T) {
	archive := zipOf("1.in", "2.in", "3.in")
	piece := func(i int) string { return archive[i*len(archive)/6 : (i+1)*len(archive)/6] }
	t.Run("in a folder", func(t *testing.T) {
		f := newFixture(t, nil)
		for i := range 6 {
			f.expect(3 * time.Second)
			f.add(fmt.Sprintf("a.zip.%03d", i/2+1), piece(i))
		}
		f.expect(time.Second, "a.zip.001/1.in a.zip.001/2.in a.zip.001/3.in")
	})
	t.Run("named by its first", func(t *testing.T) {
		f := newFixture(t, map[string]string{"a.zip.001": piece(0) + piece(1)}, "a.zip.001")
		f.add("a.zip.002", archive[2*len(archive)/6:])
		f.expect(time.Second, "1.in 2.in 3.in")
		f.expect(3 * rescanRest)
	})
}

func TestSourceThatComesBackSlowlyLosesNothing(t *testing.T) {
	f := newFixture(t, map[string]string{"1.in": whole, "2.in": whole, "3.in": whole, "4.in": whole})
	f.remove("1.in", "2.in", "3.in", "4.in")
	f.expect(2 * maxWait)
	f.add("1.in", whole)
	f.expect(4 * time.Second)
	for i := range 3 {
		f.add("2.in", whole[i:i+1])
		f.expect(time.Duration(i+1) * 4 * time.Second)
	}
	f.add("2.in", whole[3:])
	f.add("3.in", whole)
	f.expect(4 * time.Second)
	f.expect(2*time.Second, "-4.in")
}

func TestInputGoesOnWhenTheUploadOfItsAnswerIsGivenUp(t *testing.T) {
	f := newFixture(t, map[string]string{"0.in": whole})
	f.add("1.in", whole)
	f.add("1.ans.part", whole)
	f.expect(3 * time.Second)
	f.remove("1.ans.part")
	f.expect(time.Second, "1.in")
}

func TestFolderThatIsReplacedLosesNothingMeanwhile(t *testing.T) {
	f := newFixture(t, map[string]string{"1.in": whole, "2.in": whole, "3.in": whole, "4.in": whole})
	f.remove("1.in", "2.in", "3.in")
	for _, name := range []string{"1.in", "2.in"} {
		f.expect(4 * tick)
		f.add(name, whole)
	}
	f.expect(time.Second, "-3.in")
}

func TestMacOSIsLeftToTheRescan(t *testing.T) {
	f := newFixture(t, map[string]string{"1.in": whole})
	f.events.close()
	if f.events = newEvents("darwin", f.options.Logger); f.events.notifier != nil {
		t.Fatal("it asks for events, which take a descriptor for each file")
	}
	test.Check(t, os.WriteFile(f.path("2.in"), []byte(whole), 0o644))
	f.expect(2*rescanRest, "2.in")
}
