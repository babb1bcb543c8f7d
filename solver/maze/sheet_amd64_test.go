//go:build !purego

package maze

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

func TestSheetAgreesWithSweep(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("the processor lacks AVX2")
	}
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	var shapes [][2]int
	for w := 2; w <= 130; w++ {
		shapes = append(shapes, [2]int{w, 2}, [2]int{w, 3 + rng.IntN(30)})
	}
	// Each of these fills a sheet, and one more row or column does not fit.
	for _, pitch := range []int{lanes, 2 * lanes, 176, 1024, maxPitch} {
		w, h := pitch-2, maxPlaces/pitch-1
		shapes = append(shapes, [2]int{w, h})
		for _, over := range [][2]int{{w + 1, h}, {w, h + 1}} {
			if _, ok := sweepSheet(&puzzle.Grid{Width: over[0], Height: over[1]}); ok {
				t.Errorf("a sheet took %v", over)
			}
		}
	}
	rng.Shuffle(len(shapes), func(i, j int) { shapes[i], shapes[j] = shapes[j], shapes[i] }) // each meets what another left
	for _, shape := range shapes {
		w, h := shape[0], shape[1]
		for pattern, slash := range []func(x, y int) bool{
			func(_, _ int) bool { return rng.IntN(2) == 0 },
			func(x, y int) bool { return (x+y)%2 == 0 != (rng.IntN(10) == 0) }, // the most cycles
			func(x, _ int) bool { return x%2 == 1 },                            // the most joins
			func(x, y int) bool { return x < w/2 == (y < h/2) },                // nested diamonds
			oneCycle(w, h),
		} {
			var g puzzle.Grid
			g.Reset(w, h)
			for i := range w * h {
				if slash(i%w, i/w) {
					g.Set(i%w, i/w)
				}
			}
			got, ok := sweepSheet(&g)
			if want, err := sweep(t.Context(), &g); !ok || err != nil || got != want || pattern == 4 && min(w, h) > 2 && want.Cycles != 1 {
				t.Fatalf("pattern %d, %d x %d: got %+v, %v; want %+v, %v", pattern, w, h, got, ok, want, err)
			}
		}
	}
}

// oneCycle joins the smallest cycles of a checkered maze along a spanning tree.
func oneCycle(w, h int) func(x, y int) bool {
	parent := map[[2]int][2]int{}
	var root func(corner [2]int) [2]int
	root = func(corner [2]int) [2]int {
		if up, found := parent[corner]; found {
			parent[corner] = root(up)
			return parent[corner]
		}
		return corner
	}
	inner := func(corner [2]int) bool { return corner[0] > 0 && corner[1] > 0 && corner[0] < w && corner[1] < h }
	return func(x, y int) bool {
		slash := (x+y)%2 == 0
		a, b := [2]int{x, y}, [2]int{x + 1, y + 1} // the centres of the cycles on either side
		if !slash {
			a, b = [2]int{x + 1, y}, [2]int{x, y + 1}
		}
		if !inner(a) || !inner(b) || root(a) == root(b) {
			return slash
		}
		parent[root(a)] = root(b)
		return !slash
	}
}

func TestSheetIsWithinItsCost(t *testing.T) {
	if size := unsafe.Sizeof(sheet{}); size > frontierSize {
		t.Errorf("a sheet takes %d bytes", size)
	}
}
