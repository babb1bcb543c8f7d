package mirror

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A Found is what a path of a [Dir] holds already. It is zero where there is nothing.
type Found struct {
	Exists, IsLink bool
	// SHA256 is that of its content, in hex. It is empty unless the path leads to a regular file that can be read.
	SHA256 string
}

// Find looks at a path that the [Tree] gave.
func (d *Dir) Find(name string) (Found, error) {
	info, err := d.onDisk(name)
	if info == nil {
		return Found{}, err
	}
	found := Found{Exists: true, IsLink: info.Mode().Type() == fs.ModeSymlink}
	// A link may lead out of the directory, which is fine for reading.
	target := filepath.Join(d.disk.Name(), name)
	if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() {
		found.SHA256, _ = Sum(func(w io.Writer) error { return copyFile(w, target) })
	}
	return found, nil
}

// Has reports whether the content is what write produces.
func (f Found) Has(write func(io.Writer) error) (bool, error) {
	if f.SHA256 == "" {
		return false, nil
	}
	sum, err := Sum(write)
	return sum == f.SHA256, err
}

// Sum returns the SHA-256 of what write produces, in hex.
func Sum(write func(io.Writer) error) (string, error) {
	hash := sha256.New()
	if err := write(hash); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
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
