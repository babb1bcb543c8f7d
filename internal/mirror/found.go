package mirror

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Found describes what is already on disk at a path of a [Tree]. It is zero if nothing is there.
type Found struct {
	Exists, IsLink bool
	// SHA256 is the hash of the content, in hex. It is empty unless the path leads to a regular file that can be read.
	SHA256 string
}

// Compare returns what is on disk at a path from the Tree, and whether that equals the output of write.
func (t *Tree) Compare(name string, write func(io.Writer) error) (found Found, same bool, err error) {
	info, err := t.onDisk(name)
	if info == nil {
		return Found{}, false, err
	}
	found = Found{Exists: true, IsLink: info.Mode().Type() == fs.ModeSymlink}
	// A link may lead out of the directory, which is fine for reading.
	target := filepath.Join(t.disk.Name(), diskName(name))
	if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() {
		found.SHA256, _ = Sum(func(w io.Writer) error { return copyFile(w, target) })
	}
	if found.SHA256 == "" {
		return found, false, nil
	}
	sum, err := Sum(write)
	return found, sum == found.SHA256, err
}

// Sum returns the SHA-256 of what write produces, in hex.
func Sum(write func(io.Writer) error) (string, error) {
	hash := sha256.New()
	if err := write(hash); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Size returns how many bytes write produces.
func Size(write func(io.Writer) error) (int64, error) {
	var size byteCount
	err := write(&size)
	return int64(size), err
}

type byteCount int64

func (n *byteCount) Write(p []byte) (int, error) {
	*n += byteCount(len(p))
	return len(p), nil
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
