// This program is a contestant's solution. Its arguments are the kind of puzzle and, optionally, a mistake.
package main

import (
	"flag"
	"os"

	"github.com/puzzleq/puzzleq/internal/contestant"
)

func main() {
	flag.Parse()
	contestant.Solve(flag.Arg(0), contestant.Mistake(flag.Arg(1)), os.Stdin, os.Stdout)
}
