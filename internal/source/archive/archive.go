// Package archive reads the members of tar, zip, 7z and RAR archives, and decompresses files. It guards against
// decompression bombs, excessive allocations and panics in the libraries. It opens no files, and never uses a member's
// name as a path.
package archive

import (
	"io"
	"io/fs"
	"math"
	"slices"

	"go4.org/readerutil"
)

// Kind is what a member would be if it were unpacked.
type Kind int

// The kinds of member.
const (
	File Kind = iota
	Folder
	Symlink
	HardLink
	Special
)

// UnknownSize is the size of a member that declares none.
const UnknownSize = -1

// A Member is one entry of an archive of any format.
type Member struct {
	Name string // as stored
	Kind Kind
	Size int64
	// Target is where a link points. It is empty if the format stores that as the link's content.
	Target string
	// Open calls use with the content. It works once, and only until the scan moves on.
	Open func(use func(io.Reader) error) error
}

// An Unpacker reads one outermost archive at a time, with all that is nested in it. Its Scan methods call each for the
// members in order, until each returns an error.
type Unpacker struct {
	budget
	halted func() error
}

// NewUnpacker lets an archive expand to ratio times its size, or without a
// cap if ratio is negative. All decoding stops once halted returns an error.
func NewUnpacker(ratio int64, halted func() error) *Unpacker {
	return &Unpacker{budget{ratio: ratio}, halted}
}

// Aborted returns the error that ends the outermost archive, if there is one.
func (u *Unpacker) Aborted() error {
	if err := u.Refusal(); err != nil {
		return err
	}
	return u.halted()
}

// Join reads parts as one file.
func Join(parts ...readerutil.SizeReaderAt) *io.SectionReader {
	// The library stops at an empty part.
	parts = slices.DeleteFunc(slices.Clone(parts), func(part readerutil.SizeReaderAt) bool { return part.Size() == 0 })
	whole := readerutil.NewMultiReaderAt(parts...)
	return io.NewSectionReader(whole, 0, whole.Size())
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsDir():
		return Folder
	case mode&fs.ModeSymlink != 0:
		return Symlink
	case mode.IsRegular():
		return File
	}
	return Special
}

func declaredSize(size uint64) int64 { return int64(min(size, math.MaxInt64)) }
