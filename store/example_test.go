package store_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/puzzleq/puzzleq"
	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/store"
)

// This program runs a test whose expected answer is wrong. It lists that problem, and then asks a question in SQL.
func Example() {
	ctx := context.Background()
	client, err := puzzleq.Open(ctx, puzzleq.Servers{})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()
	files := fstest.MapFS{
		"ring.in":  {Data: []byte("2 2\n/\\\n\\/\n0 0\n")},
		"ring.ans": {Data: []byte("Maze #1:\nThere are no cycles.\n")},
	}
	if _, err := client.Run(ctx, puzzleq.Options{Enqueue: enqueue.Options{FS: files, Name: "wrong"}}); err != nil {
		log.Fatal(err)
	}

	db := client.Store // or store.Open(ctx, url)
	for file, err := range db.Files(ctx, store.Filter{Batch: "wrong", Problems: true}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s\n", file.Path, file.Difference)
	}
	err = db.Query(ctx, "select max(longest) from mazes where batch = 'wrong'", store.Receiver{
		Header: func([]string) error { return nil },
		Row: func(cells []store.Cell) error {
			_, err := fmt.Println("longest cycle:", cells[0].Text)
			return err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// ring.in: maze 1: expected no cycles, got 1 cycle, longest 4
	// longest cycle: 4
}
