package local_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func kill(t *testing.T, server *local.Server) {
	t.Helper()
	pid := status(t, server).PID
	if pid <= 0 {
		t.Fatal("no server to kill")
	}
	test.Check(t, syscall.Kill(pid, syscall.SIGKILL))
	test.Await(t, "the server to go", func() bool { return !status(t, server).Running })
}

// bystander is an unrelated process under the server's own account, which is
// the kind that Postgres would take for a live server.
func bystander(t *testing.T, dataDir string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("sleep", "600")
	if os.Geteuid() == 0 {
		info, err := os.Stat(dataDir)
		test.Check(t, err)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: info.Sys().(*syscall.Stat_t).Uid}}
	}
	test.Check(t, cmd.Start())
	t.Cleanup(func() {
		test.Check(t, cmd.Process.Kill())
		wantError(t, cmd.Wait(), "killed") // Rather than by a signal meant for the server.
	})
	return cmd
}

func TestStalePIDFile(t *testing.T) {
	forEachServer(t, func(t *testing.T, newServer func(string) *local.Server) {
		server := newServer(testenv.Home(t))
		launch(t, server)
		dataDir := status(t, server).DataDir

		reused, zombie := bystander(t, dataDir), bystander(t, dataDir)
		test.Check(t, zombie.Process.Kill()) // Nothing reaps it until the test ends.
		for _, pid := range []int{reused.Process.Pid, zombie.Process.Pid} {
			kill(t, server)
			setPID(t, dataDir, pid)
			if status(t, server).Running || stop(t, server) {
				t.Errorf("process %d was taken for the server", pid)
			}
			launch(t, server)
		}
	})
}

func TestStopSignalsOnlyTheListener(t *testing.T) {
	t.Parallel()
	server := local.Redis(testenv.Home(t))
	launch(t, server)
	actual := status(t, server)
	if runtime.GOOS == "linux" { // Elsewhere a pid means the same to every process.
		setPID(t, actual.DataDir, bystander(t, actual.DataDir).Process.Pid)
		_, err := server.Stop(t.Context())
		wantError(t, err, "different processes")
		setPID(t, actual.DataDir, actual.PID)
	}
	if !stop(t, server) {
		t.Error("the server was no longer running")
	}
}

func TestStopEndsASuspendedServer(t *testing.T) {
	t.Parallel()
	server := local.Redis(testenv.Home(t))
	launch(t, server)
	test.Check(t, syscall.Kill(status(t, server).PID, syscall.SIGSTOP))
	if !stop(t, server) || status(t, server).Running {
		t.Error("the server was not stopped")
	}
}

func TestCommitsSurviveAKilledPostmaster(t *testing.T) {
	makesACluster(t)
	t.Parallel()
	server := local.Postgres(testenv.Home(t))
	url := launch(t, server)
	query(t, url, "CREATE TABLE kept AS SELECT 42 AS n")

	// A busy backend outlives its postmaster, and no new one may start beside it.
	conn := connect(t, url)
	backend := int(conn.PgConn().PID())
	test.Check(t, syscall.Kill(backend, syscall.SIGSTOP))
	kill(t, server)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := server.Start(cancelled)
	test.Check(t, syscall.Kill(backend, syscall.SIGCONT))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Start beside an old backend = %v, want it to wait", err)
	}
	if _, err := os.Stat(filepath.Join(status(t, server).DataDir, "postmaster.pid")); err != nil {
		t.Errorf("Start touched data in use: %v", err)
	}

	if got := query(t, launch(t, server), "SELECT n FROM kept"); got != "42" {
		t.Errorf("got %q after recovery, want 42", got)
	}
}

func TestInterruptedInitdb(t *testing.T) {
	makesACluster(t)
	t.Parallel()
	server := local.Postgres(testenv.Home(t))
	dataDir := status(t, server).DataDir
	stamp := filepath.Join(dataDir+".new", "PG_VERSION")

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, _, err := server.Start(ctx)
		result <- err
	}()
	test.Await(t, "initdb to begin", func() bool { return exists(stamp) || exists(dataDir) })
	cancel()
	if err := <-result; err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	stop(t, server)

	// A power cut would leave the half-made cluster in place as well.
	test.Check(t, os.MkdirAll(filepath.Dir(stamp), 0o700))
	test.Check(t, os.WriteFile(stamp, []byte("1"), 0o600))
	launch(t, server)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
