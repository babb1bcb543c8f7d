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

// errorPause follows each failed command. Without it asynq spins against a full or absent Redis.
const errorPause = 500 * time.Millisecond

// A guard is a hook on the client of asynq's server, which neither reports a
// failing Redis, nor backs off from it, nor can be told to stop waiting for it.
type guard struct {
	serving context.Context
	// connected cuts every connection when it ends. Closing the client instead would make asynq panic.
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

// scriptFailed sees nearly all that asynq does. Its scripts report a vanished task as NOT FOUND.
func scriptFailed(cmd redis.Cmder, err error) bool {
	return err != nil && strings.HasPrefix(cmd.Name(), "eval") && !errors.Is(err, redis.Nil) &&
		!redis.HasErrorPrefix(err, "NOSCRIPT") && !strings.Contains(err.Error(), "NOT FOUND")
}
