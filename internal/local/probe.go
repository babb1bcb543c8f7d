package local

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// sighting is the state of a server as one probe found it.
type sighting struct {
	listening bool
	ready     bool // past start-up and recovery, and not shutting down
	pid       int  // 0 unless the process is known to be the server
	foreign   bool // the listener is not the process that the pid file names
	url       string
}

func (s *Server) probe() (sighting, error) {
	if _, err := os.Lstat(filepath.Join(s.dataDir(), s.engine.socket)); errors.Is(err, fs.ErrPermission) {
		return sighting{}, fmt.Errorf("%w; run as the user whose directory that is, or choose another PUZZLEQ_HOME", err)
	} else if err != nil {
		return sighting{}, unlessAbsent(err)
	}
	dir, err := socketDir(s.dataDir())
	if err != nil {
		return sighting{}, err
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: filepath.Join(dir, s.engine.socket)})
	if errors.Is(err, syscall.EAGAIN) { // A full backlog: alive, but too busy to say more.
		return sighting{listening: true, url: s.engine.url(dir)}, nil
	}
	if err != nil {
		return sighting{}, unlessAbsent(err)
	}
	defer conn.Close()

	// Each launch first removes a stale pid file, so this one belongs to the listener.
	lines, err := readLines(filepath.Join(s.dataDir(), s.engine.pidFile))
	if err := unlessAbsent(err); err != nil {
		return sighting{}, err
	}
	seen := sighting{listening: true, url: s.engine.url(dir)}
	pid, _ := strconv.Atoi(line(lines, 0))
	if pid <= 0 {
		return seen, nil // Not written yet, or just removed.
	}
	seen.ready = s.engine.ready(lines)
	if seen.foreign = listenerIsNot(conn, pid); !seen.foreign {
		seen.pid = pid
	}
	return seen, nil
}

// unlessAbsent drops the errors that only mean that nothing is there.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) {
		return nil
	}
	return err
}

func readLines(path string) ([]string, error) {
	content, err := os.ReadFile(path)
	return strings.Split(string(content), "\n"), err
}

func line(lines []string, i int) string {
	if i >= len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[i])
}
