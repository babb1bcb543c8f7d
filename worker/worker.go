// Package worker solves the puzzle files that are waiting in a puzzleq job queue. Call [Run] to do in your own program
// what the command "puzzleq worker" does.
//
// puzzleq solves puzzle files in bulk and checks the results against expected answers. A producer (package enqueue)
// stores the files in Postgres, in groups called packs, and puts a task for each pack in Redis. A worker receives a
// task, claims the pack so that no other worker takes it, solves its files, and records the results in Postgres, where
// package store reads them.
//
// Any number of workers can run at once, on any hosts that reach both servers. Each one also takes back the packs of
// workers that have died, and replaces tasks that Redis has lost. So all work gets finished as long as one worker that
// takes every batch is alive.
package worker

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/store"
)

// DefaultMemory is the default of [Options.Memory].
const DefaultMemory = 1 << 30

const (
	defaultPoll = 100 * time.Millisecond
	// finishGrace is how long a stopping worker goes on solving before it returns the remaining files to the queue.
	finishGrace = time.Second
	// recordGrace is how long a stopping worker tries to record its results. After that it lets its claims lapse.
	recordGrace = 10 * time.Second
)

// Options configures a worker. Only RedisURL is required.
type Options struct {
	RedisURL string
	// Concurrency is how many packs are worked on at once. The default is one more
	// than there are cores, which keeps them busy while a pack waits for its commit.
	Concurrency int
	// Memory is the budget, in bytes, for all packs that are being worked on. A pack that needs more runs by itself.
	// The default is [DefaultMemory].
	Memory int64
	// Drain makes Run return once no batch has unfinished work or a live producer. Paused batches do not count.
	Drain bool
	// Batch, if set, restricts the worker to the batch of that name. It then gets its tasks from a queue of its own in
	// Redis. Batch cannot be combined with Drain.
	Batch string
	// Started, if set, is called once the worker is registered, so that producers can see it.
	Started func()
	// Poll is how long to wait before checking an empty queue again. The default is 100 ms.
	Poll time.Duration
	// Metrics, if set, is where the worker serves /metrics, /healthz and /readyz over HTTP. Run closes it.
	Metrics net.Listener
	Logger  *slog.Logger
}

func (o Options) withDefaults() (Options, error) {
	if o.Concurrency < 0 || o.Memory < 0 || o.Poll < 0 {
		return o, errors.New("a worker's concurrency, memory and poll cannot be negative")
	}
	if o.Drain && o.Batch != "" {
		return o, errors.New("a worker cannot have both Batch and Drain set")
	}
	o.Concurrency = cmp.Or(o.Concurrency, runtime.GOMAXPROCS(0)+1)
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	o.Poll = cmp.Or(o.Poll, defaultPoll)
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	return o, nil
}

type worker struct {
	options   Options
	log       *slog.Logger
	store     *store.Store
	db        *postgres.DB
	heartbeat *heartbeat
	queue     *queue.Queue
	dispatch  func([]pack.Task)
	budget    *semaphore.Weighted
	metrics   *metrics
	problems  *problemLog

	postgres, redis, pause health
}

// Run works until ctx ends, or with [Options.Drain] until no work is left. It then finishes the files that it has
// claimed or returns them to the queue, which costs no file an attempt, and returns nil.
//
// Run fails only if it cannot start. If Postgres or Redis goes down later, it waits for the server to come back.
func Run(ctx context.Context, db *store.Store, options Options) error {
	if options.Metrics != nil {
		defer func() { _ = options.Metrics.Close() }()
	}
	if db == nil {
		return errors.New("a worker needs an open store")
	}
	options, err := options.withDefaults()
	if err != nil {
		return err
	}
	w := &worker{options: options, log: options.Logger, store: db, db: (*postgres.DB)(db), budget: semaphore.NewWeighted(options.Memory), metrics: newMetrics(db)}
	w.postgres, w.redis = health{server: "Postgres", calm: calm, log: w.log}, health{server: "Redis", calm: calm, log: w.log}
	w.pause, w.problems = health{server: "the queue", log: w.log}, newProblemLog(w.log)
	// While the worker holds no claim, its polls share the heartbeat's connection.
	ctx = postgres.Waiting(postgres.OnDelay(ctx, w.postgres.report))
	if w.queue, err = queue.Open(ctx, options.RedisURL, db.Installation()); err != nil {
		return unlessStopped(ctx, err)
	}
	defer w.queue.Close()
	if policy := w.queue.HarmfulEviction(ctx); policy != "" {
		w.log.Warn("Redis may evict queued tasks, which delays their files; set its maxmemory-policy to noeviction", "policy", policy)
	}
	name := newName()
	w.heartbeat = &heartbeat{db: w.db, worker: name, concurrency: options.Concurrency, batch: options.Batch}
	if err := w.heartbeat.begin(ctx); err != nil {
		return unlessStopped(ctx, err)
	}
	w.log.Info("worker started", "worker", name, "concurrency", options.Concurrency)
	defer w.log.Info("worker stopped", "worker", name)
	return w.work(ctx)
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// work serves tasks until ctx ends, and then stops in three steps, each with its own context: it stops taking tasks,
// then solving, and last recording results and renewing claims.
func (w *worker) work(ctx context.Context) (err error) {
	taking, stopTaking := context.WithCancel(ctx)
	defer stopTaking()
	solving, stopSolving := outlive(taking, finishGrace)
	defer stopSolving()
	recording, stopRecording := outlive(taking, recordGrace)
	defer stopRecording()
	w.dispatch = w.queue.Dispatcher(recording, w.redis.report)

	var helpers sync.WaitGroup
	helpers.Go(func() { w.renew(recording) })
	helpers.Go(func() { w.reconcile(taking) })
	helpers.Go(func() { w.problems.summarize(recording) })
	if w.options.Drain {
		helpers.Go(func() { w.awaitDrained(taking); stopTaking() })
	}
	if w.options.Metrics != nil {
		helpers.Go(func() { w.serveMetrics(recording, taking) })
	}
	options := queue.ServeOptions{Concurrency: w.options.Concurrency, Poll: w.options.Poll, Logger: w.log, OnError: w.redis.report}
	if w.options.Batch != "" {
		options.Keeper = w.heartbeat.worker
		w.fillOwnQueue(taking)
	}
	if w.options.Started != nil {
		w.options.Started()
	}
	err = w.queue.Serve(taking, options, func(task pack.Task) error { return w.handle(solving, recording, task) })

	stopTaking()
	stopRecording()
	if w.options.Batch != "" || w.options.Drain {
		w.tidyRedis(context.WithoutCancel(ctx))
	}
	// asynq's Inspector takes no context. If Redis is frozen, only closing the connections unblocks it.
	w.queue.Close()
	helpers.Wait()
	w.heartbeat.end(context.WithoutCancel(ctx))
	return err
}

// outlive returns a context that ends the given time after its parent does.
func outlive(parent context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	context.AfterFunc(parent, func() { time.AfterFunc(by, cancel) })
	return ctx, cancel
}

// newName returns a name for this worker. It has a random part, since containers can share host names and process ids.
func newName() string {
	host, err := os.Hostname()
	if err != nil {
		host = "worker"
	}
	return fmt.Sprintf("%s:%d:%s", strings.ToValidUTF8(host, "?"), os.Getpid(), strings.ToLower(rand.Text()[:4]))
}

// sleep waits for d, and returns false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
