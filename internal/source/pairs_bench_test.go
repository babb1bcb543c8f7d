package source_test

import (
	"archive/tar"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

// BenchmarkPairs gives roles to small inputs and their expected answers, which come in no order.
func BenchmarkPairs(b *testing.B) {
	var files []file
	for i := range 10_000 {
		files = append(files,
			plain(fmt.Sprintf("tests/%07d.in", i), "20 20\n"+strings.Repeat(`//\/\\\//\/\//\\/\//`+"\n", 20)),
			plain(fmt.Sprintf("tests/%07d.ans", i), "Maze #1:\n2 Cycles; the longest has length 16.\n\n"))
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	decide := func(e source.File) error {
		isInput := strings.HasSuffix(e.Name, ".in")
		naming.Rules{}.Decide(naming.File{Name: e.Name, Nth: e.Nth, Data: e.Data, Profile: solver.Profile{Puzzle: isInput, Answer: !isInput}})
		return e.Err
	}
	for _, c := range []struct {
		name string
		spec source.Spec
	}{
		{"tar", onDisk(b, "a", tarInFormat(tar.FormatUSTAR, files...))},
		{"zip", onDisk(b, "a", zipOf(files...))},
		{"directory", paths(dirOf(b, files...))},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				test.Check(b, source.Walk(b.Context(), c.spec, decide))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(files)), "ns/file")
		})
	}
}
