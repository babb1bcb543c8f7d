package local

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// DefaultHome returns the absolute path of the directory for the private
// servers: PUZZLEQ_HOME, or else puzzleq in the user's XDG data directory.
func DefaultHome() (string, error) {
	if home := os.Getenv("PUZZLEQ_HOME"); home != "" {
		return filepath.Abs(home)
	}
	if isRootOnMac() {
		return "/var/db/puzzleq", nil
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "puzzleq"), nil
	}
	userHome, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("find a place for the private servers: %w; set PUZZLEQ_HOME", err)
	}
	return filepath.Abs(filepath.Join(userHome, ".local", "share", "puzzleq"))
}

func isRootOnMac() bool { return runtime.GOOS == "darwin" && os.Geteuid() == 0 }

func privateMode() fs.FileMode {
	if isRootOnMac() {
		return 0o711 // The server's account has to pass through.
	}
	return 0o700
}

// makePrivateDir creates dir, or checks that the existing one is the caller's.
// Parents that exist are left as they are.
func makePrivateDir(dir string) error {
	mode := privateMode()
	if err := os.MkdirAll(dir, mode); err != nil {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if uid := int(owner(info).Uid); uid != os.Geteuid() {
		return fmt.Errorf("%s belongs to another user (uid %d); run as that user, or choose another PUZZLEQ_HOME", dir, uid)
	}
	if info.Mode().Perm() == mode {
		return nil
	}
	return os.Chmod(dir, mode)
}

func owner(info fs.FileInfo) *syscall.Credential {
	stat := info.Sys().(*syscall.Stat_t)
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
}
