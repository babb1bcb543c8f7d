package enqueue_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"testing/fstest"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// From bytes in memory to stored answers.
func Example() {
	ctx, redisURL := context.Background(), os.Getenv("PUZZLEQ_REDIS_URL")
	db, err := store.Open(ctx, os.Getenv("PUZZLEQ_DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	files := fstest.MapFS{"ring.in": {Data: []byte("2 2\n/\\\n\\/\n0 0\n")}}
	if _, err := enqueue.Run(ctx, db, enqueue.Options{FS: files, Name: "demo", RedisURL: redisURL}); err != nil {
		log.Fatal(err)
	}
	// With workers that run elsewhere, call db.Wait(ctx, "demo") instead.
	if err := worker.Run(ctx, db, worker.Options{RedisURL: redisURL, Drain: true}); err != nil {
		log.Fatal(err)
	}
	for file, err := range db.Files(ctx, store.Filter{Batch: "demo", Results: true}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(file.Path, file.State, slices.Collect(file.Result.Rows())) // case, width, height, cycles, longest
	}
	// Output: ring.in solved [[1 2 2 1 4]]
}

func ExampleRun() {
	ctx := context.Background()
	db, err := store.Open(ctx, os.Getenv("PUZZLEQ_DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	summary, err := enqueue.Run(ctx, db, enqueue.Options{
		Paths:    []string{"contest.zip"},
		Include:  []string{"*.in"},
		Policy:   store.Policy{Priority: store.High},
		RedisURL: os.Getenv("PUZZLEQ_REDIS_URL"),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %d new, %d changed\n", summary.Batch, summary.New, summary.Changed)
}

// A program can be its own worker: enqueue, drain the queue, and read what went wrong.
func Example_withWorker() {
	ctx, redisURL := context.Background(), os.Getenv("PUZZLEQ_REDIS_URL")
	db, err := store.Open(ctx, os.Getenv("PUZZLEQ_DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	summary, err := enqueue.Run(ctx, db, enqueue.Options{Paths: []string{"tests"}, RedisURL: redisURL})
	if err != nil {
		log.Fatal(err)
	}
	if err := worker.Run(ctx, db, worker.Options{RedisURL: redisURL, Drain: true}); err != nil {
		log.Fatal(err)
	}
	for file, err := range db.Files(ctx, store.Filter{Batch: summary.Batch, Problems: true}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(file.Path, file.State, file.Error, file.Difference)
	}
}
