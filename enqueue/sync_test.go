package enqueue_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
)

// warned enqueues, waits, and returns the summary with what was logged.
func (s *site) warned(options enqueue.Options) (enqueue.Summary, string) {
	s.Helper()
	var log bytes.Buffer
	options.Logger = slog.New(slog.NewTextHandler(&log, nil))
	defer s.settle()
	summary := s.enqueue(options)
	return summary, log.String()
}

// expectPaths takes paths with a ? after those that are missing.
func (s *site) expectPaths(paths string) {
	s.Helper()
	s.expect(`SELECT path || CASE WHEN missing THEN '?' ELSE '' END FROM files WHERE batch = $1`, strings.Fields(paths)...)
}

func TestSyncRemovesAndRestores(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"a.in", ring}, file{"b.in", open}, file{"b.ans", ringAnswer}, file{"bad.in", garbage}, file{"x.pdf", "x"}, file{"y.pdf", "y"})
	s.run(dir, "3 new, 1 answers, 2 skipped, 1 others")
	dir.remove("b.in", "bad.in", "x.pdf")
	options := s.options(string(dir))
	summary, _ := s.warned(options)
	s.same("missing", []string{"b.in", "bad.in"}, summary.MissingPaths)
	s.expectPaths("a.in b.in? bad.in?")

	dir.write(file{"bad.in", garbage}, file{"b.ans", openAnswer})
	options.Sync = true
	summary, _ = s.warned(options)
	s.same("removed", []string{"b.in"}, summary.RemovedPaths)
	s.expectFiles("a.in v1 unchecked", "bad.in v1 invalid", "b.ans: answer without an input", "y.pdf: document")
	s.expectPaths("a.in bad.in")

	dir.write(file{"b.in", open})
	s.run(dir, "1 new, 2 unchanged, 1 answers, 1 skipped, 1 others")
	s.expect(`SELECT concat_ws(' ', version, reason, run, verdict, removed_at IS NOT NULL) FROM history WHERE batch = $1 AND path = 'b.in'`,
		"1 new 1 mismatch t", "2 restored 4 match f")
	s.expect(`SELECT concat_ws(' ', id, added, changed, unchanged, missing, removed) FROM runs WHERE batch = $1`,
		"1 3 0 0 0 0", "2 0 0 1 2 0", "3 0 0 2 1 1", "4 1 0 2 0 0")
}

func TestSyncSparesWhatItCouldNotLookFor(t *testing.T) {
	s := newSite(t)
	inner := zipOf(file{"1.in", ring}, file{"2.in", open})
	for name, c := range map[string]struct {
		change        func(folder, *enqueue.Options)
		want, warning string
	}{
		"a damaged archive": {
			change: func(dir folder, _ *enqueue.Options) { dir.write(file{"z.zip", inner[:len(inner)/2]}) },
			want:   "a.in d/b.in z.zip/1.in z.zip/2.in",
		},
		"an emptied archive": {
			change: func(dir folder, _ *enqueue.Options) { dir.write(file{"z.zip", ""}) },
			want:   "a.in d/b.in z.zip/1.in z.zip/2.in",
		},
		"a link that leads nowhere": {
			change: func(dir folder, _ *enqueue.Options) {
				dir.remove("d/b.in", "d")
				test.MustDo(os.Symlink("unmounted", dir.path("d")))
			},
			want: "a.in d/b.in z.zip/1.in z.zip/2.in",
		},
		"excluded, there or not": {
			change: func(dir folder, o *enqueue.Options) { dir.remove("d/b.in"); o.Exclude = []string{"d", "*.zip"} },
			want:   "a.in d/b.in z.zip/1.in z.zip/2.in",
		},
		"not included, there or not": {
			change: func(dir folder, o *enqueue.Options) { dir.remove("z.zip"); o.Include = []string{"{a,gone,2}.in"} },
			want:   "a.in d/b.in z.zip/1.in",
		},
		"no input at all": {
			change: func(dir folder, _ *enqueue.Options) {
				dir.remove("a.in", "d/b.in", "z.zip")
				dir.write(file{"README", "x"})
			},
			want: "a.in? d/b.in? gone.in? z.zip/1.in? z.zip/2.in?", warning: "the source has no input at all",
		},
		"one source of several without input": {
			change: func(dir folder, o *enqueue.Options) {
				dir.remove("d/b.in")
				o.Paths = []string{dir.path("a.in"), dir.path("d")}
			},
			want: "a.in d/b.in?", warning: "nothing under d,",
		},
		"an empty stream": {
			change: func(_ folder, o *enqueue.Options) { o.Paths, o.Stdin = []string{"-"}, strings.NewReader("") },
			want:   "a.in? d/b.in? gone.in? z.zip/1.in? z.zip/2.in? stdin", warning: "the source has no input at all",
		},
		"a stream that ends between two files": {
			change: func(_ folder, o *enqueue.Options) {
				o.Paths, o.Stdin = []string{"-"}, strings.NewReader(tarOf(file{"a.in", ring}, file{"gone.in", ring})[:1024])
			},
			want: "a.in d/b.in gone.in z.zip/1.in z.zip/2.in", warning: "not read to its end",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := s.forBatch(t, name)
			dir := folderOf(t, file{"a.in", ring}, file{"gone.in", ring}, file{"d/b.in", open}, file{"z.zip", inner})
			s.run(dir, "5 new")
			dir.remove("gone.in")
			options := s.options(string(dir))
			options.Sync = true
			c.change(dir, &options)
			_, log := s.warned(options)
			s.expectPaths(c.want)
			if !strings.Contains(log, c.warning) || c.warning == "" && strings.Contains(log, "--sync") {
				t.Errorf("the log should have %q:\n%s", c.warning, log)
			}
		})
	}
}

