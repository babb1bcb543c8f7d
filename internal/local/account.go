package local

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// makeClusterDir creates a directory that the account Postgres will run as owns.
func makeClusterDir(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil || os.Geteuid() != 0 {
		return err
	}
	for _, name := range []string{"postgres", "_postgres", "nobody"} {
		account, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.Atoi(account.Uid)
		gid, gidErr := strconv.Atoi(account.Gid)
		if err := errors.Join(uidErr, gidErr); err != nil {
			return fmt.Errorf("look up account %s: %w", name, err)
		}
		return os.Chown(dir, uid, gid)
	}
	return errors.New("Postgres cannot run as root, and there is no postgres or nobody account to run it as")
}

// runInCluster makes cmd, a Postgres program, use the cluster in dir. If this process is root, the program runs as
// the cluster's owner; see "Root" in the package comment.
func runInCluster(cmd *exec.Cmd, dir string) error {
	cmd.Dir = "/"
	if os.Geteuid() != 0 {
		cmd.Args = append(cmd.Args, "-D", dir)
		return nil
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	account := owner(info)
	if account.Uid == 0 {
		return fmt.Errorf("%s belongs to root, which Postgres refuses; give it to another account with chown -R", dir)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: account}
	if runtime.GOOS != "linux" {
		cmd.Args = append(cmd.Args, "-D", dir)
		return checkPassable(filepath.Dir(dir))
	}
	handle, err := os.Open(dir)
	if err != nil {
		return err
	}
	cmd.ExtraFiles = []*os.File{handle}
	cmd.Args = append(cmd.Args, "-D", "/proc/self/fd/3")
	return nil
}

// checkPassable checks that any account can pass through dir and its parents.
func checkPassable(dir string) error {
	for ; dir != "/"; dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		if err != nil {
			return err
		}
		if info.Mode().Perm()&0o001 == 0 {
			return fmt.Errorf("Postgres cannot run as root, and no other account can enter %s; run as an ordinary user, or unset PUZZLEQ_HOME", dir)
		}
	}
	return nil
}
