package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/pack"
)

const (
	// shutdownTimeout is longer than a stopping worker takes to record or return its packs.
	shutdownTimeout = 15 * time.Second
	// delayedCheck is how often tasks whose backoff is over become ready.
	delayedCheck = 250 * time.Millisecond
	// ackGrace is how long a stopping server waits for Redis. A task left unacknowledged does no harm.
	ackGrace = 3 * time.Second
)

// ServeOptions adjusts [Queue.Serve].
type ServeOptions struct {
	// Keeper, if set, names the worker whose own queue is served in place of the shared ones.
	Keeper      string
	Concurrency int
	Poll        time.Duration // the pause before checking empty queues again
	Logger      *slog.Logger
	// OnError is called for each command that fails. Pings would not do, since a full or read-only Redis answers them.
	OnError func(error)
}

// Serve calls handle for each delivered task until ctx ends, and then waits for the running calls. Only Pack and
// Dispatch are set in a task. A task whose handler fails, or whose format is unknown, is delivered again after a pause.
func (q *Queue) Serve(ctx context.Context, options ServeOptions, handle func(pack.Task) error) error {
	client, closed := q.server.newClient(), q.server.newClient()
	_ = closed.Close()
	defer func() { _ = client.Close() }()
	connected, disconnect := context.WithCancel(context.WithoutCancel(ctx))
	defer disconnect()
	client.AddHook(guard{serving: ctx, connected: connected, onError: options.OnError})

	weights := map[string]int{}
	for i, name := range q.sharedNames() {
		weights[name] = 2*len(priorities) - i
	}
	if options.Keeper != "" {
		weights = map[string]int{q.ownName(options.Keeper): 1}
	}
	server := asynq.NewServerFromRedisClient(withoutChannels{client, closed}, asynq.Config{
		Concurrency: options.Concurrency, Queues: weights, StrictPriority: true,
		TaskCheckInterval: options.Poll, DelayedTaskCheckInterval: delayedCheck,
		RetryDelayFunc: retryDelay, ShutdownTimeout: shutdownTimeout,
		Logger: asynqLogger{options.Logger}, LogLevel: asynq.WarnLevel,
	})

	// Each handler holds a read lock on running, because Shutdown does not wait for one that asynq has given up on.
	var running sync.RWMutex
	err := server.Start(asynq.HandlerFunc(func(taskCtx context.Context, delivered *asynq.Task) error {
		if !running.TryRLock() {
			return errors.New("the worker has stopped")
		}
		defer running.RUnlock()
		id, _ := asynq.GetTaskID(taskCtx)
		task, err := decode(delivered.Type(), id, delivered.Payload())
		if err != nil {
			options.Logger.Warn("leaving a task for a newer worker", "error", err)
			return err
		}
		if err := handle(task); err != nil {
			// asynq cannot store invalid UTF-8, and would leave the task active.
			return errors.New(strings.ToValidUTF8(err.Error(), "?"))
		}
		return nil
	}))
	if err != nil {
		return fmt.Errorf("start asynq: %w", err)
	}
	<-ctx.Done()
	defer time.AfterFunc(ackGrace, disconnect).Stop()
	server.Stop()
	server.Shutdown()
	// This waits for the running handlers. It is never unlocked, so that no later one starts.
	running.Lock()
	return nil
}

// withoutChannels is a client that keeps asynq from subscribing to cancellations, which puzzleq never sends. If the
// Redis login may use no channels, which is the default for new ones in Redis 7, asynq would leak a connection every 5
// s.
type withoutChannels struct {
	*redis.Client
	closed *redis.Client
}

func (c withoutChannels) Subscribe(ctx context.Context, _ ...string) *redis.PubSub {
	return c.closed.Subscribe(ctx)
}

// retryDelay doubles from one second to about half a minute, with jitter.
func retryDelay(retried int, _ error, _ *asynq.Task) time.Duration {
	delay := time.Second << min(retried, 5)
	return delay*3/4 + rand.N(delay/2)
}

// asynqLogger logs asynq's messages at debug level only. They repeat all through an outage, which the worker reports
// once.
type asynqLogger struct{ log *slog.Logger }

func (l asynqLogger) Debug(args ...any) {
	if message := fmt.Sprint(args...); !strings.HasPrefix(message, "cannot subscribe") {
		l.log.Debug("asynq", "message", message)
	}
}

func (l asynqLogger) Info(args ...any)  { l.Debug(args...) }
func (l asynqLogger) Warn(args ...any)  { l.Debug(args...) }
func (l asynqLogger) Error(args ...any) { l.Debug(args...) }
func (l asynqLogger) Fatal(args ...any) { l.log.Error("asynq", "message", fmt.Sprint(args...)) }
