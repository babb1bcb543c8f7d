package puzzleq_test

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzleq/puzzleq"
	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

func TestMain(m *testing.M) { os.Exit(testenv.MainWithExamples(m)) }

const (
	ring        = "2 2\n/\\\n\\/\n0 0\n"
	rightAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	wrongAnswer = "Maze #1:\nThere are no cycles.\n\n"
)

func open(t *testing.T) *puzzleq.Client {
	t.Parallel()
	client := test.Must(puzzleq.Open(t.Context(), puzzleq.Servers{DatabaseURL: testenv.DatabaseURL(t), RedisURL: testenv.RedisURL(t)}))
	t.Cleanup(client.Close)
	return client
}

// source takes names and contents in turn.
func source(batch string, files ...string) enqueue.Options {
	fs := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fs[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return enqueue.Options{FS: fs, Name: batch}
}

func TestOKIsTheExitStatusOfRun(t *testing.T) {
	client := open(t)
	for name, c := range map[string]struct {
		files        []string
		ok, okStrict bool
	}{
		"right":             {[]string{"a.in", ring, "a.ans", rightAnswer}, true, true},
		"wrong":             {[]string{"a.in", ring, "a.ans", wrongAnswer}, false, false},
		"invalid":           {[]string{"a.in", "2 2\n/"}, false, false},
		"no puzzle":         {[]string{"README.md", "hello"}, false, false},
		"unused answer":     {[]string{"a.in", ring, "b.ans", rightAnswer}, false, false},
		"unreadable":        {[]string{"a.in", ring, "b.zip", "PK\x03\x04cut"}, false, false},
		"deviation":         {[]string{"a.in", strings.ReplaceAll(ring, "\n", "\r\n")}, true, false},
		"an answer is lost": {[]string{"a.in", ring, "a.ans", rightAnswer, "b.in", ring}, true, false},
	} {
		for strict, want := range map[bool]bool{false: c.ok, true: c.okStrict} {
			summary, err := client.Run(t.Context(), puzzleq.Options{Enqueue: source(name, c.files...), Strict: strict})
			if err != nil || summary.OK != want || summary.Batch.Name != name || summary.Batch.Busy() {
				t.Errorf("%s, strict %t: got %+v, %v; want OK %t", name, strict, summary, err, want)
			}
		}
	}
}

func TestOnlyChangesLeavesOldProblemsOut(t *testing.T) {
	client := open(t)
	old := []string{"a.in", ring, "a.ans", wrongAnswer}
	test.Must(client.Run(t.Context(), puzzleq.Options{Enqueue: source("b", old...)}))
	options := puzzleq.Options{Enqueue: source("b", append(old, "new.in", ring)...), OnlyChanges: true}
	if s := test.Must(client.Run(t.Context(), options)); !s.OK || s.Run != 2 || s.Batch.Solved != 1 || s.Sources.New != 1 || s.Sources.Unchanged != 1 {
		t.Errorf("with only the changes: %+v", s)
	}
	options.OnlyChanges = false
	if s := test.Must(client.Run(t.Context(), options)); s.OK || s.Batch.Solved != 2 || s.Batch.Mismatched != 1 {
		t.Errorf("with the whole batch: %+v", s)
	}
}

func TestRunLeavesOtherBatchesAloneAndADryRunStoresNothing(t *testing.T) {
	client := open(t)
	other, dry := source("other", "a.in", ring), source("dry", "a.in", ring)
	other.RedisURL, dry.DryRun = client.RedisURL, true
	test.Must(enqueue.Run(t.Context(), client.Store, other))
	test.Must(client.Run(t.Context(), puzzleq.Options{Enqueue: source("own", "a.in", ring)}))
	if s := test.Must(client.Run(t.Context(), puzzleq.Options{Enqueue: dry})); s.Run != 0 || s.Sources.New != 1 || s.Batch.Name != "dry" {
		t.Errorf("the dry run gives %+v", s)
	}
	if batches := test.Must(client.Store.Batches(t.Context())); len(batches) != 2 || batches[0].Queued != 1 || batches[1].Solved != 1 {
		t.Errorf("the batches are %+v", batches)
	}
}

func TestRunFailsOnBadOptions(t *testing.T) {
	client := open(t)
	dry := source("b", "a.in", ring)
	dry.DryRun = true
	for _, options := range []puzzleq.Options{
		{}, {Enqueue: enqueue.Options{Paths: []string{"absent"}}}, {Enqueue: source("b", "a.in", ring), Concurrency: -1}, {Enqueue: dry, Strict: true},
	} {
		if summary, err := client.Run(t.Context(), options); err == nil || summary.OK {
			t.Errorf("%+v: got %+v, %v", options, summary, err)
		}
	}
	if batches := test.Must(client.Store.Batches(t.Context())); len(batches) > 0 {
		t.Errorf("bad options have left the batches %+v", batches)
	}
}

func TestRunSaysThatItsBatchIsPausedAndGoesOnLater(t *testing.T) {
	client := open(t)
	options := puzzleq.Options{Enqueue: source("b", "a.in", ring)}
	test.Must(enqueue.Run(t.Context(), client.Store, options.Enqueue))
	test.Check(t, enqueue.Pause(t.Context(), client.Store, "b", store.Caller{}))

	var log test.Transcript
	options.Enqueue.Logger = slog.New(slog.NewTextHandler(&log, nil))
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		summary, err := client.Run(ctx, options)
		if summary.OK {
			t.Error("an interrupted run is OK")
		}
		ended <- err
	}()
	test.Await(t, "a warning", func() bool { return strings.Contains(log.String(), "paused batch") })
	if cancel(); !errors.Is(<-ended, context.Canceled) {
		t.Error("the run has not ended with its context")
	}
	test.Check(t, enqueue.Resume(t.Context(), client.Store, "b", enqueue.ResumeOptions{}))
	if s := test.Must(client.Run(t.Context(), options)); !s.OK || s.Batch.Solved != 1 {
		t.Errorf("after the resume: %+v", s)
	}
}

func TestPrivateServersNeedNoSetUpAndSpareTheEnvironment(t *testing.T) {
	home := testenv.Home(t)
	for name, value := range map[string]string{"PUZZLEQ_HOME": home, "PUZZLEQ_DATABASE_URL": "", "PUZZLEQ_REDIS_URL": "", "PGSERVICE": "elsewhere"} {
		t.Setenv(name, value)
	}
	client := test.Must(puzzleq.Open(t.Context(), puzzleq.Servers{}))
	if s := test.Must(client.Run(t.Context(), puzzleq.Options{Enqueue: source("b", "a.in", ring)})); !s.OK {
		t.Errorf("the summary is %+v", s)
	}
	client.Close()
	if os.Getenv("PGSERVICE") != "elsewhere" {
		t.Error("the program has lost the settings for its own database")
	}
	test.Check(t, puzzleq.StopPrivateServers(t.Context()))
	for _, server := range []*local.Server{local.Postgres(home), local.Redis(home)} {
		if status := test.Must(server.Status()); status.Running {
			t.Errorf("%s is still running", status.Name)
		}
	}
}
