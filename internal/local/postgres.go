package local

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

const (
	postgresPort    = "5432" // Only names the socket: nothing listens on TCP.
	postgresSocket  = ".s.PGSQL." + postgresPort
	postgresPIDFile = "postmaster.pid"
	// maxConnections is enough for a hundred waiting processes, even when they start or wake and each
	// holds several connections.
	maxConnections = "500"

	// Lines of the pid file, from 0.
	socketDirLine = 4
	statusLine    = 7
)

// Postgres returns the private Postgres server of home. Its database is UTF8 with the C locale. It keeps initdb's
// tuning, except for the number of connections.
func Postgres(home string) *Server {
	return newServer(home, engine{
		name:       "postgres",
		socket:     postgresSocket,
		pidFile:    postgresPIDFile,
		stopSignal: syscall.SIGINT, // SIGTERM would wait for clients to leave.
		url: func(dir string) string {
			return "postgres://postgres@/postgres?host=" + dir + "&port=" + postgresPort
		},
		ready:   func(lines []string) bool { return line(lines, statusLine) == "ready" },
		prepare: preparePostgres,
	})
}

func preparePostgres(ctx context.Context, dataDir string, lock *os.File) (*exec.Cmd, error) {
	var program string
	_, err := os.Stat(dataDir)
	if err == nil {
		program, err = postgresFor(ctx, dataDir)
	} else if errors.Is(err, fs.ErrNotExist) {
		if program, err = Program("postgres"); err == nil {
			err = initCluster(ctx, program, dataDir, lock)
		}
	}
	if err != nil {
		return nil, err
	}
	if err := removeStaleLockFiles(dataDir); err != nil {
		return nil, err
	}
	cmd := exec.Command(program,
		"-c", "listen_addresses=",
		"-c", "port="+postgresPort,
		"-c", "unix_socket_directories=.",
		"-c", "unix_socket_permissions=0700",
		"-c", "max_connections="+maxConnections,
		"-c", "logging_collector=off", // Some packages turn it on, which would empty our log.
	)
	return cmd, runInCluster(cmd, dataDir)
}

// initCluster builds the cluster beside dataDir and then renames it, so that an
// interrupted attempt is never taken for a database.
func initCluster(ctx context.Context, postgres, dataDir string, lock *os.File) error {
	postgres, err := filepath.EvalSymlinks(postgres)
	if err != nil {
		return err
	}
	staging := dataDir + ".new"
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	if err := makeClusterDir(staging); err != nil {
		return err
	}
	defer os.RemoveAll(staging)

	// --auth=trust is safe, because only the owner can reach the socket.
	cmd := exec.CommandContext(ctx, filepath.Join(filepath.Dir(postgres), "initdb"),
		"--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C")
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := runInCluster(cmd, staging); err != nil {
		return err
	}
	if err := startDetached(cmd, lock); err != nil {
		return err
	}
	if err := cmd.Wait(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return explain(fmt.Errorf("%s: %w", cmd.Path, err), filepath.Dir(dataDir), complaints.String())
	}
	return RenameDurably(staging, dataDir)
}

// RenameDurably renames a file or directory, and returns once the new name is on disk.
func RenameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	parent, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer parent.Close()
	return parent.Sync()
}

// removeStaleLockFiles removes the lock files of a dead Postgres, which would refuse to start if their
// pid is a zombie or has been reused. The caller holds the server's lock, which proves that no server
// that this package started is left.
func removeStaleLockFiles(dataDir string) error {
	pidFile := filepath.Join(dataDir, postgresPIDFile)
	lines, err := readLines(pidFile)
	if err := unlessAbsent(err); err != nil {
		return err
	}
	if dir := line(lines, socketDirLine); dir != "" && dir != "." {
		return nil // Someone ran a server here by hand; let Postgres decide whether it is alive.
	}
	return errors.Join(
		unlessAbsent(os.Remove(pidFile)),
		unlessAbsent(os.Remove(filepath.Join(dataDir, postgresSocket+".lock"))),
	)
}
