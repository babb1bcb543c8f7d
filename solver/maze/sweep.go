package maze

import (
	"context"
	"math/bits"
	"sync"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

const (
	slots         = 1 << 13
	outside       = slots
	maxSweepWidth = slots - 2
	frontierSize  = 2 * slots * 6
)

type frontier struct {
	mate   [2 * slots]uint16
	weight [2 * slots]int32
}

var frontiers = sync.Pool{New: func() any { return new(frontier) }}

func sweep(ctx context.Context, g *puzzle.Grid) (Answer, error) {
	if g.Width == 1 || g.Height == 1 {
		return Answer{}, nil
	}
	pace := puzzle.NewPace(ctx)
	if g.Width > maxSweepWidth {
		g = transpose(&pace, g)
	}
	f := frontiers.Get().(*frontier)
	defer frontiers.Put(f)
	for i := range g.Width + 1 {
		f.mate[i] = outside
	}
	var cycles, longest int32
	for y := 0; y < g.Height && pace.Spend(g.Width); y++ {
		f.mate[-y&(slots-1)] = outside
		for x := 0; x < g.Width; x += 64 {
			for word := g.Word(x, y); word != 0; word &= word - 1 {
				i := (x + bits.TrailingZeros64(word) - y) & (slots - 1)
				j := (i + 1) & (slots - 1)
				a, b := f.mate[i], f.mate[j]
				sum := f.weight[i] + f.weight[j] + int32(y)
				if int(a) == j {
					cycles, longest = cycles+1, max(longest, sum)
				}
				f.mate[a], f.mate[b] = b, a
				f.weight[a] += sum
				f.mate[i], f.mate[j] = uint16(j), uint16(i)
				f.weight[i], f.weight[j] = int32(-y), 0
			}
		}
		f.mate[f.mate[(g.Width-y)&(slots-1)]] = outside
	}
	return Answer{Cycles: int(cycles), Longest: 4 * int(longest)}, pace.Err()
}

// transpose mirrors a maze in its main diagonal, which leaves both walls as they are.
func transpose(pace *puzzle.Pace, g *puzzle.Grid) *puzzle.Grid {
	mirrored := new(puzzle.Grid)
	mirrored.Reset(g.Height, g.Width)
	for x := 0; x < g.Width && pace.Spend(64*g.Height); x += 64 {
		for y := range g.Height {
			for word := g.Word(x, y); word != 0; word &= word - 1 {
				mirrored.Set(y, x+bits.TrailingZeros64(word))
			}
		}
	}
	return mirrored
}
