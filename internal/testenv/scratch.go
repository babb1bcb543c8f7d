package testenv

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
)

const (
	janitorEnv  = "PUZZLEQ_TEST_JANITOR"
	homePattern = "home-*"
	stopTimeout = time.Minute
)

// scratch is the directory that holds every home of this process. A panic or a
// timeout runs no clean-up, so a janitor, a second copy of the test binary,
// waits for its standard input to close and then sweeps the directory.
var scratch struct {
	sync.Mutex
	dir     string
	janitor *exec.Cmd
}

func scratchDir() (string, error) {
	scratch.Lock()
	defer scratch.Unlock()
	if scratch.dir != "" {
		return scratch.dir, nil
	}
	if packageDir == "" {
		return "", errors.New("this package's TestMain has to call testenv.Main")
	}
	// Not TMPDIR, which a test may have pointed at a directory of its own.
	dir, err := os.MkdirTemp("/tmp", "puzzleq-test-")
	if err != nil {
		return "", err
	}
	janitor, err := startJanitor(dir)
	if err != nil {
		return "", errors.Join(fmt.Errorf("start the janitor: %w", err), os.Remove(dir))
	}
	scratch.dir, scratch.janitor = dir, janitor
	return dir, nil
}

func closeScratch() error {
	scratch.Lock()
	defer scratch.Unlock()
	if scratch.dir == "" {
		return nil
	}
	err := errors.Join(sweep(scratch.dir), scratch.janitor.Process.Kill())
	_ = scratch.janitor.Wait() // Reports the kill.
	return err
}

func startJanitor(dir string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), janitorEnv+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Out of reach of Ctrl-C.
	if _, err := cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return cmd, cmd.Start()
}

func runJanitor(dir string) int {
	_, _ = io.Copy(io.Discard, os.Stdin)
	if sweep(dir) != nil {
		return 1
	}
	return 0
}

func sweep(dir string) error {
	homes, err := filepath.Glob(filepath.Join(dir, homePattern))
	for _, home := range homes {
		err = errors.Join(err, removeHome(home))
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

func newHome() (string, error) {
	dir, err := scratchDir()
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(dir, homePattern)
}

func removeHome(home string) error {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	_, redisErr := local.Redis(home).Stop(ctx)
	_, postgresErr := local.Postgres(home).Stop(ctx)
	if err := errors.Join(redisErr, postgresErr); err != nil {
		return err
	}
	return os.RemoveAll(home)
}
