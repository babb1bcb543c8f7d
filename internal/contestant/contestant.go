// Package contestant has a simple solution of each puzzle, which can be told to make a mistake that contestants make.
// The tests and the benchmark of package check try to catch those mistakes. It shares no code with package solver.
package contestant

import (
	"bufio"
	"fmt"
	"io"
)

// A Mistake is one way to get a solution wrong. The empty Mistake gives a correct solution.
type Mistake string

// Mistakes lists the mistakes for each kind of puzzle.
var Mistakes = map[string][]Mistake{
	"game": {
		StaysInside, seenWhateverDirection, fewestSteps, noRingBelowOrRight, threeSegmentsAtMost, staleRing, targetStaysEmpty,
		pairsNumberedOn, singular, swappedSides, trimmedRows, smallArray, smallInfinity,
	},
	"maze": {
		seenWholeCell, lengthInCells, lastForLongest, staleLongest, staleSeen, openBelowOrRight, zeroCycles,
		singular, swappedSides, smallArray, shallowStack,
	},
}

// These mistakes apply to both puzzles.
const (
	singular     Mistake = "singular"      // writes proper English for a count of 1
	swappedSides Mistake = "swapped-sides" // takes columns for rows
	smallArray   Mistake = "small-array"   // has no room for a side of 75
)

// Solve reads a file in the contest's exact format. Like a contestant's program, it may panic.
func Solve(kind string, mistake Mistake, in io.Reader, out io.Writer) {
	r, w := bufio.NewReader(in), bufio.NewWriter(out)
	defer w.Flush()
	solveCase := (&game{mistake: mistake}).solve
	if kind == "maze" {
		solveCase = (&maze{mistake: mistake}).solve
	}
	for number := 1; ; number++ {
		var width, height int
		if _, err := fmt.Fscan(r, &width, &height); err != nil || width == 0 {
			return
		}
		if mistake == smallArray && max(width, height) >= 75 {
			panic("index out of range")
		}
		_, _ = r.ReadByte() // skip the line end, assuming that it is one byte
		rows := make([]string, height)
		for y := range rows {
			rows[y], _ = r.ReadString('\n')
		}
		solveCase(r, w, number, width, rows)
		fmt.Fprintln(w)
	}
}
