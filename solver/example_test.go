package solver_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/puzzleq/puzzleq/solver"
)

func ExampleSolve() {
	file := []byte(`2 2
/\
\/
0 0
`)
	result, err := solver.Solve(context.Background(), file, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := result.WriteJudge(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Maze #1:
	// 1 Cycles; the longest has length 4.
}

func ExampleSolve_invalid() {
	file := []byte("3 2\n///\n/")
	_, err := solver.Solve(context.Background(), file, solver.Options{})
	if invalid, ok := errors.AsType[*solver.Error](err); ok {
		fmt.Println(invalid)
		fmt.Println(solver.Line(file, invalid.Line))
	}
	// Output:
	// 3:2: row 2 has 1 of 3 characters; is the file cut short?
	// /
}

func ExampleResult_Mazes() {
	file := []byte("2 2\n/\\\n\\/\n0 0\n")
	result, err := solver.Solve(context.Background(), file, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for maze := range result.Mazes() {
		fmt.Println("maze", maze.CaseNo, "has", maze.Cycles, "cycle of length", maze.Longest)
	}
	// Output: maze 1 has 1 cycle of length 4
}

func ExampleResult_Pairs() {
	file := []byte("3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n")
	result, err := solver.Solve(context.Background(), file, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for pair := range result.Pairs() {
		fmt.Printf("(%d, %d) to (%d, %d): %d segments\n", pair.X1, pair.Y1, pair.X2, pair.Y2, pair.Segments)
	}
	// Output: (1, 1) to (3, 1): 3 segments
}

func ExampleResult_Rows() {
	file := []byte("3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n")
	result, err := solver.Solve(context.Background(), file, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for row := range result.Rows() {
		for i, column := range result.Kind.Columns() {
			if column.Key || column.Answer {
				fmt.Println(column.Name, row[i])
			}
		}
	}
	// Output:
	// case_no 1
	// pair_no 1
	// segments 3
}

func ExampleResult_Check() {
	file := []byte("3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n")
	result, err := solver.Solve(context.Background(), file, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if difference, match := result.Check([]byte("Board #1:\nPair 1: impossible.\n")); !match {
		fmt.Println(difference)
	}
	// Output: board 1, pair 1: expected impossible, got 3 segments
}

func ExampleExplain() {
	file := []byte("3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n")
	picture, err := solver.Explain(context.Background(), file, "", 1, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Title)
	fmt.Println(picture.Caption)
	fmt.Println(picture.Lines[0].Points)
	// Output:
	// Board 1, pair 1
	// (1, 1) to (3, 1): 3 segments
	// [{1 1} {1 -1} {5 -1} {5 1}]
}
