package maze_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzleq/puzzleq/solver/maze"
)

func ExampleSolve() {
	answer, err := maze.Solve(context.Background(), []string{
		`//\\`,
		`//\\`,
		`\\//`,
		`\\//`,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", answer)
	// Output: {Cycles:2 Longest:12}
}
