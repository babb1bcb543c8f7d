// Package queue delivers tasks to workers through Redis, using asynq. It defines the format of a task and the names of
// the queues. Redis only delivers: whatever it holds can be rebuilt from Postgres.
package queue

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/puzzleq/puzzleq/internal/pack"
)

const (
	// Attempts and time limits are tracked in Postgres, so asynq's own limits are set too high to be reached.
	taskRetries = math.MaxInt32
	taskTimeout = 10 * 365 * 24 * time.Hour
)

// A Queue is one installation's queues in one Redis. It is safe for concurrent use.
type Queue struct {
	server       server
	client       *redis.Client
	installation string
}

// SilenceDriver stops go-redis from logging every failed dial. It affects the whole process.
func SilenceDriver() { logging.Disable() }

// Open connects to the Redis at url.
func Open(ctx context.Context, url, installation string) (*Queue, error) {
	server, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	q := &Queue{server: server, client: server.newClient(), installation: installation}
	if err := q.Ping(ctx); err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

// Close closes the connections.
func (q *Queue) Close() { _ = q.client.Close() }

// ErrUnavailable reports a Redis that does not answer, or refuses the login.
var ErrUnavailable = errors.New("cannot reach Redis")

// Ping checks that Redis answers. It asks for a key, because PING would also succeed on a sentinel.
func (q *Queue) Ping(ctx context.Context) error {
	err := q.client.Exists(ctx, "asynq:queues").Err()
	switch {
	case err == nil:
		return nil
	case errors.Is(err, redis.Nil):
		err = errors.New("the sentinels know no master of that name; check master_name in the URL")
	case redis.HasErrorPrefix(err, "unknown command"):
		err = errors.New("that is a sentinel; add ?master_name=NAME to the URL")
	}
	return fmt.Errorf("%w at %s: %w", ErrUnavailable, q.server.where, err)
}

// HarmfulEviction returns the server's eviction policy if that policy can delete the keys of a queue. It returns "" if
// the policy is harmless, or the server does not reveal it.
func (q *Queue) HarmfulEviction(ctx context.Context) string {
	if policy := q.client.InfoMap(ctx, "memory").Item("Memory", "maxmemory_policy"); strings.HasPrefix(policy, "allkeys-") {
		return policy
	}
	return ""
}

// Enqueue adds a task to each queue that it belongs in, unless the queue already has a task with that ID.
func (q *Queue) Enqueue(ctx context.Context, task pack.Task) error {
	body, err := encode(task)
	if err != nil {
		return err
	}
	for _, name := range q.namesOf(task) {
		options := []asynq.Option{asynq.TaskID(taskID(task)), asynq.Queue(name), asynq.MaxRetry(taskRetries), asynq.Timeout(taskTimeout)}
		if task.Delay > 0 {
			options = append(options, asynq.ProcessIn(task.Delay))
		}
		// Use a new Client each time, which is cheap. A Client registers a queue's name only once, so it would not
		// register it again after Redis is wiped.
		_, err = asynq.NewClientFromRedisClient(q.client).EnqueueContext(ctx, asynq.NewTask(taskType, body), options...)
		if err != nil && !errors.Is(err, asynq.ErrTaskIDConflict) {
			return fmt.Errorf("enqueue a task in Redis: %w", err)
		}
	}
	return nil
}

const (
	// dispatchTimeout keeps a frozen Redis from holding up a producer or a shutdown.
	dispatchTimeout = 4 * time.Second
	// restAfterFailure is how long tasks are dropped after a failure, so that not every pack waits for a Redis that is
	// down.
	restAfterFailure = 2 * time.Second
)

// Dispatcher returns a function that enqueues the tasks of committed packs, and is safe for concurrent use. The
// function returns no error, because workers find a pack without a task by themselves. onFailure is called for the
// first of each series of failures.
func (q *Queue) Dispatcher(ctx context.Context, onFailure func(error)) func([]pack.Task) {
	var mu sync.Mutex
	var failedAt time.Time
	return func(tasks []pack.Task) {
		mu.Lock()
		defer mu.Unlock()
		for _, task := range tasks {
			if time.Since(failedAt) < restAfterFailure {
				return
			}
			limited, cancel := context.WithTimeout(ctx, dispatchTimeout)
			err := q.Enqueue(limited, task)
			cancel()
			if err == nil {
				failedAt = time.Time{}
				continue
			}
			if failedAt.IsZero() && ctx.Err() == nil {
				onFailure(err)
			}
			failedAt = time.Now()
		}
	}
}
