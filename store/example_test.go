package store_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/puzzleq/puzzleq/store"
)

// This program lists the files that need a person, then asks a question in SQL.
// Run it with PUZZLEQ_DATABASE_URL set to what "puzzleq local url" prints.
func Example() {
	ctx := context.Background()
	db, err := store.Open(ctx, os.Getenv("PUZZLEQ_DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	for file, err := range db.Files(ctx, store.Filter{Problems: true}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(file.Batch, file.Path, file.State, file.Difference)
	}

	err = db.Query(ctx, "select max(longest) from mazes", store.Receiver{
		Header: func([]string) error { return nil },
		Row: func(cells []store.Cell) error {
			_, err := fmt.Println("longest cycle:", cells[0].Text)
			return err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}
