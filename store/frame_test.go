package store

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestFramesGiveTheirBytesBack(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	sizes := []int{frameBlock - 1, frameBlock, frameBlock + 1, 2*frameBlock + 13}
	for size := range 80 {
		sizes = append(sizes, size, rng.IntN(5000))
	}
	for _, size := range sizes {
		for _, symbols := range []int{1, 2, 3, 40, 250, 256} {
			plain := make([]byte, size)
			for i := range plain {
				plain[i] = byte(' ' + rng.IntN(symbols))
			}
			frame := compress(plain)
			if got, err := decompress(frame); err != nil || got == nil || !bytes.Equal(got, plain) {
				t.Fatalf("%d bytes of %d symbols came back as %d bytes: %v", size, symbols, len(got), err)
			}
			if symbols == 2 && size > 1000 && len(frame) > size/5 {
				t.Errorf("%d bytes of two symbols take %d", size, len(frame))
			}
			frame[len(frame)-5] ^= 1
			if got, err := decompress(frame); err == nil && !bytes.Equal(got, plain) {
				t.Fatalf("damage to %d bytes of %d symbols went unnoticed", size, symbols)
			}
		}
	}
}
