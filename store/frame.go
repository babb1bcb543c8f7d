package store

import (
	"encoding/binary"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/huff0"
	"github.com/klauspost/compress/zstd"
)

// A blob is a standard zstd frame (RFC 8878) whose blocks hold Huffman-coded
// literals and no matches. A grid is noise in two symbols: a search for matches
// shrinks it by another tenth at three times the cost, and the library's encoder
// cannot be told to leave the search out.
const (
	// frameStart is the magic number; flags for a 4-byte size and a checksum; and a window of one block.
	frameStart = "\x28\xb5\x2f\xfd" + "\x84" + "\x38"
	frameBlock = 128 << 10

	rawBlock, codedBlock = 0 << 1, 2 << 1
	// codedLiterals announces four streams with their table, and sizes of 18 bits.
	codedLiterals = 2 | 3<<2
	// codedOverhead is the literals' header, and the count of matches after them.
	codedOverhead = 5 + 1
)

var (
	coders = sync.Pool{New: func() any { return &huff0.Scratch{Reuse: huff0.ReusePolicyNone} }}
	// The options are constant, so the constructor cannot fail.
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return decoder
	})
)

func compress(plain []byte) []byte {
	coder := coders.Get().(*huff0.Scratch)
	defer coders.Put(coder)
	frame := append(make([]byte, 0, len(plain)/3+64), frameStart...)
	frame = binary.LittleEndian.AppendUint32(frame, uint32(len(plain)))
	for rest, last := plain, 0; last == 0; {
		block := rest[:min(len(rest), frameBlock)]
		if rest = rest[len(block):]; len(rest) == 0 {
			last = 1
		}
		coded, _, err := huff0.Compress4X(block, coder)
		if size := len(coded) + codedOverhead; err != nil || size >= len(block) {
			frame = append(appendBytes(frame, 3, uint64(last|rawBlock|len(block)<<3)), block...)
		} else {
			frame = appendBytes(frame, 3, uint64(last|codedBlock|size<<3))
			frame = appendBytes(frame, 5, codedLiterals|uint64(len(block))<<4|uint64(len(coded))<<22)
			frame = append(append(frame, coded...), 0)
		}
	}
	return binary.LittleEndian.AppendUint32(frame, uint32(xxhash.Sum64(plain)))
}

// appendBytes appends the count lowest bytes of value, the lowest first.
func appendBytes(b []byte, count int, value uint64) []byte {
	return binary.LittleEndian.AppendUint64(b, value)[:len(b)+count]
}

// decompress checks the checksum. Its result is never nil without an error.
func decompress(frame []byte) ([]byte, error) { return decompressor().DecodeAll(frame, []byte{}) }
