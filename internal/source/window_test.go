package source

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestWindowReadsWhatIsBehindIt(t *testing.T) {
	t.Parallel()
	data := make([]byte, 3*windowSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	rapid.Check(t, func(t *rapid.T) {
		file := sectionOf(data[:rapid.IntRange(0, len(data)).Draw(t, "size")])
		w := newWindow(file)
		for range 20 {
			offset, size := rapid.Int64Range(-1, file.Size()+1).Draw(t, "offset"), rapid.IntRange(1, 2*windowSize).Draw(t, "length")
			got, want := make([]byte, size), make([]byte, size)
			n, err := w.ReadAt(got, offset)
			if wantN, wantErr := file.ReadAt(want, offset); !bytes.Equal(got[:n], want[:wantN]) || !errors.Is(err, wantErr) {
				t.Fatalf("got %d bytes and %v, want %d and %v", n, err, wantN, wantErr)
			}
		}
	})
}

type readCounter struct{ reads int }

func (c *readCounter) ReadAt(p []byte, _ int64) (int, error) {
	c.reads++
	return len(p), nil
}

func TestWindowJoinsSmallReads(t *testing.T) {
	t.Parallel()
	var file readCounter
	w := newWindow(io.NewSectionReader(&file, 0, 2*windowSize))
	if _, err := io.Copy(io.Discard, io.NewSectionReader(w, 0, 2*windowSize)); err != nil || file.reads != 2 {
		t.Errorf("%d reads, %v", file.reads, err)
	}
}
