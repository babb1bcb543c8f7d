package workload

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
)

// Maze returns one case, without the closing "0 0", whose walls are fair coin flips.
func Maze(rng *rand.Rand, w, h int) []byte {
	out := fmt.Appendf(make([]byte, 0, (w+1)*h+32), "%d %d\n", w, h)
	var coins uint64
	for range h {
		for x := range w {
			if x%64 == 0 {
				coins = rng.Uint64()
			}
			out = append(out, `/\`[coins>>(x%64)&1])
		}
		out = append(out, '\n')
	}
	return out
}

// Board returns one case, with its "0 0 0 0" but without the closing "0 0".
// The share of squares that hold a piece is density, but at least two do, and
// each pair joins two different pieces. A 1 x 1 board has one piece and no pairs.
func Board(rng *rand.Rand, w, h int, density float64, pairs int) []byte {
	squares := w * h
	count := min(max(2, int(math.Round(density*float64(squares)))), squares)
	out := fmt.Appendf(make([]byte, 0, (w+1)*h+12*pairs+48), "%d %d\n", w, h)
	pieces := make([]int, 0, count)
	for square := range squares {
		// Choosing each square with probability (pieces still needed) / (squares left) gives exactly count pieces.
		if rng.IntN(squares-square) < count-len(pieces) {
			pieces, out = append(pieces, square), append(out, 'X')
		} else {
			out = append(out, ' ')
		}
		if square%w == w-1 {
			out = append(out, '\n')
		}
	}
	for i := 0; i < pairs && count > 1; i++ {
		first := rng.IntN(count)
		a, b := pieces[first], pieces[(first+1+rng.IntN(count-1))%count]
		out = fmt.Appendf(out, "%d %d %d %d\n", a%w+1, a/w+1, b%w+1, b/w+1)
	}
	return append(out, "0 0 0 0\n"...)
}

// Slow returns a small valid file that takes the solver many seconds, for tests
// of timeouts and kills. Its boards are very wide but written as empty lines.
func Slow() []byte {
	const boards = 2000
	board := []byte("400000 3\nX\n\n  X\n1 1 3 3\n0 0 0 0\n")
	return append(bytes.Repeat(board, boards), closing...)
}
