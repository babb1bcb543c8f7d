package puzzleq_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/puzzleq/puzzleq"
	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/store"
)

// This program solves a maze and a board, and reads their answers back. It needs no set-up but an installed Postgres and Redis.
func Example() {
	ctx := context.Background()
	client, err := puzzleq.Open(ctx, puzzleq.Servers{})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	files := fstest.MapFS{ // for files on disk, set Paths in place of FS
		"ring.in":  {Data: []byte("2 2\n/\\\n\\/\n0 0\n")},
		"ring.ans": {Data: []byte("Maze #1:\n1 Cycles; the longest has length 4.\n")},
		"row.in":   {Data: []byte("3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n")},
	}
	summary, err := client.Run(ctx, puzzleq.Options{Enqueue: enqueue.Options{FS: files, Name: "demo"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("ok:", summary.OK, "solved:", summary.Batch.Solved, "matched:", summary.Batch.Matched)

	for file, err := range client.Store.Files(ctx, store.Filter{Batch: "demo", Results: true}) {
		if err != nil {
			log.Fatal(err)
		}
		for maze := range file.Result.Mazes() {
			fmt.Println(file.Path, "cycles:", maze.Cycles, "longest:", maze.Longest)
		}
		for pair := range file.Result.Pairs() {
			fmt.Println(file.Path, "pair:", pair.Pair, "segments:", pair.Segments)
		}
	}
	// Output:
	// ok: true solved: 2 matched: 1
	// ring.in cycles: 1 longest: 4
	// row.in pair: {1 1 3 1} segments: 3
}
