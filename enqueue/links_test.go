package enqueue_test

import (
	"archive/tar"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

const secret = "db.example:5432:*:ann:hunter2\n"

func (dir folder) link(name, target string) {
	test.MustDo(os.MkdirAll(filepath.Dir(dir.path(name)), 0o755))
	test.MustDo(os.Symlink(target, dir.path(name)))
}

// expectNoSecret looks at the stored bytes, and at all the text that could quote them.
func (s *site) expectNoSecret() {
	s.Helper()
	s.expect(`SELECT line FROM (SELECT h::text FROM history h WHERE batch = $1 UNION ALL SELECT k::text FROM skipped k) rows (line) WHERE line ~ 'hunter|example'`)
	for f, err := range s.db.Files(s.Context(), store.Filter{Batch: s.batch}) {
		input := test.Must(s.db.Input(s.Context(), test.Must(f, err)))
		expected, _ := s.db.Expected(s.Context(), f)
		if strings.Contains(string(input)+string(expected), "hunter") {
			s.Errorf("%s has the secret", f.Path)
		}
	}
}

func TestLinkOutOfTheSourcesGivesOnlyTests(t *testing.T) {
	s := newSite(t)
	home := folderOf(t, file{".pgpass", secret}, file{"ring", ring}, file{"answer", ringAnswer}, file{"cut", "2 2\n/\\\n"}, file{"empty", ""},
		file{"packed", gzipOf(secret)}, file{"all.zip", zipOf(file{"1.in", ring}, file{"2.in", secret})},
		file{"more/1.in", ring}, file{"more/deep/2.in", secret}, file{"more/notes.txt", secret},
		file{"settings", "validator_flags: case_sensitive\n"}, file{"broken", "validator_flags: [case_sensitive\n" + secret},
		file{"padded", (secret + strings.Repeat("\n", 512))[:512]})
	drop := folderOf(t, file{"3.in", ring}, file{"04.a", ringAnswer}, file{"5.in", ring}, file{"own/garbage.txt", garbage},
		file{"z.tar.001", tarOf(file{"1.in", strings.Repeat(" ", 512)})[:512]}, file{"blank.in", "0 0\n"}, file{".env", secret}, file{".git/annex/objects/a", ring})
	for name, target := range map[string]string{
		"1.in": "ring", "1.ans": "answer", "cut.in": "cut", "blank.ans": "empty", "problem.yaml": "settings",
		"2.in": ".pgpass", "3.ans": ".pgpass", "04": ".pgpass", "5.expected": ".pgpass", "6.in.gz": "packed", "p/problem.yaml": "broken",
		"unused.txt": ".pgpass", "unused.ans": ".pgpass", "a.zip": "all.zip", "dir": "more", "z.tar.002": "padded",
	} {
		drop.link(name, home.path(target))
	}
	drop.link("inside.in", "own/garbage.txt")
	drop.link("twice.in", "2.in")
	drop.link("env.in", ".env")
	drop.link("annexed.in", ".git/annex/objects/a")

	for range 2 {
		s.same("unreadable", int64(11), s.enqueue(s.options(string(drop))).Unreadable)
		s.settle()
		s.expectFiles(
			"1.in v1 match 1.ans", "cut.in v1 invalid", "blank.in v1 match blank.ans", "inside.in v1 invalid",
			"2.in: unreadable", "twice.in: unreadable", "6.in.gz: unreadable", "p/problem.yaml: unreadable",
			"3.in v1 unchecked", "3.ans: unreadable", "5.in v1 unchecked", "5.expected: unreadable", "04: unreadable", "04.a: answer without an input",
			"a.zip/1.in v1 unchecked", "a.zip/2.in: unreadable", "dir/1.in v1 unchecked", "dir/deep/2.in: unreadable",
			"z.tar.001: unreadable", "z.tar.002: later part of a split archive",
			"env.in: unreadable", ".env: hidden file", "annexed.in v1 unchecked", ".git/annex/objects/a: hidden file",
			"problem.yaml: document", "unused.ans: answer without an input",
			"unused.txt: not a puzzle file", "dir/notes.txt: not a puzzle file", "own/garbage.txt: not a puzzle file")
		s.expect(`SELECT path || ' ' || substring(reason FROM 'the link (\S+) leads') FROM skipped WHERE batch = $1 AND path ~ '2.in|3.ans'`,
			"2.in 2.in", "3.ans 3.ans", "a.zip/2.in a.zip", "dir/deep/2.in dir")
		s.expectNoSecret()
	}
}

func TestLinkOutIsFoundHoweverTheFilesAreGiven(t *testing.T) {
	s := newSite(t)
	home := folderOf(t, file{".pgpass", secret}, file{"key/2.txt", secret})
	drop := folderOf(t, file{"1.in", ring}, file{"in/2.txt", ring})
	drop.link("1.ans", home.path(".pgpass"))
	drop.link("out", home.path("key"))
	for form, options := range map[string]enqueue.Options{
		"beside": {Paths: []string{drop.path("1.in"), drop.path("in/2.txt")}},
		"listed": {Root: string(drop), List: strings.NewReader(strings.Join([]string{drop.path("1.in"), drop.path("1.ans"), drop.path("in"), drop.path("out")}, "\n"))},
		"FS":     {FS: os.DirFS(string(drop))},
	} {
		s := s.forBatch(t, form)
		options.Name, options.RedisURL = s.batch, s.redis
		test.Must(enqueue.Run(t.Context(), s.db, options))
		s.settle()
		s.expectFiles("1.in v1 unchecked", "1.ans: unreadable", "in/2.txt v1 unchecked", "out/2.txt: unreadable")
		s.expectNoSecret()
	}
}

func TestNamedSourceMayBeALink(t *testing.T) {
	s := newSite(t)
	actual := folderOf(t, file{"tests/1.in", garbage}, file{"other/1.in", garbage}, file{"lone", garbage})
	actual.link("tests/2.in", "1.in")
	actual.link("tests/3.in", "../other/1.in")
	links := folderOf(t)
	for _, name := range []string{"tests", "other", "lone"} {
		links.link(name, actual.path(name))
	}
	s.enqueue(s.options(links.path("tests"), links.path("other"), links.path("lone")))
	s.settle()
	s.expectFiles("tests/1.in v1 invalid", "tests/2.in v1 invalid", "tests/3.in v1 invalid", "other/1.in v1 invalid", "lone v1 invalid")
}

func TestLinkedTestsOfOtherProblemsCanBeSkipped(t *testing.T) {
	s := newSite(t)
	annex, contest := folderOf(t, file{"a", "1 2\n"}, file{"b", "3\n"}), folderOf(t, file{"maze.in", ring})
	contest.link("sum.in", annex.path("a"))
	contest.link("sum.ans", annex.path("b"))
	options := s.options(string(contest))
	options.SkipOthers = true
	s.same("summary", "1 new, 2 skipped", brief(s.enqueue(options)))
}

func TestTestThatBecomesALinkOutStaysAsItWas(t *testing.T) {
	s := newSite(t)
	home := folderOf(t, file{".pgpass", secret})
	drop := folderOf(t, file{"1.in", ring}, file{"1.ans", openAnswer}, file{"2.in", open}, file{"3.in", open}, file{"3.ans", openAnswer})
	s.run(drop, "3 new, 2 answers")
	for _, name := range []string{"1.ans", "2.in", "3.ans"} {
		drop.remove(name)
		drop.link(name, home.path(".pgpass"))
	}
	drop.write(file{"3.in", ring})
	options := s.options(string(drop))
	options.Sync = true
	s.same("summary", "1 unchanged, 1 skipped, 3 unreadable, 2 left", brief(s.enqueue(options)))
	s.settle()
	s.expectFiles("1.in v1 mismatch 1.ans", "1.ans: unreadable", "2.in v1 unchecked", "2.in: unreadable",
		"3.in v1 match 3.ans", "3.in: changed input whose expected answer was not read", "3.ans: unreadable")
	s.expectNoSecret()
}

func TestHardLinkFarIntoATarIsCheckedInEverySource(t *testing.T) {
	s := newSite(t)
	var archive strings.Builder
	w := tar.NewWriter(&archive)
	addToTar(w, file{"data.pdf", strings.Repeat("other data\n", 600_000)}, file{"1.in", ring}, file{"1.ans", ringAnswer}, file{"2.in", open})
	test.MustDo(w.WriteHeader(&tar.Header{Name: "2.ans", Typeflag: tar.TypeLink, Linkname: "1.ans"}))
	test.MustDo(w.Close())
	whole := file{"a.tar", archive.String()}
	dir := folderOf(t, whole, file{"a.zip", zipOf(whole)})
	for _, name := range []string{dir.path("a.tar"), dir.path("a.zip"), "-", "upload"} {
		s := s.forBatch(t, filepath.Base(name))
		options := s.options(name)
		if options.Stdin = strings.NewReader(whole.body); name == "upload" {
			s.upload(false, whole)
		} else {
			s.enqueue(options)
		}
		s.settle()
		s.expect(`SELECT right(path, 4) || ' ' || verdict FROM files WHERE batch = $1`, "1.in match", "2.in mismatch")
	}
}
