package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	shownLogLines = 8
	// lowDiskBytes is about what a new Postgres cluster takes.
	lowDiskBytes = 48 << 20
)

// launch starts the server, which inherits lock, and waits until it is ready.
func (s *Server) launch(ctx context.Context, lock *os.File) (url string, err error) {
	cmd, err := s.engine.prepare(ctx, s.dataDir(), lock)
	if err != nil {
		return "", err
	}
	// Keeping one earlier log bounds their size and still explains a crash.
	if err := unlessAbsent(os.Rename(s.logPath(), s.logPath()+".1")); err != nil {
		return "", err
	}
	log, err := os.OpenFile(s.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return "", err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := startDetached(cmd, lock); err != nil {
		return "", err
	}
	exited := make(chan struct{})
	go func() { // Outlives the call, to reap the server if it exits before this process does.
		_ = cmd.Wait()
		close(exited)
	}()

	err = s.watch(ctx, func(seen sighting) (bool, error) {
		select {
		case <-exited:
			output, err := os.ReadFile(s.logPath())
			cause := fmt.Errorf("%s ended with %s (log: %s)", cmd.Path, cmd.ProcessState, s.logPath())
			return false, errors.Join(explain(cause, s.dir, string(output)), err)
		default:
			url = seen.url
			return seen.ready, nil
		}
	})
	return url, err
}

// startDetached starts cmd in its own session. It inherits the lock, but none of the caller's other descriptors and
// little of its environment. startDetached closes the caller's copies of cmd.ExtraFiles.
func startDetached(cmd *exec.Cmd, lock *os.File) error {
	for _, file := range cmd.ExtraFiles {
		defer file.Close()
	}
	cmd.ExtraFiles = append(cmd.ExtraFiles, lock)
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
	cmd.Env = serverEnv()
	withholdDescriptors()

	err := cmd.Start()
	if account := cmd.SysProcAttr.Credential; account != nil && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; Postgres refuses root, so it has to be installed where uid %d can run it", err, account.Uid)
	}
	return err
}

// serverEnv returns a minimal environment, without the caller's secrets, locale and PG* settings.
func serverEnv() []string {
	env := []string{"LC_ALL=C"}
	for _, name := range []string{"PATH", "TZ", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// withholdDescriptors marks this process's descriptors close-on-exec. Otherwise a pipe or a lock that it inherited
// from its shell would stay open for as long as the server runs.
func withholdDescriptors() {
	dir, err := os.Open("/dev/fd")
	if err != nil {
		return
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	for _, name := range names {
		if fd, err := strconv.Atoi(name); err == nil && fd > syscall.Stderr {
			syscall.CloseOnExec(fd)
		}
	}
}

// explain adds the last lines of a program's output to its error. It also says if the disk is nearly full, since a
// program cannot log that to a full disk.
func explain(cause error, dir, output string) error {
	var details strings.Builder
	var disk unix.Statfs_t
	if unix.Statfs(dir, &disk) == nil {
		if free := disk.Bavail * uint64(disk.Bsize); free < lowDiskBytes {
			fmt.Fprintf(&details, "; the disk that holds %s has only %d MiB free", dir, free>>20)
		}
	}
	lines := strings.FieldsFunc(output, func(c rune) bool { return c == '\n' })
	for _, line := range lines[max(0, len(lines)-shownLogLines):] {
		details.WriteString("\n  " + line)
	}
	return fmt.Errorf("%w%s", cause, details.String())
}
