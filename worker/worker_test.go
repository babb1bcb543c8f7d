package worker

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/store"
)

// These tests run workers in the test's process, under the race detector. Package faults breaks real ones.
func TestMain(m *testing.M) { os.Exit(testenv.MainWithExamples(m)) }

type fixture struct {
	*testing.T
	ctx                   context.Context
	db                    *store.Store
	databaseURL, redisURL string
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	f := fixture{T: t, ctx: ctx, databaseURL: testenv.DatabaseURL(t), redisURL: testenv.RedisURL(t)}
	var err error
	f.db, err = store.Open(ctx, f.databaseURL)
	test.Check(f, err)
	t.Cleanup(f.db.Close)
	return f
}

func (f fixture) enqueue(name string, source io.Reader, policy store.Policy) error {
	_, err := enqueue.Run(f.ctx, f.db, enqueue.Options{Paths: []string{"-"}, Stdin: source, Name: name, Policy: policy, RedisURL: f.redisURL})
	return err
}

func (f fixture) smallFiles(n int) io.Reader {
	var archive bytes.Buffer
	test.Check(f, workload.Tar(&archive, n, 1))
	return &archive
}

func (f fixture) drain(options Options) error {
	options.RedisURL, options.Drain = f.redisURL, true
	if err := Run(f.ctx, f.db, options); err != nil {
		return err
	}
	return f.ctx.Err()
}

func (f fixture) waiting() []pack.Task {
	return test.Must((&worker{db: (*postgres.DB)(f.db)}).waiting(f.ctx, ""))
}

// expect checks the one text column of a query.
func (f fixture) expect(query string, want ...string) {
	f.Helper()
	conn, err := pgx.Connect(f.ctx, f.databaseURL)
	test.Check(f, err)
	defer conn.Close(f.ctx)
	rows, _ := conn.Query(f.ctx, query, pgx.QueryExecModeExec)
	got, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if test.Check(f, err); !slices.Equal(got, want) {
		f.Errorf("%s gives %q, want %q", query, got, want)
	}
}

func TestHigherPriorityFirstAndSmallBatchesPassHugeOnes(t *testing.T) {
	f := newFixture(t)
	test.Check(f, f.enqueue("low", f.smallFiles(1), store.Policy{Priority: store.Low}))
	test.Check(f, f.enqueue("huge", f.smallFiles(4*pack.MaxFiles), store.Policy{}))
	test.Check(f, f.enqueue("small", f.smallFiles(1), store.Policy{}))
	test.Check(f, f.enqueue("high", f.smallFiles(1), store.Policy{Priority: store.High}))
	test.Check(f, f.drain(Options{Concurrency: 1}))
	f.expect(`SELECT name FROM batches WHERE solved = files ORDER BY active_at`, "high", "small", "huge", "low")
}

func TestEveryWayToGiveAPriorityMovesWaitingFiles(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"lowered", "unmoved", "enqueued", "resumed", "retried"} {
		test.Check(f, f.enqueue(name, f.smallFiles(1), store.Policy{}))
	}
	high := store.Policy{Priority: store.High}
	test.Check(f, f.enqueue("lowered", f.smallFiles(1), store.Policy{Priority: store.Low}))
	test.Check(f, f.enqueue("lowered", f.smallFiles(2), store.Policy{}))
	test.Must(enqueue.Retry(f.ctx, f.db, "retried", enqueue.RetryOptions{Policy: high, RedisURL: f.redisURL}))
	test.Check(f, enqueue.Resume(f.ctx, f.db, "resumed", enqueue.ResumeOptions{Priority: store.High, RedisURL: f.redisURL}))
	test.Check(f, f.enqueue("enqueued", f.smallFiles(1), high))
	test.Check(f, f.drain(Options{Concurrency: 1}))
	f.expect(`SELECT batch FROM files ORDER BY finished_at`, "retried", "resumed", "enqueued", "unmoved", "lowered", "lowered")
}

func TestEachTaskDeliveredAgainChangesNothing(t *testing.T) {
	f := newFixture(t)
	test.Check(f, f.enqueue("twice", f.smallFiles(2400), store.Policy{}))
	tasks := f.waiting()
	q, err := queue.Open(f.ctx, f.redisURL, f.db.Installation())
	test.Check(f, err)
	defer q.Close()

	// Put a copy of each task in another queue, to race the original. In the second round the packs are already closed.
	for range 2 {
		for _, task := range tasks {
			task.Priority = string(store.High)
			test.Check(f, q.Enqueue(f.ctx, task))
		}
		var workers errgroup.Group
		for range 2 {
			workers.Go(func() error { return f.drain(Options{Concurrency: 2}) })
		}
		test.Check(f, workers.Wait())
		f.expect(`SELECT concat_ws(' ', solved, (SELECT count(*) FROM attempts WHERE counted), (SELECT count(*) FROM mazes),
			(SELECT count(*) FROM pairs)) FROM batches`, "2400 2400 1800 3000")
		for _, condition := range test.Must(q.Survey(t.Context(), tasks)) {
			if condition != queue.Missing {
				t.Error("a task is left in Redis")
			}
		}
	}
}

func TestPacksBeyondTheBudgetTakeTurns(t *testing.T) {
	const timeout = 300 * time.Millisecond
	f := newFixture(t)
	names := []string{"a", "b", "c", "d"}
	for _, name := range names {
		test.Check(f, f.enqueue(name, bytes.NewReader(workload.Slow()), store.Policy{Timeout: timeout, MaxAttempts: 1}))
	}
	began := time.Now()
	test.Check(f, f.drain(Options{Concurrency: len(names), Memory: 1}))
	if took := time.Since(began); took < timeout*time.Duration(len(names)) {
		t.Errorf("%d timeouts took only %v, so they overlapped", len(names), took)
	}
	f.expect(`SELECT batch FROM files WHERE cause = 'timeout' ORDER BY batch`, names...)
}

func TestDrainWaitsForALiveProducer(t *testing.T) {
	f := newFixture(t)
	source, feed := io.Pipe()
	defer feed.Close()
	produced, drained := make(chan error, 1), make(chan error, 1)
	go func() { produced <- f.enqueue("late", source, store.Policy{}) }()
	test.Await(t, "the producer", func() bool { return test.Must(f.db.Backlog(f.ctx)).Producers == 1 })
	go func() { drained <- f.drain(Options{}) }()
	test.Await(t, "the worker to outlast several looks at the backlog", func() bool {
		select {
		case err := <-drained:
			t.Fatalf("the worker left a live producer behind: %v", err)
		default:
		}
		workers := test.Must(f.db.Workers(f.ctx))
		return len(workers) == 1 && time.Since(workers[0].StartedAt) > 5*drainPoll
	})
	test.Check(f, cmp.Or(workload.Tar(feed, 1, 1), feed.Close(), <-produced))
	test.Check(f, <-drained)
	f.expect(`SELECT state FROM files`, "solved")
}
