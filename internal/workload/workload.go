// Package workload generates the puzzle files that benchmarks and fault tests run on. The same seed always gives the
// same bytes. Unlike the grids of a solver.Series, these are uniformly random and have fixed sizes. The speed limits
// that "make bench" checks are stated for them.
package workload

import (
	"archive/tar"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
)

const (
	closing     = "0 0\n"
	contestSide = 75
	smallSide   = 20
)

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Mazes returns one file of 2,000 mazes of 75 x 75.
func Mazes(seed uint64) (file []byte) {
	rng := newRand(seed)
	for range 2000 {
		file = append(file, Maze(rng, contestSide, contestSide)...)
	}
	return append(file, closing...)
}

// Boards returns one file of 800 boards of 75 x 75 with 100 pairs each. In turn,
// 10, 30, 40 and 50 % of their squares hold a piece.
func Boards(seed uint64) (file []byte) {
	rng := newRand(seed)
	densities := []float64{0.1, 0.3, 0.4, 0.5}
	for i := range 800 {
		file = append(file, Board(rng, contestSide, contestSide, densities[i%len(densities)], 100)...)
	}
	return append(file, closing...)
}

// Files yields the names and contents of n small files, a thousand to a folder.
// Each holds one 20 x 20 maze; every fourth, a 20 x 20 board with 5 pairs instead.
func Files(n int, seed uint64) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		rng := newRand(seed)
		for i := range n {
			var data []byte
			if i%4 == 3 {
				data = Board(rng, smallSide, smallSide, 0.35, 5)
			} else {
				data = Maze(rng, smallSide, smallSide)
			}
			if !yield(Path(i), append(data, closing...)) {
				return
			}
		}
	}
}

// Path is the name of file i of [Files], counted from 0.
func Path(i int) string { return fmt.Sprintf("%04d/%07d.in", i/1000, i) }

// Tar writes the files of [Files] as a tar stream.
func Tar(w io.Writer, n int, seed uint64) error {
	archive := tar.NewWriter(w)
	for name, data := range Files(n, seed) {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data))}); err != nil {
			return err
		}
		if _, err := archive.Write(data); err != nil {
			return err
		}
	}
	return archive.Close()
}
