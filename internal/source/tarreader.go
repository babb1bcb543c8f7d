package source

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"io"

	"github.com/puzzleq/puzzleq/internal/source/format"
)

// tarReader is a [tar.Reader] with a shortcut. The library spends longer on a
// header than the whole walk spends on a small file, so the headers of plain
// files are read here. Every other header is left to it, and so is every doubt.
type tarReader struct {
	stream *tarStream
	// library is set while only it knows where the current member ends.
	library *tar.Reader
	// Otherwise these are the bytes of content and of padding before the next header.
	left, padding int64
	err           error // with which the content broke off

	plain   tar.Header
	skipped [format.BlockSize]byte
}

// Next returns a header that is valid until the next call. Of a plain file it
// has only the type, the name and the size.
func (r *tarReader) Next() (*tar.Header, error) {
	if r.library == nil {
		if err := r.skipRest(); err != nil {
			return nil, err
		}
		if name, size, ok := parsePlainHeader(r.stream.bufferedBlock()); ok {
			r.plain.Typeflag, r.plain.Name, r.plain.Size = tar.TypeReg, name, size
			r.expect(size)
			_, err := r.stream.Seek(format.BlockSize, io.SeekCurrent)
			return &r.plain, err
		}
		r.library = tar.NewReader(r.stream)
	}
	header, err := r.library.Next()
	switch {
	case header == nil, isSparse(header):
	case header.Typeflag == tar.TypeReg:
		r.expect(header.Size)
	case header.Typeflag == tar.TypeDir:
		r.expect(0)
	}
	return header, err
}

// expect takes over from the library, at the start of a member's content.
func (r *tarReader) expect(size int64) {
	r.library, r.left, r.padding = nil, size, -size&(format.BlockSize-1)
}

func (r *tarReader) Read(p []byte) (n int, err error) {
	switch {
	case r.library != nil:
		return r.library.Read(p)
	case r.err != nil:
		return 0, r.err
	case r.left == 0:
		return 0, io.EOF
	}
	n, err = r.stream.Read(p[:min(int64(len(p)), r.left)])
	r.left -= int64(n)
	switch {
	case ignoreEOF(err) != nil:
		r.err = err
	case r.left == 0:
		return n, io.EOF
	case err != nil:
		r.err = io.ErrUnexpectedEOF
	}
	return n, r.err
}

// skipRest moves to the next header. As in the library, a tar that ends within padding ends cleanly.
func (r *tarReader) skipRest() error {
	if r.left > 0 && r.err == nil {
		// A seek does not notice the end of a file, so the last byte is read.
		if _, r.err = r.stream.Seek(r.left-1, io.SeekCurrent); r.err == nil {
			r.left = 1
			_, _ = fill(r, r.skipped[:], 1) // A failure stays in r.err.
		}
	}
	if r.err != nil {
		return r.err
	}
	_, err := fill(r.stream, r.skipped[:r.padding], int(r.padding))
	return err
}

// parsePlainHeader accepts only the ustar or GNU header of a regular file, with
// octal numbers and without a link, a prefix or any later field.
func parsePlainHeader(block []byte) (name string, size int64, ok bool) {
	const (
		modeAt, userAt, groupAt, sizeAt, timeAt, sumAt, typeAt = 100, 108, 116, 124, 136, 148, 156
		linkAt, magicAt, ownerAt, majorAt, minorAt, prefixAt   = 157, 257, 265, 329, 337, 345
	)
	if len(block) < format.BlockSize || block[typeAt] != tar.TypeReg || block[linkAt] != 0 || !format.IsZero(block[prefixAt:]) {
		return "", 0, false
	}
	if magic := string(block[magicAt:ownerAt]); magic != "ustar\x0000" && magic != "ustar  \x00" {
		return "", 0, false
	}
	ok = true
	number := func(start, end int) int64 {
		value, isOctal := parseOctal(block[start:end])
		ok = ok && isOctal
		return value
	}
	for _, unused := range [...][2]int{{modeAt, userAt}, {userAt, groupAt}, {groupAt, sizeAt}, {timeAt, sumAt}, {majorAt, minorAt}, {minorAt, prefixAt}} {
		number(unused[0], unused[1])
	}
	size, sum := number(sizeAt, timeAt), number(sumAt, typeAt)
	// The checksum counts its own field as spaces.
	if !ok || sum != sumOfBytes(block)-sumOfBytes(block[sumAt:typeAt])+(typeAt-sumAt)*' ' {
		return "", 0, false
	}
	stored, _, _ := bytes.Cut(block[:modeAt], []byte{0})
	return string(stored), size, true
}

// parseOctal accepts digits, if any, that are followed only by spaces and NULs.
func parseOctal(field []byte) (value int64, ok bool) {
	i := 0
	for ; i < len(field) && field[i]-'0' < 8; i++ {
		value = value<<3 | int64(field[i]-'0')
	}
	for _, b := range field[i:] {
		if b != 0 && b != ' ' {
			return 0, false
		}
	}
	return value, true
}

// sumOfBytes adds up at most a block, eight bytes at a time, in four lanes of 16 bits.
func sumOfBytes(data []byte) int64 {
	const lowBytes = 0x00ff_00ff_00ff_00ff
	var lanes uint64
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		lanes += word&lowBytes + word>>8&lowBytes
	}
	return int64(lanes&0xffff + lanes>>16&0xffff + lanes>>32&0xffff + lanes>>48)
}
