package local

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	// maxSocketDir leaves room for a socket's name in the 104 bytes of an address on macOS.
	maxSocketDir = 85
	// plainChars need no escaping in a URL. A path with other characters gets a link instead of escapes, because
	// libpq splits a host at commas even if they are escaped.
	plainChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
)

// socketDir returns the path by which clients reach the socket in dataDir: dataDir itself, or a short
// link to it. The server binds a relative path and does not use the link, so a link that a cleaner of
// /tmp has deleted is simply made again.
func socketDir(dataDir string) (string, error) {
	if fitsURL(dataDir) {
		return dataDir, nil
	}
	link := socketLink(dataDir)
	if err := makePrivateDir(filepath.Dir(link)); err != nil {
		return "", err
	}
	if err := os.Symlink(dataDir, link); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return link, nil
}

func removeSocketLink(dataDir string) error {
	if fitsURL(dataDir) {
		return nil
	}
	return unlessAbsent(os.Remove(socketLink(dataDir)))
}

func fitsURL(dir string) bool {
	return len(dir) <= maxSocketDir && strings.Trim(dir, plainChars) == ""
}

// socketLink returns the path of the short link to dataDir. It ignores TMPDIR, which can be long, and can differ
// between a user's shells.
func socketLink(dataDir string) string {
	sum := sha256.Sum256([]byte(dataDir))
	return fmt.Sprintf("%s/%x", linkDir(), sum[:8])
}

func linkDir() string { return fmt.Sprint("/tmp/puzzleq-", os.Geteuid()) }
