package source

import (
	"bytes"
	"encoding/binary"
	"io"
)

// Package archive/tar takes longer over a header than the solver does over a
// small file. So the usual headers are read here, and a tar goes to the library
// from its first other one on. FuzzPlainHeader holds the two to the same reading.

// Fields of a tar header.
const (
	nameEnd                = 100
	sizeStart, sizeEnd     = 124, 136
	sumStart, sumEnd       = 148, 156
	typeAt                 = 156
	magicStart, magicEnd   = 257, 265
	prefixAt               = 345
	ustarMagic, gnuMagic   = "ustar\x0000", "ustar  \x00"
	plainFile, plainFolder = '0', '5'
)

// scanPlain visits members for as long as their headers are plain, with the bytes passed on the way to each.
func scanPlain(stream *tarStream, visit func(m member, passed int64) error) error {
	content := &plainContent{stream: stream}
	open := func(use func(io.Reader) error) error { return use(content) }
	for {
		before := stream.offset
		m, ok, err := content.next()
		if !ok || err != nil {
			return err
		}
		m.open = open
		if err := visit(m, stream.offset-before); err != nil {
			return err
		}
	}
}

// plainHeader reads the header of a file or folder whose name and size fit their own fields.
func plainHeader(block []byte) (m member, ok bool) {
	if len(block) < blockSize || block[prefixAt] != 0 {
		return m, false
	}
	if magic := string(block[magicStart:magicEnd]); magic != ustarMagic && magic != gnuMagic {
		return m, false
	}
	size, sizeOK := octal(block[sizeStart:sizeEnd])
	if sum, sumOK := octal(block[sumStart:sumEnd]); !sizeOK || !sumOK || sum != headerSum(block) {
		return m, false
	}
	name, _, _ := bytes.Cut(block[:nameEnd], []byte{0})
	switch {
	case block[typeAt] == plainFolder && size == 0:
		return member{name: string(name), kind: memberFolder}, true
	case block[typeAt] == plainFile && !bytes.HasSuffix(name, []byte("/")):
		return member{name: string(name), kind: memberFile, size: size}, true
	}
	return m, false
}

// octal reads digits that only spaces and NULs follow.
func octal(field []byte) (value int64, ok bool) {
	i := 0
	for ; i < len(field) && field[i]&^7 == '0'; i++ {
		value = value<<3 | int64(field[i]&7)
	}
	for _, b := range field[i:] {
		if b != 0 && b != ' ' {
			return 0, false
		}
	}
	return value, i > 0
}

// headerSum adds a header's bytes, with spaces in place of the checksum.
func headerSum(block []byte) int64 {
	const evenBytes = 0x00ff00ff00ff00ff
	var quarters uint64 // four sums of 128 bytes each
	for i := 0; i < blockSize; i += 8 {
		word := binary.LittleEndian.Uint64(block[i : i+8])
		quarters += word&evenBytes + word>>8&evenBytes
	}
	var sum int64
	for ; quarters != 0; quarters >>= 16 {
		sum += int64(uint16(quarters))
	}
	for _, b := range block[sumStart:sumEnd] {
		sum += ' ' - int64(b)
	}
	return sum
}

// A plainContent is what is left of the member after a plain header.
type plainContent struct {
	stream  *tarStream
	left    int64
	padding int64
}

func (c *plainContent) Read(p []byte) (int, error) {
	if c.left == 0 {
		return 0, io.EOF
	}
	n, err := c.stream.Read(p[:min(int64(len(p)), c.left)])
	if c.left -= int64(n); isEOF(err) && c.left > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// next passes the rest of the member, and goes on to the next if its header is plain.
func (c *plainContent) next() (m member, ok bool, err error) {
	if _, err := c.stream.Seek(c.left+c.padding, io.SeekCurrent); err != nil {
		return m, false, err
	}
	c.left, c.padding = 0, 0
	block, err := c.stream.buffer.Peek(blockSize)
	if err != nil {
		return m, false, ignoreEOF(err)
	}
	if m, ok = plainHeader(block); ok {
		c.left, c.padding = m.size, -m.size&(blockSize-1)
		_, err = c.stream.Seek(blockSize, io.SeekCurrent)
	}
	return m, ok, err
}
