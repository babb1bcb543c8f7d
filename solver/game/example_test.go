package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzleq/puzzleq/solver/game"
)

func ExampleSolve() {
	board := []string{
		"XXXX",
		"XXXX",
		"XXXX",
	}
	segments, err := game.Solve(context.Background(), board, []game.Pair{
		{X1: 1, Y1: 1, X2: 4, Y2: 1}, // up, along the outside, and down
		{X1: 1, Y1: 1, X2: 2, Y2: 2}, // walled in
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(segments[0], segments[1] == game.Impossible)
	// Output: 3 true
}
