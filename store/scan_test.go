package store_test

import (
	"fmt"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func input(path string) store.Input {
	return store.Input{Path: path, Key: path, Data: []byte(oneCycle), Size: int64(len(oneCycle))}
}

// Its files would take ids from the next pack's block.
func TestChunkBeyondAPackIsRefused(t *testing.T) {
	f := newFixture(t)
	scan, err := f.db.BeginScan(t.Context(), store.ScanOptions{Name: "b", Exact: true})
	test.Check(t, err)
	defer scan.Close()
	var chunk store.Chunk
	for i := range 5000 {
		chunk.Inputs = append(chunk.Inputs, input(fmt.Sprint(i, ".in")))
	}
	if _, err := scan.Add(t.Context(), chunk); err == nil {
		t.Error("Add took the chunk")
	}
	f.expect(`select count(*) from files`, "0")
}
