package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
)

// solverRounds multiplies the rounds of measurements that take milliseconds.
const solverRounds = 3

func (b *bench) solvers(ctx context.Context) error {
	if err := b.compareSolver(ctx, "mazes", b.mazeSolver, target{6, 10, "x"}); err != nil {
		return err
	}
	return b.compareSolver(ctx, "boards", b.gameSolver, target{12, 20, "x"})
}

func (b *bench) compareSolver(ctx context.Context, workload, outside string, t target) error {
	path, err := b.generate(ctx, workload+".in", workload)
	if err != nil {
		return err
	}
	var ours, theirs bytes.Buffer
	rivals := []rival{filter(ctx, path, &ours, b.puzzleq, "solve")}
	if outside != "" {
		rivals = append(rivals, filter(ctx, path, &theirs, outside))
	}
	medians, err := inTurns(solverRounds*b.rounds, rivals...)
	if err != nil {
		return err
	}
	b.note("solve, "+workload+": CPU, and time", "%.1f ms, %.1f ms", milliseconds(medians[0].cpu), milliseconds(medians[0].wall))
	if outside == "" {
		return nil
	}
	if !bytes.Equal(ours.Bytes(), theirs.Bytes()) {
		return fmt.Errorf("%s and puzzleq print different answers for the %s", outside, workload)
	}
	b.note("the outside solver: CPU", "%.1f ms", milliseconds(medians[1].cpu))
	b.judge("solve, "+workload+": CPU against the outside solver", float64(medians[1].cpu)/float64(medians[0].cpu), t)
	return nil
}

// filter runs a program with a file as its stdin, and keeps its last output.
func filter(ctx context.Context, path string, output *bytes.Buffer, program string, args ...string) rival {
	return func() (sample, error) {
		input, err := os.Open(path)
		if err != nil {
			return sample{}, err
		}
		defer input.Close()
		output.Reset()
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Stdin, cmd.Stdout = input, output
		return measure(cmd, 0)
	}
}

// grids compares the largest grid of each shape with one of a quarter of its cells. Linear growth is 4x.
func (b *bench) grids(ctx context.Context) error {
	shapes := [][2][2]int{
		{{2500, 2500}, {5000, 5000}},
		{{3_125_000, 2}, {12_500_000, 2}},
		{{2, 3_125_000}, {2, 12_500_000}},
		{{1, 6_250_000}, {1, 25_000_000}},
	}
	for _, kind := range []string{"maze", "board"} {
		for _, shape := range shapes {
			var rivals []rival
			for _, size := range shape {
				width, height := strconv.Itoa(size[0]), strconv.Itoa(size[1])
				path, err := b.generate(ctx, kind+width+"x"+height, kind, width, height)
				if err != nil {
					return err
				}
				rivals = append(rivals, filter(ctx, path, new(bytes.Buffer), b.puzzleq, "solve"))
			}
			m, err := inTurns(min(b.rounds, 3), rivals...)
			if err != nil {
				return err
			}
			b.note(fmt.Sprintf("%s of %d x %d, and against a quarter of it", kind, shape[1][0], shape[1][1]),
				"%.2f s (%.1fx), %.0f MiB (%.1fx)", m[1].wall.Seconds(), ratio(m[1], m[0]), m[1].peakMiB, m[1].peakMiB/m[0].peakMiB)
			b.judge("its peak memory", m[1].peakMiB, target{400, 128, " MiB"})
		}
	}
	return nil
}
