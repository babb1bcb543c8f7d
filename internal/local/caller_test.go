package local_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

const (
	childHomeEnv = "LOCAL_TEST_HOME"
	nobody       = 65534
)

// publicDir is a temporary directory that any account can enter.
func publicDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "puzzleq-public-")
	test.Check(t, err)
	t.Cleanup(func() { test.Check(t, os.RemoveAll(dir)) })
	test.Check(t, os.Chmod(dir, 0o755))
	return dir
}

func writeProgram(t *testing.T, path, content string) {
	t.Helper()
	// A process forked while the file is open would make it "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	test.Check(t, os.WriteFile(path, []byte(content), 0o755))
	test.Check(t, os.Chmod(path, 0o755))
}

// The caller is a child process and, even under root, an ordinary user.
func TestServersOutliveTheirCaller(t *testing.T) {
	makesACluster(t)
	if home := os.Getenv(childHomeEnv); home != "" {
		launch(t, local.Postgres(home))
		launch(t, local.Redis(home))
		return
	}
	t.Parallel()
	home := testenv.Home(t)
	self, err := os.ReadFile(os.Args[0])
	test.Check(t, err)
	program := filepath.Join(publicDir(t), "local.test")
	writeProgram(t, program, string(self))

	caller := exec.Command(program, "-test.run=^"+t.Name()+"$")
	caller.Dir = "/"
	caller.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if os.Geteuid() == 0 {
		caller.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		test.Check(t, os.Chown(home, nobody, nobody))
		test.Check(t, os.Chmod(filepath.Dir(home), 0o711))
	}
	caller.Env = append(os.Environ(), childHomeEnv+"="+home, "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=")

	// Reading ends only once no process holds the pipe, under any descriptor.
	pipe, callersEnd, err := os.Pipe()
	test.Check(t, err)
	defer pipe.Close()
	caller.Stdout, caller.Stderr = callersEnd, callersEnd
	caller.ExtraFiles = []*os.File{callersEnd, callersEnd, callersEnd}
	test.Check(t, caller.Start())
	test.Check(t, callersEnd.Close())
	output, err := io.ReadAll(pipe)
	test.Check(t, err)
	if err := caller.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}

	for _, server := range []*local.Server{local.Postgres(home), local.Redis(home)} {
		got := status(t, server)
		test.Check(t, ping(t.Context(), got.URL))
		if session, err := unix.Getsid(got.PID); session != got.PID {
			t.Errorf("%s (pid %d) is in session %d, %v; want its own", got.Name, got.PID, session, err)
		}
		stop(t, server)
		if os.Geteuid() == 0 {
			_, _, err := server.Start(t.Context())
			wantError(t, err, "belongs to another user")
		}
	}
}

func TestDefaultHome(t *testing.T) {
	t.Chdir("/")
	for _, c := range []struct{ puzzleqHome, xdgData, want string }{
		{"relative", "/xdg", "/relative"},
		{"", "/xdg", "/xdg/puzzleq"},
		{"", "relative", "/ann/.local/share/puzzleq"},
		{"", "", "/ann/.local/share/puzzleq"},
	} {
		t.Setenv("HOME", "/ann")
		t.Setenv("PUZZLEQ_HOME", c.puzzleqHome)
		t.Setenv("XDG_DATA_HOME", c.xdgData)
		if got, err := local.DefaultHome(); got != c.want || err != nil {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestPathSelectsTheServer(t *testing.T) {
	home, bin := testenv.Home(t), t.TempDir()
	valkey := filepath.Join(bin, "valkey-server")
	writeProgram(t, valkey, "#!/bin/sh\necho chosen by PATH\nexit 1\n")
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))

	if got, err := local.Program("valkey-server"); got != valkey {
		t.Errorf("Program = %q, %v; want %q", got, err, valkey)
	}
	_, _, err := local.Redis(home).Start(t.Context())
	wantError(t, err, "chosen by PATH")
}

func TestProgramLooksBeyondPath(t *testing.T) {
	t.Setenv("PATH", "")
	if got, err := local.Program("env"); !strings.HasSuffix(got, "/bin/env") {
		t.Errorf("Program = %q, %v", got, err)
	}
}
