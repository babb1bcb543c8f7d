package source

import (
	"bufio"
	"compress/bzip2"
	"encoding/binary"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/puzzleq/puzzleq/internal/source/format"
)

// maxWindow bounds the history that an xz or zstd stream may ask for. It is
// twice what xz -9 uses, and the limit of the zstd program itself.
const maxWindow = 128 << 20

// decoders keeps what is costly to make, for folders of small compressed files.
type decoders struct {
	buffers   freeList[bufio.Reader]
	inflaters freeList[inflater]
	gzip      freeList[gzip.Reader]
	zstd      freeList[zstd.Decoder]
}

type freeList[T any] []*T

func (l *freeList[T]) put(value *T) { *l = append(*l, value) }

// take returns nil if the list is empty.
func (l *freeList[T]) take() *T {
	if len(*l) == 0 {
		return nil
	}
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}

func (d *decoders) buffered(r io.Reader) *bufio.Reader {
	buffer := d.buffers.take()
	if buffer == nil {
		return bufio.NewReaderSize(struct{ io.Reader }{r}, streamBufferSize)
	}
	buffer.Reset(r)
	return buffer
}

func (d *decoders) close() {
	for _, decoder := range d.zstd {
		decoder.Close()
	}
}

// decompress calls use with the expanded, metered content of r.
func (w *walker) decompress(f format.Kind, r io.Reader, use func(io.Reader) error) error {
	end := &paddedEnd{r: r}
	packed := w.decoders.buffered(end)
	defer w.decoders.buffers.put(packed)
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
		member := w.decoders.gzip.take()
		if member == nil {
			member = new(gzip.Reader)
		}
		defer w.decoders.gzip.put(member)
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
		decoder, err = w.newLZMAFileReader(packed)
	case format.LZ4:
		frames := lz4.NewReader(lz4Input{packed})
		defer frames.Reset(nil) // hands its blocks on to the next file
		decoder = &padded{frames, packed, end, lz4.ErrInvalidFrame}
	case format.Brotli:
		decoder = brotli.NewReader(packed)
	case format.Snappy:
		decoder = s2.NewReader(packed, s2.ReaderAllocBlock(streamBufferSize))
	default:
		frames := w.decoders.zstd.take()
		if frames == nil {
			frames, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxWindow))
			if err != nil {
				return err
			}
		}
		defer w.decoders.zstd.put(frames)
		end.magicSize = frameMagicSize
		decoder, err = &padded{frames, packed, end, zstd.ErrMagicMismatch}, frames.Reset(packed)
	}
	if err != nil {
		return err
	}
	return use(w.metered(decoder))
}

// frameMagicSize is the same in zstd and LZ4.
const frameMagicSize = 4

// skipFrames passes over skippable frames, and tells LZ4 from zstd by what follows.
func skipFrames(packed *bufio.Reader) (format.Kind, error) {
	for {
		header, err := packed.Peek(frameMagicSize + 4)
		switch found := format.Signature(header).Kind; {
		case ignoreEOF(err) != nil:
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
