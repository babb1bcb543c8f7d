package worker_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/puzzleq/puzzleq"
	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/worker"
)

// This program queues a file, and then works until the queue is empty. Without Drain, a worker goes on until ctx ends.
func Example() {
	ctx := context.Background()
	client, err := puzzleq.Open(ctx, puzzleq.Servers{})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	files := fstest.MapFS{"ring.in": {Data: []byte("2 2\n/\\\n\\/\n0 0\n")}}
	if _, err := enqueue.Run(ctx, client.Store, enqueue.Options{FS: files, Name: "drained", RedisURL: client.RedisURL}); err != nil {
		log.Fatal(err)
	}
	if err := worker.Run(ctx, client.Store, worker.Options{RedisURL: client.RedisURL, Drain: true}); err != nil {
		log.Fatal(err)
	}
	batch, err := client.Store.Wait(ctx, "drained")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(batch.State, batch.Solved)
	// Output: finished 1
}
