package solver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

// A result of more than 8 MiB is sized by a look ahead, which must lose no case in any form of the file.
func TestLargeResultIsWhole(t *testing.T) {
	t.Parallel()
	for one, count := range map[string]int{
		"2 2\n/\\\n\\/\n":        420_000,
		" 2, 1\r\n\r\n /\\ \r\n": 420_000,
		"3 2\nX.X\n\n" + strings.Repeat("1 1 3 1\n 3,1,1,1\n", 20) + "0 0 0 0\n": 5900,
	} {
		want := solve(t, one+"0 0\n").Values
		got := test.Must(solver.Solve(t.Context(), []byte(strings.Repeat(one, count)+"0 0\n"), solver.Options{Parallelism: 3}))
		if len(got.Values) != count*len(want) {
			t.Fatalf("%.20q: got %d values, want %d", one, len(got.Values), count*len(want))
		}
		for values := range slices.Chunk(got.Values, len(want)) {
			if !slices.Equal(values, want) {
				t.Fatalf("%.20q: got %v, want %v", one, values, want)
			}
			for i := 0; i < len(want); i += len(got.Kind.Columns()) {
				want[i]++
			}
		}
	}
}

func TestThinBoardNeedsNoTableOfCrossings(t *testing.T) {
	data := []byte("6000000 1\nX X\n1 1 3 1\n1 1 6000000 1\n0 0 0 0\n0 0\n")
	var result *solver.Result
	got := allocated(func() { result = test.Must(solver.Solve(t.Context(), data, solver.Options{Parallelism: 1})) })
	if bound := solver.Inspect(data, "").Memory; got > min(bound, 100<<20) {
		t.Errorf("took %d bytes, with an estimate of %d", got, bound)
	}
	if got, want := judge(t, result), "Board #1:\nPair 1: 1 segments.\nPair 2: 3 segments.\n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
