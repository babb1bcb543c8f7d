package solver_test

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

func TestInspectClassifies(t *testing.T) {
	for file, want := range map[string]solver.Profile{
		mazeSample:                            {Kind: "maze", Puzzle: true},
		"A title\n" + gameSample:              {Kind: "game", Puzzle: true},
		inUTF16(binary.BigEndian, gameSample): {Kind: "game", Puzzle: true},
		"9 9\n//\n":                           {Kind: "maze", Puzzle: true},
		"9999 9999\n//\n":                     {Kind: "maze", Puzzle: true},
		"2 2\n\n\n0 0 0 0\n0 0\n":             {Kind: "game", Puzzle: true},
		"0 0\n":                               {Puzzle: true},
		mazeAnswer:                            {Answer: true, AnswerKind: "maze"},
		"\uFEFF\r\nBOARD #1:\r\n":             {Answer: true, AnswerKind: "game"},

		"":                               {Foreign: true},
		"3 4\n5 6\n0 0\n":                {Foreign: true},
		"3 4\n\n5 6\n":                   {Kind: "game", Foreign: true},
		"2\n0 0\n1 1\n":                  {Foreign: true},
		"Notes\n0 0\n":                   {Foreign: true},
		"int main() {\n  return 0;\n}\n": {Foreign: true},
		"3 3\n#.#\n...\n#.#\n0 0\n":      {Kind: "game", Foreign: true},
		"3 3\nXOX\nOXO\nXXO\n":           {Kind: "game", Foreign: true},
		"2 1\n8\n4\n/\n":                 {Foreign: true},

		// Damaged, but ours.
		"2 2\n/?\n//\n0 0\n":                       {Kind: "maze"},
		"3 1\n/|/\n":                               {Kind: "maze"},
		"3 2\nXOX\nX X\n":                          {Kind: "game"},
		"2 two\n//\n//\n0 0\n":                     {},
		"0 0\n" + mazeSample:                       {},
		strings.Repeat("words\n", 11) + mazeSample: {},
	} {
		got := solver.Inspect([]byte(file), "")
		if got.Work, got.Memory, got.Cases, got.OtherText = 0, 0, 0, false; got != want {
			t.Errorf("%q: got %+v, want %+v", file, got, want)
		}
	}
}

func TestInspectCountsCases(t *testing.T) {
	for file, want := range map[string]int{mazeSample: 2, mazeAnswer: 2, gameSample: 1, inUTF16(binary.BigEndian, gameAnswer): 1, "0 0\n": 0} {
		if got := solver.Inspect([]byte(file), "").Cases; got != want {
			t.Errorf("%q: got %d cases, want %d", file, got, want)
		}
	}
}

func TestOtherTextHasNoLineOfAJudge(t *testing.T) {
	for file, want := range map[string]bool{
		"Throw 1\n": true, "0 0\n": true, "Case 1: impossible.\n": true, "3 cycles\n": true, "Pair 1: 7\n": true,
		"": false, "\uFEFF \r\n": false, mazeAnswer: false, "Output:\n Board #1:\n": false, "Maze 1:\nThere are no cycles.\n": false,
		"2 CYCLES; the longest": false, "Pair 1: 4 segments.\n": false, inUTF16(binary.LittleEndian, "Pair 3: impossible."): false,
	} {
		if got := solver.Inspect([]byte(file), "").OtherText; got != want {
			t.Errorf("%q: got %v", file, got)
		}
	}
}

func TestWholeFileIsValidAndClosed(t *testing.T) {
	for file, want := range map[string]bool{
		mazeSample: true, "A title\n" + gameSample + "the end\n": true,
		"0 0\n": false, "2 1\n//\n": false, "3 2\n.X.\n.*.\n0 0\n": false, mazeSample + mazeSample: false, "": false,
	} {
		if got := solver.IsWhole([]byte(file), ""); got != want {
			t.Errorf("%q: got %v", file, got)
		}
	}
}

func TestInspectSeesWorkThatSizeHides(t *testing.T) {
	slow := workload.Slow()
	quick := workload.Maze(rand.New(rand.NewPCG(1, 0)), 1000, len(slow)/1000)
	if a, b := solver.Inspect(slow, "").Work, solver.Inspect(quick, "").Work; a < 1000*b {
		t.Errorf("got %v for the slow file and %v for a quick one of its size", a, b)
	}
}

// A heapWatch is a context that weighs the live heap at some of the solver's looks at it.
type heapWatch struct {
	context.Context
	mu          sync.Mutex
	looks, next int
	peak        int64
}

func (w *heapWatch) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.looks++; w.looks > w.next {
		w.next, w.peak = w.looks+w.looks/4, max(w.peak, liveHeap())
	}
	return nil
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// allocated returns the bytes that f allocates. No other test may run meanwhile.
func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// With one case, the estimate bounds even the memory that is given back on the way.
// A second case might allocate anew, since the race detector makes pools drop what they are given.
func TestMemoryBoundsOneCase(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	files := []string{"2 2\n/\\\n\\/\n0 0\n", gameSample, "2 1\nXX\n" + strings.Repeat("1 1 2 1\n", 40_000)}
	for _, shape := range [][2]int{{1, 100_000}, {2, 50_000}, {500, 500}, {100_000, 2}} {
		w, h := shape[0], shape[1]
		files = append(files, string(workload.Maze(rng, w, h)), string(workload.Board(rng, w, h, 0.4, 2)))
	}
	files = append(files, inUTF16(binary.LittleEndian, files[len(files)-2]), "1000000 2\n\n\n1 1 9 2\n1 1 9 1\n")
	for _, file := range files {
		data := []byte(file)
		got := allocated(func() {
			if _, err := solver.Solve(t.Context(), data, solver.Options{}); err != nil {
				t.Error(err)
			}
		})
		if bound := solver.Inspect(data, "").Memory; got > bound {
			t.Errorf("%.20q: took %d bytes, over the estimate of %d", file, got, bound)
		}
	}
}

func TestMemoryBoundsManyCases(t *testing.T) {
	// Each wide board comes at another place in its batch.
	var shifting strings.Builder
	for i := range 40 {
		shifting.WriteString(strings.Repeat("1 1\nX\n0 0 0 0\n", i) + "8000000 1\n\n0 0 0 0\n")
	}
	for _, file := range []string{shifting.String() + "0 0\n", strings.Repeat("1 1\n/\n", 30_000), strings.Repeat(strings.TrimSuffix(gameSample, "0 0\n"), 3000)} {
		data := []byte(file)
		liveHeap() // empties the pools, together with the next
		before, watch := liveHeap(), &heapWatch{Context: t.Context()}
		test.Must(solver.Solve(watch, data, solver.Options{Parallelism: 1}))
		if got, bound := watch.peak-before, solver.Inspect(data, "").Memory; got > bound {
			t.Errorf("%.20q: kept %d bytes, over the estimate of %d", file, got, bound)
		}
	}
}
