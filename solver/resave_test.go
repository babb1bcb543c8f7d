package solver_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

// TestMain makes the property tests repeat themselves unless their flags say otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// drawCases returns a few clean cases of one kind, mostly tiny, since those have the most blank rows.
func drawCases(t *rapid.T, kind solver.Kind) []string {
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	cases := make([]string, rapid.IntRange(1, 3).Draw(t, "cases"))
	for i := range cases {
		w, h := rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height")
		cases[i] = string(generators[kind](rng, w, h))
	}
	return cases
}

// generators serves the tests that know how a kind's rows may be written. A further kind needs no entry.
var generators = map[solver.Kind]func(rng *rand.Rand, w, h int) []byte{
	"maze": workload.Maze,
	"game": func(rng *rand.Rand, w, h int) []byte { return workload.Board(rng, w, h, rng.Float64(), rng.IntN(4)) },
}

var generatedKinds = slices.Sorted(maps.Keys(generators))

// A resaver writes a clean file again in a random mix of the accepted forms.
type resaver struct {
	*rand.Rand
	kind solver.Kind
	// spaced puts empty lines between the rows of boards, which then keep their spaces.
	spaced bool
	lines  []string
	// doubtful says that a board has spare lines that let it be read in two ways.
	doubtful bool
}

func (r *resaver) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r *resaver) addBlanks() {
	for r.IntN(4) == 0 {
		r.lines = append(r.lines, r.pick("", "", " ", "\t"))
	}
}

func (r *resaver) addNumbers(line string) {
	line = strings.ReplaceAll(line, " ", r.pick(" ", "\t", "   ", ",", ", ", ";"))
	r.lines = append(r.lines, r.pick("", " ")+line+r.pick("", " ", "\t"))
}

func (r *resaver) addRow(row string) {
	if r.kind == "maze" {
		r.addBlanks()
		r.lines = append(r.lines, r.pick("", "  ", "\t")+row+r.pick("", " ", "\t"))
		return
	}
	if r.spaced {
		r.lines = append(r.lines, "")
	} else if r.IntN(2) == 0 {
		row = strings.TrimRight(row, " ")
	}
	row = strings.NewReplacer("X", r.pick("X", "x"), " ", r.pick(" ", " ", ".", "\u00a0")).Replace(row)
	r.lines = append(r.lines, row+r.pick("", "", "  "))
}

func (r *resaver) addCase(clean string) {
	lines := strings.Split(strings.TrimSuffix(clean, "\n"), "\n")
	var w, h int
	_, _ = fmt.Sscan(lines[0], &w, &h) // a generated header is two numbers
	r.addBlanks()
	r.addNumbers(lines[0])
	first := len(r.lines)
	for _, row := range lines[1 : 1+h] {
		r.addRow(row)
	}
	hasEmpty := r.kind == "game" && slices.Contains(r.lines[first:], "")
	if !r.spaced {
		r.addBlanks()
	}
	r.doubtful = r.doubtful || hasEmpty && len(r.lines) > first+h
	for _, pair := range lines[1+h:] {
		r.addNumbers(pair)
		r.addBlanks()
	}
}

func (r *resaver) encode() string {
	var out strings.Builder
	ends := [][]string{{"\n"}, {"\r\n"}, {"\r"}, {"\n", "\r\n", "\r"}}[r.IntN(4)]
	previous := ""
	for _, line := range r.lines {
		end := r.pick(ends...)
		if previous == "\r" && line+end == "\n" {
			end = "\r\n" // or the two line ends would be one
		}
		out.WriteString(line + end)
		previous = end
	}
	text := out.String()
	if r.IntN(2) == 0 {
		text = strings.TrimRight(text, "\r\n")
	}
	text += r.pick("", "\x1a")
	return r.pick(text, "\uFEFF"+text, inUTF16(binary.LittleEndian, text), inUTF16(binary.BigEndian, text))
}

func TestResavedFilesAreNeverMisread(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		r := resaver{
			Rand:   rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "forms"), 0)),
			kind:   rapid.SampledFrom(generatedKinds).Draw(rt, "kind"),
			spaced: rapid.IntRange(0, 4).Draw(rt, "spaced") == 4,
		}
		cases := drawCases(rt, r.kind)
		r.lines = []string{r.pick("", "", "Round 2", "# 3 cases, été 1999")}
		for _, c := range cases {
			r.addCase(c)
		}
		if r.IntN(4) > 0 {
			r.addNumbers("0 0")
			r.lines = append(r.lines, r.pick("", "", "The end"))
		}
		saved := []byte(r.encode())

		want := solve(t, strings.Join(cases, "")+"0 0\n")
		got, err := solver.Solve(t.Context(), saved, solver.Options{})
		if err != nil {
			if unanswered := len(want.Values) == 0 && strings.Contains(err.Error(), "nothing to answer"); !r.doubtful && !unanswered {
				rt.Fatalf("%q: %v", saved, err)
			}
			return
		}
		if !sameAnswers(got, want) {
			rt.Fatalf("%q: got %v, want %v", saved, got, want)
		}
		if clean := checkClean(t, saved, got); string(clean) != strings.Join(cases, "")+"0 0\n" {
			rt.Fatalf("%q was cleaned to %q", saved, clean)
		}
		// Answers alone could agree by luck.
		for caseNo := 1; caseNo <= len(cases); caseNo++ {
			picture, err := solver.Explain(t.Context(), saved, "", caseNo, 0)
			if err != nil || !strings.Contains(cases[caseNo-1], "\n"+gridOf(picture)) {
				rt.Fatalf("%q: case %d has another grid: %v", saved, caseNo, err)
			}
		}
	})
}

func sameAnswers(a, b *solver.Result) bool {
	return a.Kind == b.Kind && a.Cases == b.Cases && slices.Equal(a.Values, b.Values)
}

func gridOf(p *solver.Picture) string {
	symbols := [...]byte{solver.Empty: ' ', solver.Piece: 'X', solver.Slash: '/', solver.Backslash: '\\'}
	var out []byte
	for row := range slices.Chunk(p.Cells, p.Width) {
		for _, cell := range row {
			out = append(out, symbols[cell])
		}
		out = append(out, '\n')
	}
	return string(out)
}

func TestEveryPrefix(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	files := []string{mazeSample, gameSample, gappyBoards, replace("   \n", "\n", " \n", "\n")(gappyBoards)}
	for _, kind := range generatedKinds {
		files = append(files, string(generators[kind](rng, 12, 11))+string(generators[kind](rng, 10, 10))+"0 0\n")
	}
	for _, file := range files {
		windows := replace("\n", "\r\n")(file)
		for _, saved := range []string{file, "\uFEFFA title\r\n" + windows + "\x1a", inUTF16(binary.LittleEndian, windows)} {
			whole := solve(t, saved)
			for size := range len(saved) {
				prefix := []byte(saved[:size])
				got, err := solver.Solve(t.Context(), prefix, solver.Options{})
				if err != nil {
					checkRefusal(t, prefix, err)
				} else if !sameAnswers(got, whole) && !strings.Contains(fmt.Sprint(got.Warnings), "cut short") {
					t.Errorf("%q: answered differently, with warnings %v", prefix, got.Warnings)
				} else if !slices.Equal(got.Values, whole.Values[:min(len(got.Values), len(whole.Values))]) {
					t.Errorf("%q: has an answer that the whole file lacks", prefix)
				}
			}
		}
	}
}
