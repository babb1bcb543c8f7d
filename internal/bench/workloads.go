package main

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/export"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

const seed = 1

// testStem names test i, without its extension.
func testStem(i int) string { return fmt.Sprintf("tests/%07d", i) }

// writeWorkload writes n small inputs, or for "solvers" a large one of each kind. All but "inputs" have expected answers.
func writeWorkload(ctx context.Context, name string, n int, path string) error {
	to, err := export.ToPath(path, false)
	if err != nil {
		return err
	}
	inputs := map[string][]byte{}
	switch name {
	case "inputs":
		return export.WriteFiles(ctx, to, workload.Files(n, seed))
	case "solvers":
		inputs["mazes"], inputs["boards"] = workload.Mazes(seed), workload.Boards(seed)
	case "sorted", "shuffled", "apart":
		for _, data := range workload.Files(n, seed) {
			inputs[testStem(len(inputs))] = data
		}
	default:
		return fmt.Errorf("no workload is called %q; see -help", name)
	}
	files := map[string][]byte{}
	for stem, input := range inputs {
		var answer bytes.Buffer
		result, err := solver.Solve(ctx, input, solver.Options{})
		if err == nil {
			err = result.WriteJudge(&answer)
		}
		if err != nil {
			return err
		}
		files[stem+".in"], files[stem+".ans"] = input, answer.Bytes()
	}
	return export.WriteFiles(ctx, to, inOrder(files, name))
}

// inOrder yields files "shuffled", "apart" with all inputs before the answers, or else sorted.
func inOrder(files map[string][]byte, order string) iter.Seq2[string, []byte] {
	names := slices.Sorted(maps.Keys(files))
	switch order {
	case "shuffled":
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	case "apart":
		slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(filepath.Ext(b), filepath.Ext(a)) })
	}
	return func(yield func(string, []byte) bool) {
		for _, name := range names {
			if !yield(name, files[name]) {
				return
			}
		}
	}
}
