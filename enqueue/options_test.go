package enqueue_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

func TestDefaultNames(t *testing.T) {
	s := newIdleSite(t)
	dir := folderOf(t, file{"x/tests/1.in", ring}, file{"y/tests/1.in", ring}, file{"z/tests/1.in", ring})
	var names []string
	for _, path := range []string{dir.path("x/tests"), dir.path("y/tests"), dir.path("z/tests"), dir.path("y") + "/./tests/", "-", "-"} {
		names = append(names, s.enqueue(enqueue.Options{Paths: []string{path}, Stdin: strings.NewReader(ring), RedisURL: s.redis}).Batch)
	}
	s.same("names", []string{"tests", "tests-2", "tests-3", "tests-2", "stdin", "stdin-2"}, names)

	s.enqueue(s.options(dir.path("x"), dir.path("y")))
	s.expectFiles("x/tests/1.in v1 queued", "y/tests/1.in v1 queued")
}

func TestGrowingGlobKeepsItsBatch(t *testing.T) {
	s := newIdleSite(t)
	dir := folderOf(t, file{"t/1.in", ring}, file{"t/2.in", open}, file{"t/3.in", board})
	run := func(paths ...string) string {
		summary := s.enqueue(enqueue.Options{Paths: paths, RedisURL: s.redis})
		return summary.Batch + ": " + brief(summary)
	}
	s.same("two files", "t: 2 new", run(dir.path("t/1.in"), dir.path("t/2.in")))
	s.same("one more", "t: 1 new, 2 unchanged", run(dir.path("t/1.in"), dir.path("t/2.in"), dir.path("t/3.in")))
	s.same("their folder", "t: 3 unchanged", run(dir.path("t")))
}

func TestIncludeAndExclude(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"705/1.in", ring}, file{"705/1.ans", ringAnswer}, file{"705/old/1.in", ring}, file{"100/1.in", "1 10\n"})
	options := s.options(string(dir))
	options.Include, options.Exclude = []string{"705/**/*.in"}, []string{"old"}
	s.same("summary", "1 new, 1 answers, 2 skipped", brief(s.enqueue(options)))
	s.settle()
	s.expectFiles("705/1.in v1 match 705/1.ans", "705/old/1.in: excluded", "100/1.in: not included")

	s.run(dir, "2 new, 1 unchanged, 1 answers, 1 others")
	s.expectFiles("705/1.in v1 match 705/1.ans", "705/old/1.in v1 unchecked", "100/1.in v1 invalid")
}

func TestKind(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"maze.in", ring}, file{"board.in", board})
	options := s.options(string(dir))
	options.Kind = "game"
	s.enqueue(options)
	s.settle()
	s.expectFiles("maze.in v1 invalid", "board.in v1 unchecked")
	s.run(dir, "2 unchanged")
	options.Kind, options.Forget.Kind = "", true
	s.same("once it is forgotten", "1 changed, 1 unchanged", brief(s.enqueue(options)))
	s.settle()
	s.expectFiles("maze.in v2 unchecked", "board.in v1 unchecked")
}

func TestFilesNamedDirectly(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"notes.md", garbage}, file{"gen.out", ring}, file{"1.in", ring}, file{"1.ans", ringAnswer})
	s.enqueue(s.options(dir.path("notes.md"), dir.path("gen.out"), dir.path("1.in"), dir.path("1.ans")))
	s.settle()
	s.expectFiles("notes.md v1 invalid", "gen.out v1 unchecked", "1.in v1 match 1.ans")
}

func TestLargeFiles(t *testing.T) {
	s := newSite(t)
	padded := ring + strings.Repeat("\n", 2<<20)
	dir := folderOf(t, file{"1.in", padded}, file{"1.ans", ringAnswer + strings.Repeat(" ", 2<<20)}, file{"2.in", ring}, file{"2.ans", ""})
	test.MustDo(os.Truncate(dir.path("2.in"), solver.MaxFileSize+1))
	test.MustDo(os.Truncate(dir.path("2.ans"), solver.MaxFileSize+1))
	s.run(dir, "2 new, 1 answers, 1 unreadable")
	s.run(dir, "2 unchanged, 1 answers, 1 unreadable")
	s.expectFiles("1.in v1 match 1.ans", "2.in v1 invalid", "2.ans: unreadable")
	stored := test.Must(s.db.Input(t.Context(), test.Must(s.db.File(t.Context(), s.batch, "1.in", 0))))
	s.same("the stored bytes are the file's", true, string(stored) == padded)
}

func TestValidate(t *testing.T) {
	here := []string{"."}
	for want, options := range map[string]enqueue.Options{
		"no source":          {},
		"control characters": {Paths: here, Name: "a\nb"},
		"at most 200 bytes":  {Paths: here, Name: strings.Repeat("n", 201)},
		"no kind":            {Paths: here, Kind: "sudoku"},
		"bad glob":           {Paths: here, Include: []string{"["}},
	} {
		if err := options.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := (enqueue.Options{Paths: []string{"missing"}}).Validate(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path gave %v", err)
	}
}
