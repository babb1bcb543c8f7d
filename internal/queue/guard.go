package queue

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// errorPause is the pause after each failed command. Without it asynq retries in a busy loop when Redis is full or
// down.
const errorPause = 500 * time.Millisecond

// A guard is a hook on the Redis client that asynq's server uses. It adds three things that asynq lacks: it reports
// Redis errors, pauses after them, and can end the wait for a Redis that does not answer.
type guard struct {
	serving context.Context
	// When connected ends, every connection is closed. Closing the client instead would make asynq panic.
	connected context.Context
	onError   func(error)
}

func (g guard) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if g.connected.Err() != nil {
			return nil, net.ErrClosed
		}
		conn, err := next(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return guardedConn{conn, context.AfterFunc(g.connected, func() { _ = conn.Close() })}, nil
	}
}

type guardedConn struct {
	net.Conn
	release func() bool
}

func (c guardedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

func (guard) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (g guard) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		if g.serving.Err() != nil || !scriptFailed(cmd, err) {
			return err
		}
		g.onError(fmt.Errorf("take tasks from Redis: %w", err))
		select {
		case <-g.serving.Done():
		case <-time.After(errorPause):
		}
		return err
	}
}

// scriptFailed reports whether cmd is a Lua script that failed. asynq does nearly everything through scripts. Three
// errors do not count: an empty result, a script that is not loaded yet, and NOT FOUND, for a task that has vanished.
func scriptFailed(cmd redis.Cmder, err error) bool {
	return err != nil && strings.HasPrefix(cmd.Name(), "eval") && !errors.Is(err, redis.Nil) &&
		!redis.HasErrorPrefix(err, "NOSCRIPT") && !strings.Contains(err.Error(), "NOT FOUND")
}
