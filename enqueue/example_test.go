package enqueue_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/puzzleq/puzzleq"
	"github.com/puzzleq/puzzleq/enqueue"
)

// This program stores a file and queues it. Any worker then solves it; client.Store.Wait would wait for that.
func Example() {
	ctx := context.Background()
	client, err := puzzleq.Open(ctx, puzzleq.Servers{})
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	files := fstest.MapFS{"ring.in": {Data: []byte("2 2\n/\\\n\\/\n0 0\n")}}
	summary, err := enqueue.Run(ctx, client.Store, enqueue.Options{FS: files, Name: "queued", RedisURL: client.RedisURL})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %d new, %d changed\n", summary.Batch, summary.New, summary.Changed)
	// Output: queued: 1 new, 0 changed
}
