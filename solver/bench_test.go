package solver_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

// samples returns enough different files that the branch predictor cannot learn them.
func samples(generate func(*rand.Rand) []byte) [][]byte {
	rng := rand.New(rand.NewPCG(1, 0))
	files := make([][]byte, 256)
	for i := range files {
		files[i] = append(generate(rng), "0 0\n"...)
	}
	return files
}

func mazes(side int) [][]byte {
	return samples(func(rng *rand.Rand) []byte { return workload.Maze(rng, side, side) })
}

func boards(side int, density float64, pairs int) [][]byte {
	return samples(func(rng *rand.Rand) []byte { return workload.Board(rng, side, side, density, pairs) })
}

func solveEach(files [][]byte) func(*testing.B) {
	return func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			if _, err := solver.Solve(b.Context(), files[i%len(files)], solver.Options{Parallelism: 1}); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkMaze(b *testing.B) {
	b.Run("20x20", solveEach(mazes(20)))
	b.Run("75x75", solveEach(mazes(75)))
}

func BenchmarkBoard(b *testing.B) {
	b.Run("20x20", solveEach(boards(20, 0.35, 5)))
	for _, percent := range []int{10, 30, 40, 50} {
		b.Run(fmt.Sprintf("75x75/%d%%", percent), solveEach(boards(75, float64(percent)/100, 100)))
	}
}

func BenchmarkLargest(b *testing.B) {
	for _, width := range []int{1, 2, 5000, solver.MaxCells / 2, solver.MaxCells} {
		rng, height := rand.New(rand.NewPCG(1, 0)), solver.MaxCells/width
		b.Run(fmt.Sprintf("maze/%dx%d", width, height), func(b *testing.B) {
			solveEach([][]byte{workload.Maze(rng, width, height)})(b)
		})
		b.Run(fmt.Sprintf("board/%dx%d", width, height), func(b *testing.B) {
			solveEach([][]byte{workload.Board(rng, width, height, 0.3, 3)})(b)
		})
	}
}

func BenchmarkInspect(b *testing.B) {
	for name, files := range map[string][][]byte{"maze": mazes(20), "board": boards(20, 0.35, 5)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				solver.Inspect(files[i%len(files)], "")
			}
		})
	}
}

func BenchmarkJudge(b *testing.B) {
	result, err := solver.Solve(b.Context(), boards(75, 0.4, 100)[0], solver.Options{})
	var expected bytes.Buffer
	if err != nil || result.WriteJudge(&expected) != nil {
		b.Fatal(err)
	}
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			if err := result.WriteJudge(io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			result.Check(expected.Bytes())
		}
	})
}

// BenchmarkQueue does to small files what the queue does.
func BenchmarkQueue(b *testing.B) {
	const files = 1024
	var inputs, answers [][]byte
	var results []*solver.Result
	for _, data := range workload.Files(files, 1) {
		result := solve(b, string(data))
		inputs, results, answers = append(inputs, data), append(results, result), append(answers, []byte(judge(b, result)))
	}
	for name, step := range map[string]func(ctx context.Context, i int){
		"inspect input":  func(_ context.Context, i int) { solver.Inspect(inputs[i], "") },
		"inspect answer": func(_ context.Context, i int) { solver.Inspect(answers[i], "") },
		"solve":          func(ctx context.Context, i int) { test.Must(solver.Solve(ctx, inputs[i], solver.Options{})) },
		"judge":          func(_ context.Context, i int) { solver.Comparison{}.Judge(results[i], answers[i]) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				step(b.Context(), i%files)
			}
		})
	}
}
