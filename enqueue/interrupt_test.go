package enqueue_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func TestInterruptedRunResumes(t *testing.T) {
	s := newSite(t)
	files := []file{{"1.in", ring}, {"02", garbage}, {"3.ans", ringAnswer}, {"1.ans", ringAnswer}, {"02.a", ""}, {"3.in", open}}
	ctx, interrupt := context.WithCancel(t.Context())
	w, finish := s.stream(ctx)
	addToTar(w, files[:3]...)
	interrupt()
	if _, err := finish(); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted run returned %v", err)
	}
	s.await(func(b store.Batch) bool { return b.State == store.Interrupted })

	s.same("summary", "3 new, 3 answers, 1 others", brief(s.runTar(files...)))
	s.expectFiles("1.in v1 match 1.ans", "02 v1 invalid 02.a", "3.in v1 mismatch 3.ans")
	s.expect(`SELECT state FROM batches WHERE name = $1`, "finished")
}

func TestCancelledFilesResume(t *testing.T) {
	s := newIdleSite(t)
	dir := folderOf(t, file{"1.in", ring}, file{"2.in", ring}, file{"3.in", ring}, file{"4.in", ring})
	s.enqueue(s.options(string(dir)))
	s.same("cancelled", int64(4), s.cancel())
	s.work()
	dir.write(file{"2.in", open}, file{"3.ans", ringAnswer})
	s.run(dir, "2 changed, 2 unchanged, 1 answers, 2 resumed")
	s.expectFiles("1.in v1 unchecked", "2.in v2 unchecked", "3.in v2 match 3.ans", "4.in v1 unchecked")
}

func TestChangeWhileQueued(t *testing.T) {
	s := newIdleSite(t)
	dir := folderOf(t, file{"1.in", garbage}, file{"2.in", ring}, file{"2.ans", openAnswer})
	s.enqueue(s.options(string(dir)))
	dir.write(file{"1.in", ring}, file{"2.ans", ringAnswer})
	s.same("summary", "2 changed, 1 answers", brief(s.enqueue(s.options(string(dir)))))
	s.work()
	s.settle()
	s.expect(`SELECT concat_ws(' ', path, version, coalesce(verdict, state)) FROM history WHERE batch = $1`,
		"1.in 1 invalid", "1.in 2 unchecked", "2.in 1 mismatch", "2.in 2 match")
}

func TestCancelStopsAProducerThatIsStillReading(t *testing.T) {
	s := newIdleSite(t)
	silent, writer := io.Pipe()
	defer writer.Close()
	options := s.options("-")
	options.Stdin, options.Started = silent, func(string) { s.cancel() }
	if _, err := enqueue.Run(t.Context(), s.db, options); !errors.Is(err, store.ErrLost) {
		t.Fatalf("a cancelled run returned %v", err)
	}
	s.expect(`SELECT state FROM batches WHERE name = $1`, "interrupted")
}

func TestLargeFileThatChangesDuringTheRunIsNotStored(t *testing.T) {
	s := newSite(t)
	large := strings.Repeat("1 1\n/\n", 20_000)
	dir := folderOf(t, file{"1.in", large + "0 0\n"})
	options := s.options(string(dir))
	options.Reading = func(int) { dir.write(file{"1.in", large + ring}) }
	if _, err := enqueue.Run(t.Context(), s.db, options); err == nil || !strings.Contains(err.Error(), "1.in changed while it was being read") {
		t.Fatalf("the run returned %v", err)
	}
	s.run(dir, "1 new")
	s.expect(`SELECT cases::text FROM history WHERE batch = $1`, "20001")
}

func TestSecondProducerWaits(t *testing.T) {
	s := newSite(t)
	w, finish := s.stream(t.Context())
	options := s.options(string(folderOf(t, file{"1.in", ring}, file{"2.in", ring})))
	log, logWriter := io.Pipe()
	options.Logger = slog.New(slog.NewTextHandler(logWriter, nil))
	var second enqueue.Summary
	var running sync.WaitGroup
	running.Go(func() { second = test.Must(enqueue.Run(t.Context(), s.db, options)) })
	test.Must(log.Read(make([]byte, 1024))) // it says that it waits
	test.MustDo(log.Close())

	addToTar(w, file{"1.in", ring})
	s.same("first summary", "1 new", brief(test.Must(finish())))
	running.Wait()
	s.same("second summary", "1 new, 1 unchanged", brief(second))
	s.settle()
	s.expectFiles("1.in v1 unchecked", "2.in v1 unchecked")
}