func TestSyncSparesAnUnreadableArchiveUnderAnotherName(t *testing.T) {
	s := newSite(t)
	archive := zipOf(file{"1.in", ring})
	dir := folderOf(t, file{"a.zip.001", archive[:60]}, file{"a.zip.002", archive[60:]}, file{"x.in", ring})
	options := s.options(string(dir))
	options.Sync = true
	s.warned(options)
	dir.remove("a.zip.001")
	s.warned(options)
	s.expectPaths("a.zip.001/1.in x.in")

	s = s.forBatch(t, "once alone")
	dir = folderOf(t, file{"a.zip", archive}, file{"b.zip", zipOf(file{"2.in", open})})
	s.warned(s.options(dir.path("a.zip")))
	dir.write(file{"a.zip", archive[:60]})
	options.Name, options.Paths = s.batch, []string{dir.path("a.zip"), dir.path("b.zip")}
	s.warned(options)
	s.expectPaths("1.in b.zip/2.in")
}

func TestUnreadableFilesAreRemembered(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"a.in", ring}, file{"z.zip", "PK\x03\x04 cut"})
	s.run(dir, "1 new, 1 unreadable")
	s.run(dir, "1 unchanged, 1 unreadable")
	dir.write(file{"z.zip", zipOf(file{"1.in", ring})})
	s.run(dir, "1 new, 1 unchanged")
	s.expect(`SELECT path FROM skipped WHERE batch = $1`)
	s.expect(`SELECT concat_ws(' ', run, path, reason LIKE '%again') FROM unreadable_history WHERE batch = $1`, "1 z.zip t", "2 z.zip t")
}

func TestRootKeepsPathsStill(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"in box/a.zip", zipOf(file{"1.in", ring}, file{"1.ans", ringAnswer})}, file{"in box/d/2.in", open}, file{"in box/d/2.ans", openAnswer})
	test.MustDo(os.Symlink("in box", dir.path("link")))
	root, archive, sub := dir.path("in box"), dir.path("in box/a.zip"), dir.path("in box/d")
	for i, options := range []enqueue.Options{
		{Paths: []string{archive}},
		{Paths: []string{sub + "/2.in"}},
		{Paths: []string{archive, sub}},
		{Paths: []string{root}},
		{Paths: []string{root + "/", sub}},
		{Paths: []string{dir.path("link/a.zip"), dir.path("link/d")}},
		{Paths: []string{dir.path("link")}},
		{List: strings.NewReader(archive + "\n" + sub + "/2.in\n" + dir.path("outside.in"))},
	} {
		options.Root, options.RedisURL = root, s.redis
		summary := test.Must(enqueue.Run(t.Context(), s.db, options))
		added := map[bool]int64{true: 1}[i < 2]
		s.same(fmt.Sprint("sources ", i), fmt.Sprint("in box ", added, 0, options.List != nil), fmt.Sprint(summary.Batch, " ", summary.New, summary.Changed, summary.Unreadable == 1))
	}
	s.batch = "in box"
	s.settle()
	s.expect(`SELECT path || ' ' || verdict FROM files WHERE batch = $1`, "a.zip/1.in match", "d/2.in match")

	for want, options := range map[string]enqueue.Options{
		"outside --root":   {Root: sub, Paths: []string{archive}},
		"must be a folder": {Root: archive, Paths: []string{archive}},
		"standard input":   {Root: root, Paths: []string{"-"}},
	} {
		if err := options.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
