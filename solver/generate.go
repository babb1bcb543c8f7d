package solver

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

const (
	// maxGeneratedSide is the side of a square grid with [MaxCells] cells.
	maxGeneratedSide = 5000
	// maxBesideGrid bounds the bytes of a generated case apart from its grid. It also bounds the bytes of
	// the case's answer.
	maxBesideGrid = 400
)

// A Range is the whole numbers from Min to Max.
type Range struct{ Min, Max int }

// A Series describes a set of generated inputs that are meant to expose mistakes in solutions. The same Series always
// gives the same bytes. Each input is in the contest's exact format, unless Side exceeds the contest's limit of 75.
type Series struct {
	Kind  Kind // if empty, the kinds take turns
	Seed  uint64
	Files int // how many inputs the series has
	// Cases bounds the number of cases in a file, and Side the width and the height of each grid.
	// [NewSeries] sets both to defaults.
	Cases, Side Range
}

// NewSeries returns a series of 1 to 5 cases a file, with all the sides that the contest allows.
func NewSeries(kind Kind, files int, seed uint64) Series {
	return Series{Kind: kind, Seed: seed, Files: files, Cases: Range{1, 5}, Side: Range{1, maxContestSide}}
}

// Validate returns an error if the series is malformed or could give an invalid file.
func (s Series) Validate() error {
	switch {
	case s.Kind != "" && s.Kind.definition() == nil:
		return fmt.Errorf("there is no kind %q; the kinds are %v", s.Kind, Kinds())
	case min(s.Files, s.Cases.Min, s.Side.Min) < 1 || s.Cases.Min > s.Cases.Max || s.Side.Min > s.Side.Max:
		return errors.New("the numbers of files and cases and the sides must be at least 1, and a range has its smaller number first")
	case s.Side.Max > maxGeneratedSide:
		return fmt.Errorf("a side may be %d at most", maxGeneratedSide)
	}
	if most := MaxFileSize / ((s.Side.Max+1)*s.Side.Max + maxBesideGrid); s.Cases.Max > most {
		return fmt.Errorf("with sides up to %d, more than %d cases could exceed the limit of %d MiB for a file", s.Side.Max, most, MaxFileSize>>20)
	}
	return nil
}

// File returns input i of the series, counted from 0, with its kind. The series must pass [Series.Validate]. The
// grids start small, and their limit grows to Side.Max over the first half of the series.
func (s Series) File(i int) (Kind, []byte) {
	d := cmp.Or(s.Kind.definition(), definitions[i%len(definitions)])
	rng := rand.New(rand.NewPCG(s.Seed, uint64(i)))
	side, grown := s.Side, int(min(200*int64(i+1)/int64(s.Files), 100))
	side.Max = min(side.Min+2+(side.Max-side.Min)*grown*grown/(100*100), side.Max)

	sizes := make([][2]int, s.Cases.pick(rng))
	for i := range sizes {
		if sizes[i] = [2]int{side.pick(rng), side.pick(rng)}; rng.IntN(5) == 0 {
			sizes[i][1] = sizes[i][0]
		}
		if d.HasPairs() && sizes[i] == [2]int{1, 1} { // a pair needs two squares
			sizes[i][rng.IntN(2)] = min(2, side.Max)
		}
	}
	if rng.IntN(3) == 0 { // largest first, to catch a solution that does not clear its arrays between cases
		slices.SortStableFunc(sizes, func(a, b [2]int) int { return b[0]*b[1] - a[0]*a[1] })
	}
	var data []byte
	var c puzzle.Case
	for _, size := range sizes {
		c.Grid.Reset(size[0], size[1])
		c.Values = c.Values[:0]
		d.Generate(rng, &c)
		data = appendCase(data, d, &c)
	}
	return kindOf(d), append(data, closing...)
}

// pick returns a random number in the range. It favours both ends, and small numbers.
func (r Range) pick(rng *rand.Rand) int {
	span := r.Max - r.Min + 1
	switch rng.IntN(10) {
	case 0:
		return r.Min
	case 1, 2, 3:
		return r.Max
	case 4, 5, 6:
		span = min(span, 12)
	}
	return r.Min + rng.IntN(span)
}
