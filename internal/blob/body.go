package blob

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// foldedMark starts a body whose content is folded (see fold.go). It is an empty skippable frame, so the body is still
// valid zstd.
const foldedMark = "\x50\x2a\x4d\x18\x00\x00\x00\x00"

// The options are constant, so the constructors cannot fail.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20),
			zstd.WithEncoderConcurrency(2), zstd.WithZeroFrames(true))
		return encoder
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return decoder
	})
)

// encode compresses plain into the body of a blob.
func encode(plain []byte) []byte {
	if folded := fold(plain); folded != nil {
		return encoder().EncodeAll(folded, append(make([]byte, 0, len(folded)), foldedMark...))
	}
	return encoder().EncodeAll(plain, make([]byte, 0, len(plain)/3))
}

// decode reverses encode. It returns nil if and only if the body is damaged.
func decode(body []byte) []byte {
	frame, folded := bytes.CutPrefix(body, []byte(foldedMark))
	// A damaged mark could still be a skippable frame. zstd would skip it, and return folded bytes as if they were
	// plain.
	var header zstd.Header
	if header.Decode(frame) != nil || header.Skippable {
		return nil
	}
	content, err := decoder().DecodeAll(frame, []byte{})
	switch {
	case err != nil:
		return nil
	case folded:
		return unfold(content)
	}
	return content
}
