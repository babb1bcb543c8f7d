package local

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// TokenPath is the file that [Token] keeps in home.
func TokenPath(home string) string { return filepath.Join(home, "token") }

// Token returns the home's token for the web page, and makes one if there is none.
func Token(home string) (string, error) {
	path := TokenPath(home)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = makeToken(path); err == nil {
			info, err = os.Lstat(path)
		}
	}
	if err != nil {
		return "", err
	}
	if int(owner(info).Uid) != os.Geteuid() || !info.Mode().IsRegular() || info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("%s is not private to this user, so others may know it; delete it, and a new one is made", path)
	}
	token, err := os.ReadFile(path)
	return strings.TrimSpace(string(token)), err
}

// makeToken writes a new token to a temporary file and hard-links that to path. If several processes race, the first
// link wins, and nobody reads a half-written token.
func makeToken(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), privateMode()); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".token-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintln(file, rand.Text())
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
