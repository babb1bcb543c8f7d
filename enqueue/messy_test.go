package enqueue_test

import (
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestMessyArchive(t *testing.T) {
	s := newSite(t)
	const encrypted = 1
	long := strings.Repeat("n", 1500) + ".in"
	dir := folderOf(t,
		file{"contest.zip", zipOf(
			file{"A/1.IN", strings.ReplaceAll(ring, "\n", "\r\n")}, file{"A/1.ans", strings.ToUpper(ringAnswer)},
			file{"B/1.in", "4 2\nx x\n\n1 1 3 1\n0 0 0 0\n0 0"}, file{"B/1.out", boardAnswer},
			file{"C/1.in", ring}, file{"C/1.ans", openAnswer},
			file{"C/2.ans", openAnswer},
			file{"__MACOSX/A/._1.IN", "\x00\x05"}, file{"A/.DS_Store", "\x00"},
			file{"A/solution.cpp", "int main() {}"}, file{"problems.pdf", "%PDF-1.4"},
			file{"data/invalid_input/1.in", garbage},
			file{"\xb2\xe2.in", ring}, file{"\xb2\xe3.in", open}, file{"\xb2\xe2.ans", ringAnswer},
			file{"\x1b[2J\n.in", ring}, file{long, ring},
			file{"../up.in", ring}, file{"/root.in", ring},
			file{"inner.zip", zipOf(file{"1.in.gz", gzipOf(board)}, file{"1.ans", boardAnswer})},
		)},
		file{"twice.tar.gz", gzipOf(tarOf(file{"1.in", ring}, file{"1.ans", ringAnswer}, file{"1.in", open}, file{"1.ans", openAnswer}))},
		file{"unclosed.txt", "2 1\n//\n"},
		file{"layout.txt", ring},
		file{"empty.in", ""},
		file{"input7", garbage},
		file{"cut.dat", "2 2\n/\\\n"},
		file{"tests/01", garbage}, file{"tests/01.a", ringAnswer}, file{"tests/02", garbage},
		file{"notes.txt", garbage}, file{"about.txt", garbage},
		file{"a.in", ring}, file{"a.out", "\x7fELF\x02\x01"},
		file{"cut.zip", zipOf(file{"1.in", ring})[:40]},
		file{"damaged.zip", strings.Replace(zipOf(file{"1.in", ring}, file{"2.in", open}), "2 2", "2 3", 1)},
		file{"secret.zip", zipWithFlags(encrypted, file{"1.in", ring})},
		file{"download.zip", "<html>Not found</html>"},
		file{"old.rar", "Rar!\x1a\x07\x00 and so on"},
	)
	test.MustDo(os.Symlink("a.in", dir.path("link.in")))
	test.MustDo(os.Symlink(".", dir.path("loop")))
	test.MustDo(os.Symlink("nowhere", dir.path("dangling.in")))

	want := []string{
		"contest.zip/A/1.IN v1 match contest.zip/A/1.ans",
		"contest.zip/B/1.in v1 match contest.zip/B/1.out",
		"contest.zip/C/1.in v1 mismatch contest.zip/C/1.ans",
		`contest.zip/\xb2\xe2.in v1 match contest.zip/\xb2\xe2.ans`,
		`contest.zip/\xb2\xe3.in v1 unchecked`,
		`contest.zip/\x1b[2J\x0a.in v1 unchecked`,
		"contest.zip/" + long + " v1 unchecked",
		"contest.zip/../up.in v1 unchecked",
		"contest.zip//root.in v1 unchecked",
		"contest.zip/inner.zip/1.in.gz v1 match contest.zip/inner.zip/1.ans",
		"twice.tar.gz/1.in v1 match twice.tar.gz/1.ans",
		`twice.tar.gz/1.in\#2 v1 match twice.tar.gz/1.ans\#2`,
		"unclosed.txt v1 unchecked", "layout.txt v1 unchecked", "a.in v1 unchecked", "link.in v1 unchecked",
		"damaged.zip/2.in v1 unchecked",
		"empty.in v1 invalid", "input7 v1 invalid", "cut.dat v1 invalid", "tests/01 v1 invalid tests/01.a",

		"contest.zip/C/2.ans: answer without an input",
		"contest.zip/__MACOSX/A/._1.IN: macOS metadata", "contest.zip/A/.DS_Store: hidden file",
		"contest.zip/A/solution.cpp: program code", "a.out: program code", "contest.zip/problems.pdf: document",
		"contest.zip/data/invalid_input/1.in: in an invalid_* folder",
		"tests/02: not a puzzle file", "notes.txt: not a puzzle file", "about.txt: not a puzzle file",

		"cut.zip: unreadable", "damaged.zip/1.in: unreadable", "secret.zip: unreadable", "old.rar: unreadable",
		"loop: unreadable", "dangling.in: unreadable", "download.zip: unreadable",
	}
	s.run(dir, "21 new, 8 answers, 10 skipped, 7 unreadable, 1 others, 1 unpaired")
	s.expectFiles(want...)
	s.expect(`SELECT path FROM files WHERE batch = $1 AND warnings <> '{}'`, "unclosed.txt")

	stored := s.query(countRows)
	s.run(dir, "21 unchanged, 8 answers, 10 skipped, 7 unreadable, 1 others, 1 unpaired")
	s.expectFiles(want...)
	s.expect(countRows, stored...)
}

const countRows = `
	SELECT concat_ws(' ', $1::text, (SELECT count(*) FROM _puzzleq.batch), (SELECT count(*) FROM _puzzleq.file),
	    (SELECT count(*) FROM _puzzleq.pack), (SELECT count(*) FROM _puzzleq.blob),
	    (SELECT count(*) FROM _puzzleq.skip))`

func TestDryRunLeavesNothing(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"1.in", ring}, file{"1.ans", ringAnswer}, file{"x.cpp", ""}, file{"02", garbage})
	dry := enqueue.Options{Paths: []string{string(dir)}, Name: s.batch, DryRun: true}
	s.same("summary", "1 new, 1 answers, 2 skipped", brief(test.Must(enqueue.Run(t.Context(), s.db, dry))))
	s.expect(countRows, "b 0 0 0 0 0")

	s.run(dir, "1 new, 1 answers, 2 skipped")
	stored := s.query(countRows)
	dir.write(file{"1.ans", openAnswer}, file{"2.in", open})
	s.same("summary", "1 new, 1 changed, 1 answers, 2 skipped", brief(test.Must(enqueue.Run(t.Context(), s.db, dry))))
	s.expect(countRows, stored...)
	s.expectFiles("1.in v1 match 1.ans", "x.cpp: program code", "02: not a puzzle file")
}
