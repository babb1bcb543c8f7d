package archive

import (
	"bufio"
	"compress/bzip2"
	"encoding/binary"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// maxWindow bounds the history that an xz or zstd stream may ask for. It is
// twice what xz -9 uses, and the limit of the zstd program itself.
const maxWindow = 128 << 20

// bufferSize matches a pipe's capacity, and still fits a CPU's cache.
const bufferSize = 64 << 10

// These readers are pooled, since creating one costs more than reading a small compressed file.
var (
	buffers      = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, bufferSize) }}
	flateReaders = sync.Pool{New: func() any { return flate.NewReader(nil) }}
	gzipReaders  = sync.Pool{New: func() any { return new(gzip.Reader) }}
	zstdReaders  sync.Pool
)

func buffered(r io.Reader) *bufio.Reader {
	buffer := buffers.Get().(*bufio.Reader)
	buffer.Reset(r)
	return buffer
}

func release(buffer *bufio.Reader) {
	buffer.Reset(nil)
	buffers.Put(buffer)
}

// Decompress calls use with the decompressed content of r, which is charged to the budget.
func (u *Unpacker) Decompress(f format.Kind, r io.Reader, use func(io.Reader) error) error {
	end := &paddedEnd{r: r}
	packed := buffered(end)
	defer release(packed)
	var (
		decoder io.Reader
		err     error
	)
	if f == format.Skippable {
		if f, err = skipFrames(packed); err != nil {
			return err
		}
	}
	switch f {
	case format.Gzip:
		member := gzipReaders.Get().(*gzip.Reader)
		defer gzipReaders.Put(member)
		decoder = &paddedStreams{packed: packed, next: func() (io.Reader, error) {
			err := member.Reset(packed)
			member.Multistream(false)
			return member, err
		}}
	case format.Zlib:
		decoder = &paddedStreams{packed: packed, next: func() (io.Reader, error) { return zlib.NewReader(packed) }}
	case format.Bzip2:
		end.magicSize = len("BZ")
		decoder = &padded{bzip2.NewReader(packed), packed, end, errAfterBzip2}
	case format.XZ:
		decoder, err = newXZReader(packed)
	case format.LZMA:
		decoder, err = u.newLZMAFileReader(packed)
	case format.LZ4:
		frames := lz4.NewReader(lz4Input{packed})
		defer frames.Reset(nil) // returns its buffers to the library's pool
		decoder = &padded{frames, packed, end, lz4.ErrInvalidFrame}
	case format.Brotli:
		decoder = brotli.NewReader(packed)
	case format.Snappy:
		decoder = s2.NewReader(packed, s2.ReaderAllocBlock(bufferSize))
	default:
		frames, reused := zstdReaders.Get().(*zstd.Decoder)
		if !reused {
			frames, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxWindow))
			if err != nil {
				return err
			}
		}
		defer zstdReaders.Put(frames)
		end.magicSize = frameMagicSize
		decoder, err = &padded{frames, packed, end, zstd.ErrMagicMismatch}, frames.Reset(packed)
	}
	if err != nil {
		return err
	}
	return use(u.Metered(decoder))
}

// frameMagicSize is the same in zstd and LZ4.
const frameMagicSize = 4

// skipFrames passes over skippable frames, and tells LZ4 from zstd by what follows.
func skipFrames(packed *bufio.Reader) (format.Kind, error) {
	for {
		header, err := packed.Peek(frameMagicSize + 4)
		switch found := format.Signature(header).Kind; {
		case problem.IgnoreEOF(err) != nil:
			return found, err
		case found == format.LZ4:
			return found, nil
		case found != format.Skippable || len(header) < frameMagicSize+4:
			return format.Zstd, nil
		}
		size := int64(len(header)) + int64(binary.LittleEndian.Uint32(header[frameMagicSize:]))
		if _, err := io.CopyN(io.Discard, packed, size); err != nil {
			return format.Zstd, err
		}
	}
}
