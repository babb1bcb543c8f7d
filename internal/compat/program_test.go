package compat_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// This is a program written against the first release. It is its own producer
// and worker, and pairs by keys that no layout of ours would give.
func TestProgramOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), newInstallation(t).store()
	input := func(path, key, text string) store.Input {
		return store.Input{Path: path, Key: key, Data: []byte(text), Size: int64(len(text)), Profile: solver.Inspect([]byte(text), "")}
	}
	answer := func(path, key string, rank int) store.Answer {
		return store.Answer{Path: path, Data: []byte(ringAnswer), Targets: []store.Target{{Key: key, Rank: rank}}}
	}
	scan, err := db.BeginScan(ctx, store.ScanOptions{Name: "own", Exact: true, Policy: store.Policy{Priority: store.High}})
	test.Check(t, err)
	defer scan.Close()
	var tickets []store.Ticket
	for _, chunk := range []store.Chunk{
		{Inputs: []store.Input{input("first", "1", ring)}, Undecided: []store.Input{input("second", "2", noRing), input("notes", "3", "")}},
		{Answers: []store.Answer{answer("a", "1", 9), answer("b", "1", 8), answer("c", "2", 0)}, Skips: []store.Skip{{Path: "d", Reason: "mine"}}},
	} {
		added, err := scan.Add(ctx, chunk)
		test.Check(t, err)
		tickets = append(tickets, added...)
	}
	tally, err := scan.Seal(ctx, func(added []store.Ticket) { tickets = append(tickets, added...) })
	test.Check(t, err)

	shift, err := db.BeginShift(ctx, "own", 1)
	test.Check(t, err)
	defer shift.End(ctx)
	for _, ticket := range tickets {
		claim, err := shift.Claim(ctx, ticket.Pack, ticket.Dispatch, func() {})
		test.Check(t, err)
		jobs, err := claim.Jobs(ctx)
		test.Check(t, errors.Join(err, shift.Renew(ctx)))
		result, err := solver.Solve(ctx, jobs[0].Data, solver.Options{Kind: jobs[0].Kind})
		test.Check(t, err)
		outcomes, _, err := claim.Record(ctx, []store.Try{{Result: result}})
		if test.Check(t, err); outcomes[store.Solved] != 1 || claim.Timeout != store.DefaultTimeout {
			t.Errorf("recorded %v under a timeout of %v", outcomes, claim.Timeout)
		}
		claim.Close()
	}

	got := []string{fmt.Sprintf("New:%d Changed:%d Unchanged:%d Answers:%d Skipped:%+v Unreadable:%d Resumed:%d Left:%d",
		tally.New, tally.Changed, tally.Unchanged, tally.Answers, tally.Skipped, tally.Unreadable, tally.Resumed, tally.Left)}
	for file, err := range db.Files(ctx, store.Filter{Batch: scan.Batch()}) {
		test.Check(t, err)
		got = append(got, fmt.Sprint(file.Path, " ", file.Verdict, " ", file.ExpectedPath))
	}
	want := []string{
		"New:2 Changed:0 Unchanged:0 Answers:2 Skipped:[{Reason:its input has a better-named answer Files:1 FirstPath:a} " +
			"{Reason:mine Files:1 FirstPath:d} {Reason:not a puzzle file Files:1 FirstPath:notes}] Unreadable:0 Resumed:0 Left:0",
		"first match b", "second mismatch c",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
