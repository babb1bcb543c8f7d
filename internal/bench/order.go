package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"strconv"

	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	pairedSide = 75
	// pairedShare is the share of the pipeline's files that are paired, since they are larger.
	pairedShare = 5
)

// order times inputs with their expected answers, side by side and in no order.
func (b *bench) order(ctx context.Context) error {
	pairs := b.files / pairedShare
	run := func(order string, pairs int) rival {
		return func() (sample, error) {
			count := strconv.Itoa(pairs)
			archive, err := b.generate(ctx, order+count+".tar", order, count)
			if err != nil {
				return sample{}, err
			}
			return b.loadArchive(ctx, archive, pairs, `files WHERE verdict = 'match'`, func(archive string) *exec.Cmd { return b.command(ctx, "run", archive) })
		}
	}
	m, err := inTurns(b.rounds, run("shuffled", pairs), run("sorted", pairs), run("shuffled", pairs/10))
	if err != nil {
		return err
	}
	title := fmt.Sprintf("run, %d pairs in no order", pairs)
	b.note(title, "%.2f s", m[0].wall.Seconds())
	b.judge(title+": time against sorted", float64(m[0].wall)/float64(m[1].wall), target{1.5, 1, "x"})
	b.judge(title+": time against a tenth of them", float64(m[0].wall)/float64(m[2].wall), target{12, 10, "x"})
	return nil
}

// writePaired writes a tar of n mazes, each with its expected answer.
func writePaired(ctx context.Context, w io.Writer, n int, shuffled bool) error {
	rng := rand.New(rand.NewPCG(seed, 0))
	var names []string
	contents := map[string][]byte{}
	for i := range n {
		input, expected := fmt.Sprintf("%07d.in", i), fmt.Sprintf("%07d.ans", i)
		contents[input] = append(workload.Maze(rng, pairedSide, pairedSide), "0 0\n"...)
		result, err := solver.Solve(ctx, contents[input], solver.Options{})
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := result.WriteJudge(&text); err != nil {
			return err
		}
		names, contents[expected] = append(names, expected, input), text.Bytes()
	}
	if shuffled {
		rng.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	}
	return workload.WriteTar(w, func(yield func(string, []byte) bool) {
		for _, name := range names {
			if !yield(name, contents[name]) {
				return
			}
		}
	})
}
