package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const (
	pollInterval = 5 * time.Millisecond
	// silenceLimit is how long the lock may be held with no server answering:
	// enough for another caller's initdb on a slow disk.
	silenceLimit = 2 * time.Minute
)

// Server is one private server in one home. It holds no state of its own, so
// any number of goroutines and processes can manage the same server.
type Server struct {
	engine engine
	dir    string
}

// engine is what differs between Postgres and Redis.
type engine struct {
	name       string
	socket     string // in the data directory
	pidFile    string // in the data directory, with the pid on its first line
	stopSignal syscall.Signal
	url        func(socketDir string) string
	ready      func(pidFileLines []string) bool
	// prepare readies the data directory and returns the server's command.
	prepare func(ctx context.Context, dataDir string, lock *os.File) (*exec.Cmd, error)
}

// Status describes a server at one moment.
type Status struct {
	Name    string // "postgres" or "redis"
	Running bool
	PID     int    // 0 unless the server is running where this process can see it
	URL     string // empty unless the server is running
	DataDir string
	Log     string
}

func newServer(home string, e engine) *Server {
	if abs, err := filepath.Abs(home); err == nil {
		home = abs
	}
	return &Server{engine: e, dir: filepath.Join(home, e.name)}
}

func (s *Server) dataDir() string  { return filepath.Join(s.dir, "data") }
func (s *Server) logPath() string  { return filepath.Join(s.dir, "server.log") }
func (s *Server) lockPath() string { return filepath.Join(s.dir, "lock") }

// Start returns the server's URL once it accepts clients, launching it if need
// be. started reports whether this call launched it.
func (s *Server) Start(ctx context.Context) (url string, started bool, err error) {
	err = s.watch(ctx, func(seen sighting) (bool, error) {
		if seen.listening {
			url = seen.url
			return seen.ready, nil
		}
		if err := makePrivateDir(s.dir); err != nil {
			return false, err
		}
		lock, err := s.tryLock()
		if lock == nil {
			return false, err
		}
		defer lock.Close()
		url, err = s.launch(ctx, lock)
		started = err == nil
		return true, err
	})
	if err != nil {
		return "", false, fmt.Errorf("start private %s: %w", s.engine.name, err)
	}
	return url, started, nil
}

// HasData reports whether the server has ever been started.
func (s *Server) HasData() bool {
	_, err := os.Stat(s.dataDir())
	return !errors.Is(err, fs.ErrNotExist)
}

// Status reports on the server without starting it.
func (s *Server) Status() (Status, error) {
	status := Status{Name: s.engine.name, DataDir: s.dataDir(), Log: s.logPath()}
	seen, err := s.probe()
	if err != nil {
		return status, fmt.Errorf("check private %s: %w", s.engine.name, err)
	}
	status.Running, status.PID, status.URL = seen.listening, seen.pid, seen.url
	return status, nil
}

// Stop shuts the server down cleanly, disconnecting its clients, and waits
// until all its processes have exited. The data stays.
func (s *Server) Stop(ctx context.Context) (wasRunning bool, err error) {
	signalled := 0
	err = s.watch(ctx, func(seen sighting) (bool, error) {
		switch {
		case !seen.listening:
			return s.tidyIfUnused()
		case signalled != 0:
			return seen.pid != 0 && seen.pid != signalled, nil // Someone has started it anew.
		case seen.foreign:
			return false, errors.New("its socket and its pid file name different processes; if it runs in a container, stop it there")
		case seen.pid == 0:
			return false, nil
		}
		signalled = seen.pid
		return false, s.signalStop(seen.pid)
	})
	if err != nil {
		err = fmt.Errorf("stop private %s: %w", s.engine.name, err)
	}
	return signalled != 0, err
}

func (s *Server) signalStop(pid int) error {
	// A suspended server acts on nothing until it is continued.
	for _, signal := range []syscall.Signal{s.engine.stopSignal, syscall.SIGCONT} {
		if err := syscall.Kill(pid, signal); err != nil && !errors.Is(err, syscall.ESRCH) {
			return fmt.Errorf("signal process %d: %w", pid, err)
		}
	}
	return nil
}

func (s *Server) tidyIfUnused() (unused bool, err error) {
	lock, err := s.tryLock()
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	if lock == nil {
		return false, err
	}
	defer lock.Close()
	return true, removeSocketLink(s.dataDir())
}

// watch polls the server, and calls step with its state until step is done or fails. A server that is recovering or
// shutting down may take as long as ctx allows. One that does not answer at all gets silenceLimit.
func (s *Server) watch(ctx context.Context, step func(sighting) (done bool, err error)) error {
	lastHeard := time.Now()
	for {
		seen, err := s.probe()
		if err != nil {
			return err
		}
		if done, err := step(seen); done || err != nil {
			return err
		}
		if seen.pid != 0 {
			lastHeard = time.Now()
		} else if time.Since(lastHeard) > silenceLimit {
			return fmt.Errorf("the server does not answer, but its processes are still running; stop those that have %s open", s.lockPath())
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// tryLock takes the server's lock, or returns nil if someone else holds it. Callers only close the file and never
// unlock it, since unlocking would also take the lock from the processes that inherited the file.
func (s *Server) tryLock() (*os.File, error) {
	lock, err := os.OpenFile(s.lockPath(), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		lock.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, nil
		}
		return nil, fmt.Errorf("lock %s: %w", s.lockPath(), err)
	}
	return lock, nil
}
