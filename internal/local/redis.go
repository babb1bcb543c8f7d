package local

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

const (
	redisSocket  = "redis.sock"
	redisPIDFile = "redis.pid"
)

// Redis returns the private Redis or Valkey server of home. It keeps nothing on
// disk, because all it holds can be rebuilt from Postgres.
func Redis(home string) *Server {
	return newServer(home, engine{
		name:       "redis",
		socket:     redisSocket,
		pidFile:    redisPIDFile,
		stopSignal: syscall.SIGTERM,
		url:        func(dir string) string { return "unix://" + filepath.Join(dir, redisSocket) },
		ready:      func([]string) bool { return true },
		prepare:    prepareRedis,
	})
}

func prepareRedis(_ context.Context, dataDir string, _ *os.File) (*exec.Cmd, error) {
	program, err := Program("redis-server", "valkey-server")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return nil, err
	}
	if err := unlessAbsent(os.Remove(filepath.Join(dataDir, redisPIDFile))); err != nil {
		return nil, err
	}
	cmd := exec.Command(program,
		"--port", "0",
		"--unixsocket", redisSocket,
		"--unixsocketperm", "700",
		"--pidfile", redisPIDFile,
		"--save", "",
		"--appendonly", "no",
		"--maxmemory-policy", "noeviction",
	)
	cmd.Dir = dataDir
	return cmd, nil
}
