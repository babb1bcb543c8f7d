package source

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// maxWindow bounds the history that an xz or zstd stream may ask for. It is
// twice what xz -9 uses, and the limit of the zstd program itself.
const maxWindow = 128 << 20

// decoders keeps what is costly to make, for folders of small compressed files.
type decoders struct {
	buffers freeList[bufio.Reader]
	gzip    freeList[gzip.Reader]
	zstd    freeList[zstd.Decoder]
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
func (w *walker) decompress(f format, r io.Reader, use func(io.Reader) error) error {
	packed := w.decoders.buffered(r)
	defer w.decoders.buffers.put(packed)
	var (
		decoder io.Reader
		err     error
	)
	switch f {
	case formatGzip:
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
	case formatBzip2:
		decoder = &paddedBzip2{bzip2.NewReader(packed), packed}
	case formatXZ:
		decoder, err = newXZReader(packed)
	default:
		frames := w.decoders.zstd.take()
		if frames == nil {
			frames, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxWindow))
			if err != nil {
				return err
			}
		}
		defer w.decoders.zstd.put(frames)
		decoder, err = frames, frames.Reset(packed)
	}
	if err != nil {
		return err
	}
	return use(w.metered(decoder))
}

// paddedStreams joins gzip streams and ignores zeros after them, which bsdtar
// adds when it writes to a pipe.
type paddedStreams struct {
	packed  *bufio.Reader
	next    func() (io.Reader, error)
	current io.Reader
}

func (s *paddedStreams) Read(p []byte) (n int, err error) {
	if s.current == nil {
		if err := skipZeros(s.packed); err != nil {
			return 0, err
		}
		if s.current, err = s.next(); isEOF(err) {
			return 0, io.ErrUnexpectedEOF
		} else if err != nil {
			return 0, err
		}
	}
	if n, err = s.current.Read(p); isEOF(err) {
		s.current, err = nil, nil
	}
	return n, err
}

// paddedBzip2 ignores the same padding, which its decoder takes for a bad stream.
type paddedBzip2 struct {
	decoder io.Reader
	packed  *bufio.Reader
}

const errAfterBzip2 = bzip2.StructuralError("bad magic value in continuation file")

func (b *paddedBzip2) Read(p []byte) (int, error) {
	n, err := b.decoder.Read(p)
	if errors.Is(err, errAfterBzip2) && isEOF(skipZeros(b.packed)) {
		err = io.EOF
	}
	return n, err
}

// skipZeros stops before the next byte that is not zero, or returns io.EOF.
func skipZeros(r *bufio.Reader) error {
	for {
		b, err := r.ReadByte()
		if err != nil {
			return err
		}
		if b != 0 {
			return r.UnreadByte()
		}
	}
}
