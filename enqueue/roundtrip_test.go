package enqueue_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// roundTrip exports the batch, reads the export into another, and checks that each answer is
// paired with its own input and matches. It returns the paths of each input and answer, by the input's old path.
func (s *site) roundTrip(dest string, clean bool, rules ...string) map[string][2]string {
	s.Helper()
	dest = filepath.Join(s.TempDir(), dest)
	written := map[string][2]string{}
	var want []string
	test.Check(s, export.Run(s.Context(), s.db, test.Must(export.ToPath(dest, false)), export.Options{
		Filter: store.Filter{Batch: s.batch}, Clean: clean, Counted: func(int64) {},
		Done: func(e export.Entry) {
			if e.LeftOut == nil {
				written[e.File.Path] = [2]string{e.Input, e.Answer}
				want = append(want, strings.ReplaceAll(e.Input+" v1 match "+e.Answer, `\`, `\\`))
			}
		},
	}))
	if len(written) == 0 {
		return nil
	}
	again := s.forBatch(s.T, dest)
	options := again.options(dest)
	options.Answers = rules
	test.Must(enqueue.Run(s.Context(), s.db, options))
	again.settle()
	again.expectFiles(want...)
	if clean {
		again.expect(`SELECT path FROM files WHERE batch = $1 AND deviations <> '{}'`)
	}
	return written
}

// everyLayout has names with # for a test's number.
var everyLayout = [][2]string{
	{"#.in", "#.ans"}, {"#.in", "#.out"}, {"#.IN", "#.OUT"}, {"0#", "0#.a"}, {"#", "#.a"}, {"in#.txt", "out#.txt"}, {"in/#.txt", "out/#.txt"},
	{"input/input#.txt", "output/output#.txt"}, {"in/#.in", "out/#.out"}, {"in/#.in", "out/#.ans"}, {"in/in#.in", "out/out#.ans"},
	{"Test0#/maze.inp", "Test0#/maze.out"}, {"70#.txt", "70#.ans"}, {"00#.dat", "00#.ans"}, {"00#.dat", "00#.res"},
	{"in/g#/1.txt", "out/g#/1.txt"}, {"input/g#/input#.txt", "output/g#/output#.txt"}, {"example.0#", "example.0#.a"},
	{"maze.in.#", "maze.out.#"}, {"I.#", "O.#"}, {"test/sample-#.in", "test/sample-#.out"}, {"#.input", "#.expected"},
	{"#.in", "#.gold"}, {"#.i", "#.o"}, {"#/input.txt", "#/output.txt"}, {"#.txt", "#_answer.txt"}, {"#.txt", "expected_#.txt"},
	{"tests/#.txt", "tests/expected/#.txt"},
}

func TestExportKeepsEveryLayout(t *testing.T) {
	const typed = "  2,2\r\n/\\\r\n\\/\r\n"
	var files []file
	want := map[string][2]string{}
	for i, layout := range everyLayout {
		// The first has no answer, so that it has only later neighbours to go by.
		for number, answer := range []string{"", openAnswer, strings.ToLower(ringAnswer), ""} {
			name := func(side int) string {
				return fmt.Sprintf("%c%c/%s", 'p'+i/5, 'p'+i%5, strings.ReplaceAll(layout[side], "#", fmt.Sprint(number+1)))
			}
			if files = append(files, file{name(0), typed}); answer != "" {
				files = append(files, file{name(1), answer})
			}
			want[name(0)] = [2]string{name(0), name(1)}
		}
	}
	s := newSite(t)
	s.runTar(files...)
	for i, dest := range []string{"folder", "all.zip", "all.tar", "all.tar.gz", "all.tar.zst"} {
		s.same(dest, want, s.roundTrip(dest, i%2 == 0))
	}
}

func TestExportUnpacksAndKeepsNamesApart(t *testing.T) {
	const nothing = "0 0\n"
	s := newSite(t)
	s.runTar(
		file{"a.zip", zipOf(file{"in/1.txt", ring}, file{"out/1.txt", openAnswer}, file{"in/2.txt", open})},
		file{"packed/1.in.gz", gzipOf(ring)}, file{"packed/1.out.gz", gzipOf(openAnswer)}, file{"packed/2.in.gz", gzipOf(board)},
		file{"twice/1.in", ring}, file{"twice/1.out", ringAnswer}, file{"twice/1.in", open}, file{"twice/1.out", ringAnswer}, file{"twice/1~2.in", board},
		file{"case/a.in", ring}, file{"case/A.in", open},
		file{"alike/1.txt", ring}, file{"alike/1.dat", open},
		file{"held/1.txt", open}, file{"held/1.in", ring}, file{"held/1.ans", ringAnswer},
		file{"../up.in", ring}, file{"../up.out", openAnswer},
		file{"blank/1.in", nothing}, file{"blank/2.txt", nothing},
		file{"bare/1", ring}, file{"bare/1.in", open}, file{"bare/1.out", openAnswer},
		file{"alone/maze", ring}, file{"broken.in", garbage},
	)
	for _, dest := range []string{"folder", "all.zip"} {
		s.same(dest, map[string][2]string{
			"a.zip/in/1.txt": {"a.zip/in/1.txt", "a.zip/out/1.txt"}, "a.zip/in/2.txt": {"a.zip/in/2.txt", "a.zip/out/2.txt"},
			"packed/1.in.gz": {"packed/1.in", "packed/1.out"}, "packed/2.in.gz": {"packed/2.in", "packed/2.out"},
			"twice/1.in": {"twice/1.in", "twice/1.out"}, `twice/1.in\#2`: {"twice/1~3.in", "twice/1~3.out"}, "twice/1~2.in": {"twice/1~2.in", "twice/1~2.out"},
			"case/A.in": {"case/A.in", "case/A.ans"}, "case/a.in": {"case/a~2.in", "case/a~2.ans"},
			"alike/1.dat": {"alike/1.dat", "alike/1.dat.ans"}, "alike/1.txt": {"alike/1.txt", "alike/1.txt.ans"},
			"held/1.in": {"held/1.in", "held/1.ans"}, "held/1.txt": {"held/1.txt", "held/1.txt.ans"},
			"../up.in":   {"__/up.in", "__/up.out"},
			"blank/1.in": {"blank/1.in", "blank/1.ans"}, "blank/2.txt": {"blank/2.txt", "blank/2.ans"},
			"bare/1": {"bare/1", "bare/1.a"}, "bare/1.in": {"bare/1.in", "bare/1.out"},
			"alone/maze": {"alone/maze", "alone/maze.ans"},
		}, s.roundTrip(dest, false))
	}
}

func TestExportFollowsOwnRule(t *testing.T) {
	const rule = "q/*.dat=key/r*.txt"
	s := newSite(t)
	options := s.options(string(folderOf(t, file{"q/1.dat", ring}, file{"key/r1.txt", openAnswer}, file{"q/2.dat", open})))
	options.Answers = []string{rule}
	s.enqueue(options)
	s.settle()
	s.same("paths", map[string][2]string{"q/1.dat": {"q/1.dat", "key/r1.txt"}, "q/2.dat": {"q/2.dat", "key/r2.txt"}}, s.roundTrip("all.tar", false, rule))
}

// Layouts that share folders and numbers compete for the same answers.
func TestExportOfJumbledLayoutsReadsBack(t *testing.T) {
	const heaps = 1500
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var files []file
	for heap := range heaps {
		for range 2 + random.IntN(7) {
			layout, number := everyLayout[random.IntN(len(everyLayout))], pick("1", "2")
			name := func(side int) string {
				return path.Join(fmt.Sprint("heap", heap), strings.ReplaceAll(layout[side], "#", number))
			}
			if files = append(files, file{name(0), pick(ring, open, board, "0 0\n")}); random.IntN(2) == 0 {
				files = append(files, file{name(1), pick(ringAnswer, boardAnswer, "")})
			}
		}
	}
	s := newSite(t)
	s.runTar(files...)
	if written := s.roundTrip("all.tar", true); len(written) < 2*heaps {
		t.Errorf("only %d of %d files were inputs", len(written), len(files))
	}
}
