package solver_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/solver"
)

// severalBatches is more cases than one goroutine takes at a time.
const severalBatches = 1000

// TestConformance holds every kind to what the rest of the program assumes of it.
func TestConformance(t *testing.T) {
	for _, kind := range solver.Kinds() {
		t.Run(string(kind)+"/examples", func(t *testing.T) {
			t.Parallel()
			files := pairedFiles(t, "../examples/"+string(kind))
			var parts []string
			for _, path := range slices.Sorted(maps.Keys(files)) {
				parts = append(parts, strings.TrimSuffix(files[path].input, "0 0\n"))
			}
			checkKind(t, kind, slices.Repeat(parts, severalBatches/len(parts)+1))
		})
	}
	for kind, generate := range generators {
		t.Run(string(kind)+"/generated", func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(1, 0))
			parts := make([]string, severalBatches)
			for i := range parts {
				parts[i] = string(generate(rng, 1+rng.IntN(20), 1+rng.IntN(20)))
			}
			if cases := checkKind(t, kind, parts); cases != len(parts) {
				t.Errorf("got %d cases, want %d", cases, len(parts))
			}
		})
	}
}

// checkKind joins parts, each some whole cases, into one file. It returns the number of cases.
func checkKind(t *testing.T, kind solver.Kind, parts []string) int {
	data := []byte(strings.Join(parts, "") + "0 0\n")
	original := bytes.Clone(data)
	result, err := solver.Solve(t.Context(), data, solver.Options{Parallelism: 4})
	if err != nil || result.Kind != kind || len(result.Warnings) > 0 {
		t.Fatalf("got %.200v, %v", result, err)
	}
	if !bytes.Equal(data, original) {
		t.Error("Solve changed its input")
	}
	checkRows(t, result, parts)
	checkReports(t, result, data)
	checkRefusals(t, kind, data)
	checkClean(t, data, result)
	return result.Cases
}

// checkRows checks that keys are unique, and that a part has the rows that it would have alone.
func checkRows(t *testing.T, result *solver.Result, parts []string) {
	columns := result.Kind.Columns()
	if columns[0] != (solver.Column{Name: "case_no", Key: true}) || !columns[len(columns)-1].Answer {
		t.Errorf("got columns %v, want case_no first and an answer last", columns)
	}
	var want []int32
	cases := 0
	for _, part := range parts {
		alone := solve(t, part+"0 0\n")
		for row := range alone.Rows() {
			want = append(append(want, int32(cases)+row[0]), row[1:]...)
		}
		cases += alone.Cases
	}
	if result.Cases != cases || !slices.Equal(result.Values, want) {
		t.Error("the cases have other rows together than alone")
	}
	seen := map[string]bool{}
	for row := range result.Rows() {
		key := ""
		for i, column := range columns {
			if column.Key {
				key += fmt.Sprint(row[i], " ")
			}
		}
		if seen[key] {
			t.Fatalf("the key %s occurs twice", key)
		}
		seen[key] = true
	}
}

func checkReports(t *testing.T, result *solver.Result, data []byte) {
	output := []byte(judge(t, result))
	if p := solver.Inspect(data, ""); p.Kind != result.Kind || !p.Puzzle || p.Answer || p.Work <= 0 {
		t.Errorf("Inspect(input) = %+v", p)
	}
	if p := solver.Inspect(output, ""); p.Puzzle || !p.Answer {
		t.Errorf("Inspect(output) = %+v", p)
	}
	stored := &solver.Result{Kind: result.Kind, Cases: result.Cases, Values: slices.Clone(result.Values)}
	if difference, match := stored.Check(output); !match {
		t.Errorf("rebuilt from its rows: %s", difference)
	}

	rows := slices.Collect(stored.Rows())
	i := slices.IndexFunc(rows, func(row []int32) bool { return row[len(row)-1] > 0 })
	rows[i][len(rows[i])-1]++
	caseNo, pairNo, found := stored.FirstDifference(output)
	changes := slices.Collect(solver.Diff(result, stored))
	if !found || caseNo != int(rows[i][0]) || len(changes) != 1 || changes[0].Case != caseNo || changes[0].Pair != pairNo {
		t.Fatalf("after a change to %v: FirstDifference = %d, %d, %v; Diff = %v", rows[i], caseNo, pairNo, found, changes)
	}
	p, err := solver.Explain(t.Context(), data, "", caseNo, pairNo)
	if err != nil || p.Case != caseNo || p.Cases != result.Cases || p.Pair != pairNo || !strings.HasSuffix(p.Caption, changes[0].Old) {
		t.Errorf("Explain = %+v, %v; want the answer %q", p, err, changes[0].Old)
	}
}

func checkRefusals(t *testing.T, kind solver.Kind, data []byte) {
	for _, other := range solver.Kinds() {
		if _, err := solver.Solve(t.Context(), data, solver.Options{Kind: other}); (err == nil) != (other == kind) {
			t.Errorf("read as %s: got %v", other, err)
		}
	}
	damaged := bytes.Clone(data)
	damaged[len(data)/2], damaged[len(data)*3/4] = '?', '?'
	_, err := solver.Solve(t.Context(), damaged, solver.Options{Parallelism: 4})
	checkRefusal(t, damaged, err)
	if line := 1 + bytes.Count(data[:len(data)/2], []byte("\n")); !strings.HasPrefix(err.Error(), fmt.Sprint(line, ":")) {
		t.Errorf("got %v, want the first damage, on line %d", err, line)
	}
}
