package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
)

const (
	// pieceEntries is how many entries are encoded at a time, which limits the extra memory.
	pieceEntries = 4096
	// A cache file is deleted when no run has used it for maxIdle, or when newer ones add up to maxBytes.
	maxIdle, maxBytes = 30 * 24 * time.Hour, 1 << 30
)

var errForeign = errors.New("the file is damaged, or from another version")

// write stores a header, the pieces, and then a SHA-256 over the seal and both. The seal itself is not stored: a file
// that was written under another seal just fails the checksum.
func write(path, seal string, files []File, entries []*naming.Entry) error {
	kept := make([]*naming.Entry, 0, len(files))
	for _, f := range files {
		kept = append(kept, entries[f.First:f.End]...)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	sum := sealed(seal)
	out := gob.NewEncoder(io.MultiWriter(file, sum))
	err = out.Encode(headerOf(files))
	for some := range slices.Chunk(kept, pieceEntries) {
		err = cmp.Or(err, out.Encode(pieceOf(some)))
	}
	_, sumErr := file.Write(sum.Sum(nil))
	if err := errors.Join(err, sumErr, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func sealed(seal string) hash.Hash {
	sum := sha256.New()
	sum.Write([]byte(seal))
	return sum
}

func read(path, seal string) ([]File, []naming.Entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	sum, end := sealed(seal), max(len(data)-sha256.Size, 0)
	if sum.Write(data[:end]); !bytes.Equal(sum.Sum(nil), data[end:]) {
		return nil, nil, errForeign
	}
	var h header
	in := gob.NewDecoder(bytes.NewReader(data))
	if err := in.Decode(&h); err != nil {
		return nil, nil, err
	}
	files, count := h.files()
	entries := make([]naming.Entry, count)
	for some := range slices.Chunk(entries, pieceEntries) {
		var p piece
		if err := in.Decode(&p); err != nil {
			return nil, nil, err
		}
		p.fill(some)
	}
	return files, entries, nil
}

// trim deletes the least recently used cache files; see maxIdle and maxBytes.
func trim(dir string, now time.Time) {
	var files []fs.FileInfo
	listed, _ := os.ReadDir(dir)
	for _, file := range listed {
		if info, err := file.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var newer int64
	for _, file := range files {
		if newer >= maxBytes || now.Sub(file.ModTime()) > maxIdle {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
		newer += file.Size()
	}
}
