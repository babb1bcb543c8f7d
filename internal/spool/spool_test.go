package spool

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestSpoolReturnsWhatWasPutAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	var s Spool
	defer s.Close()
	rng := rand.New(rand.NewPCG(1, 0))
	var put, got [][]byte
	var extents []Extent
	for i := range 60 {
		size := []int{0, 1, 5000, maxMemory / 3, maxMemory + 1}[rng.IntN(5)]
		put = append(put, bytes.Repeat([]byte{byte(i)}, size))
		extents = append(extents, test.Must(s.Put(put[i])))
		got = append(got, test.Must(s.Get(extents[i])))
	}
	for i, at := range extents {
		if !bytes.Equal(got[i], put[i]) || !bytes.Equal(test.Must(s.Get(at)), put[i]) {
			t.Errorf("item %d of %d bytes has changed", i, len(put[i]))
		}
	}
	if files := test.Must(os.ReadDir(dir)); len(files) > 0 {
		t.Errorf("a killed process would leave %v", files)
	}
}

func TestSpoolNeedsNoFolderUntilItIsLarge(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir()+"/none")
	var s Spool
	test.Must(s.Put(make([]byte, maxMemory)))
	if _, err := s.Put([]byte("x")); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("got %v, want an error that names TMPDIR", err)
	}
}

func TestSmallItemsComeBackInAnyOrder(t *testing.T) {
	var s Spool
	defer s.Close()
	rng := rand.New(rand.NewPCG(1, 0))
	var put [][]byte
	var extents []Extent
	var inOrder []int
	for i := range 2 * maxMemory / 500 {
		put, inOrder = append(put, bytes.Repeat([]byte{byte(i), byte(i >> 8)}, rng.IntN(500))), append(inOrder, i)
		extents = append(extents, test.Must(s.Put(put[i])))
	}
	for _, i := range append(inOrder, rng.Perm(len(put))...) {
		if !bytes.Equal(test.Must(s.Get(extents[i])), put[i]) {
			t.Fatalf("item %d has changed", i)
		}
	}
}
