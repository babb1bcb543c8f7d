package store_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// The files lie on both sides of each bound between words and rows.
func TestResultsReadTheSameInEitherStoredForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	board := func(w, h, pairs int) string { return string(workload.Board(rng, w, h, 0.6, pairs)) }
	maze := func(w, h int) string { return string(workload.Maze(rng, w, h)) }
	files := tree{
		"words/maze": maze(40, 30), "words/wide-maze": maze(4094, 2), "words/pair": board(9, 7, 1),
		"words/large-board": board(126, 126, 126), "words/full": board(9, 7, 100) + board(3, 3, 0) + board(8, 9, 100),
		"rows/wide-maze": maze(4095, 2), "rows/long-cycle": maze(700, 700), "rows/two-mazes": maze(9, 9) + maze(8, 8),
		"rows/wide-board": board(127, 2, 3), "rows/many-pairs": board(9, 7, 127), "rows/overfull": board(9, 7, 100) + board(8, 9, 101),
		"neither/no-pairs": board(3, 3, 0), "neither/no-cases": "",
	}
	for path := range files {
		files[path] += "0 0\n"
	}
	f := newFixture(t)
	f.solve("b", files)
	f.expect(`select distinct split_part(path, '/', 1), num_nonnulls(word, words) from _puzzleq.file join _puzzleq.outcome on file_id = id order by 1`,
		"neither 0", "rows 0", "words 1")

	listed := 0
	for file, err := range f.db.Files(t.Context(), store.Filter{Batch: "b", Results: true}) {
		test.Check(t, err)
		want := test.Must(solver.Solve(t.Context(), []byte(files[file.Path]), solver.Options{}))
		equal(t, "the result of "+file.Path, file.Result.Values, want.Values)
		equal(t, "the same by itself", test.Must(f.db.File(t.Context(), "b", file.Path, 0)).Result.Values, want.Values)

		var rows []string
		for row := range want.Rows() {
			rows = append(rows, "b "+file.Path+" "+strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), "-1", "-"))
		}
		for kind, view := range map[solver.Kind]string{"maze": "mazes", "game": "pairs"} {
			query := fmt.Sprintf(`select * from %s where path = '%s' order by 3, 4`, view, file.Path)
			if kind == want.Kind {
				f.expect(query, rows...)
			} else {
				f.expect(query)
			}
		}
		listed++
	}
	if listed != len(files) {
		t.Errorf("listed %d of %d files", listed, len(files))
	}
}

func TestLargeResultsAreListedWhole(t *testing.T) {
	slow(t)
	f := newFixture(t)
	manyPairs := "3 1\nX X\n" + strings.Repeat("1 1 3 1\n", 25_000) + "0 0 0 0\n0 0\n"
	files := tree{"a.in": oneCycle, "b.in": manyPairs + strings.Repeat("\n", 2<<20), "c.in": large(0)}
	f.solve("b", files)
	for _, file := range all(t, f.db.Files(t.Context(), store.Filter{Results: true})) {
		if want := test.Must(solver.Solve(t.Context(), []byte(files[file.Path]), solver.Options{})); !slices.Equal(file.Result.Values, want.Values) {
			t.Errorf("%s is listed with another result than it has", file.Path)
		}
	}
}
