package textfile_test

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/textfile"
)

func TestNewBuffer(t *testing.T) {
	for _, size := range []int{0, 1, 2<<20 - 1, 2 << 20, 5<<20 + 1} {
		if buffer := textfile.NewBuffer(size); len(buffer) != 0 || cap(buffer) != size {
			t.Errorf("got %d bytes and room for %d, want room for %d", len(buffer), cap(buffer), size)
		}
	}
}
