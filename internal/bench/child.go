package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/puzzleq/puzzleq/internal/workload"
)

const (
	seed        = 1
	gridDensity = 0.3
	gridPairs   = 10
)

// runChild writes a workload to stdout, or runs a baseline:
//
//	mazes | boards | files N | untidy N | cases N | maze W H | board W H
//	paired ORDER N | contest ORDER N | zip TAR | unpack TAR DIR
//	job-per-file TAR DATABASE_URL REDIS_URL | copy TAR DATABASE_URL
func runChild(ctx context.Context, args []string) (err error) {
	out := bufio.NewWriter(os.Stdout)
	rng := rand.New(rand.NewPCG(seed, 0))
	var sizes []int
	for _, arg := range args[1:] {
		if n, err := strconv.Atoi(arg); err == nil && n > 0 {
			sizes = append(sizes, n)
		}
	}
	switch name := args[0]; {
	case name == "mazes":
		err = workload.Mazes(out, seed)
	case name == "boards":
		err = workload.Boards(out, seed)
	case name == "files" && len(sizes) == 1:
		err = workload.Tar(out, sizes[0], seed)
	case name == "untidy" && len(sizes) == 1:
		err = workload.UntidyTar(out, sizes[0], seed)
	case name == "paired" && len(args) == 3 && len(sizes) == 1:
		err = writePaired(ctx, out, smallInputs(sizes[0]), args[1])
	case name == "contest" && len(args) == 3 && len(sizes) == 1:
		err = writePaired(ctx, out, contestInputs(sizes[0]), args[1])
	case name == "zip" && len(args) == 2:
		err = tarToZip(out, args[1])
	case name == "unpack" && len(args) == 3:
		err = unpack(args[1], args[2])
	case name == "cases" && len(sizes) == 1:
		err = workload.TinyMazes(out, sizes[0], seed)
	case name == "maze" && len(sizes) == 2:
		_, err = fmt.Fprintf(out, "%s0 0\n", workload.Maze(rng, sizes[0], sizes[1]))
	case name == "board" && len(sizes) == 2:
		_, err = fmt.Fprintf(out, "%s0 0\n", workload.Board(rng, sizes[0], sizes[1], gridDensity, gridPairs))
	case name == "job-per-file" && len(args) == 4:
		err = jobPerFile(ctx, args[1], args[2], args[3])
	case name == "copy" && len(args) == 3:
		err = bareCopy(ctx, args[1], args[2])
	default:
		err = fmt.Errorf("%q is none of mazes, boards, files N, untidy N, paired shuffled N, cases N, maze W H, board W H", args)
	}
	return errors.Join(err, out.Flush())
}
