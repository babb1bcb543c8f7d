package solver_test

import (
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/solver"
)

func solve(t testing.TB, data string) *solver.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), []byte(data), solver.Options{})
	if err != nil {
		t.Fatalf("Solve(%.200q): %v", data, err)
	}
	return result
}

func judge(t testing.TB, r *solver.Result) string {
	t.Helper()
	var out strings.Builder
	if err := r.WriteJudge(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
