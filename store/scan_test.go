package store_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/store"
)

func input(path string) store.Input {
	return store.Input{Path: path, Key: path, Data: []byte(oneCycle), Size: int64(len(oneCycle))}
}

// Its files would take ids from the next pack's block.
func TestChunkBeyondAPackIsRefused(t *testing.T) {
	f := newFixture(t)
	scan, err := f.db.BeginScan(t.Context(), store.ScanOptions{Name: "b", Exact: true})
	must(t, err)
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

// A dry run is one long transaction, to which the others seem to stand still.
func TestDryRunEndsNoConnection(t *testing.T) {
	f := newFixture(t)
	token := uuid.NewString()
	connect(t, f.url, `insert into _puzzleq.claim (pack_id, token, worker, deadline) values (gen_random_uuid(), '`+token+`', 'w', 'infinity')`)
	recorder := connect(t, f.url, `begin; set local application_name = 'puzzleq `+token+`'; delete from _puzzleq.claim`)
	f.await(`select count(*) from pg_stat_activity where application_name = 'puzzleq `+token+`' and xact_start < now() - interval '2s'`, "1")

	scan, err := f.db.BeginScan(t.Context(), store.ScanOptions{Name: "b", Exact: true, DryRun: true})
	must(t, err)
	defer scan.Close()
	_, err = scan.Seal(t.Context(), func([]store.Ticket) {})
	must(t, err)
	_, err = recorder.Exec(t.Context(), `commit and chain`)
	must(t, err)
	_, err = scan.Seal(t.Context(), func([]store.Ticket) {})
	must(t, err)
	_, err = recorder.Exec(t.Context(), `select pg_sleep(0.1)`)
	must(t, err)
}
