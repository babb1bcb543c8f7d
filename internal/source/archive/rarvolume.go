package archive

import (
	"errors"
	"io"
	"io/fs"

	"github.com/nwaples/rardecode/v2"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

var errVolumeOrder = problem.New("is part of a split archive whose volumes are misnamed or mixed up; name them NAME.part1.rar, NAME.part2.rar and so on")

// A VolumeOpener returns a volume of a RAR, counting from 0. For one that is missing, its error wraps
// [fs.ErrNotExist]. Old volumes do not say which is the last, so that ends a scan only within a member.
type VolumeOpener func(number int) (*io.SectionReader, error)

// IsRARVolume reports whether a RAR is one of several files that make up the archive.
func IsRARVolume(stored io.ReaderAt) bool { return rarHeader(stored).Volume }

func rarHeader(stored io.ReaderAt) format.RARHeader {
	head := make([]byte, format.BlockSize)
	n, _ := stored.ReadAt(head, 0) // The library meets a failure again.
	header, ok := format.RARHeaderOf(head[:n])
	if !ok {
		header.Solid = true // The library takes longer headers, and a solid RAR must be charged in full.
	}
	return header
}

// rarVolumes is the file system in which the library finds the volumes during one scan.
type rarVolumes struct {
	format.RARHeader
	u         *Unpacker
	first     *io.SectionReader
	later     VolumeOpener // nil if there is only one
	outermost bool
	opened    int
	failure   error // why the next volume could not be opened
}

// Open returns the next volume, whatever the name.
func (v *rarVolumes) Open(string) (fs.File, error) {
	section := v.first
	if v.opened > 0 {
		if v.later == nil {
			return nil, fs.ErrNotExist
		}
		if section, v.failure = v.later(v.opened); v.failure != nil {
			return nil, v.failure
		}
	}
	v.opened++
	if v.outermost {
		v.u.Credit(section.Size())
	}
	return rarVolume{io.NewSectionReader(haltingReader{v.u, section}, 0, section.Size())}, nil
}

// explainEnd returns nil if the error that ends a scan means that the archive is whole.
func (v *rarVolumes) explainEnd(err error) error {
	switch {
	case errors.Is(err, rardecode.ErrUnexpectedArcEnd) && v.failure != nil:
		return v.failure
	case errors.Is(err, rardecode.ErrUnexpectedArcEnd):
		return errTruncated
	case errors.Is(err, rardecode.ErrBadVolumeNumber), errors.Is(err, rardecode.ErrInvalidFileBlock) && v.Volume:
		return errVolumeOrder
	}
	return problem.IgnoreEOF(err)
}

// rarVolume fails when the library skips past its end, which would pass for the end of the archive.
type rarVolume struct{ *io.SectionReader }

func (v rarVolume) Seek(offset int64, whence int) (int64, error) {
	position, err := v.SectionReader.Seek(offset, whence)
	if err == nil && position > v.Size() {
		err = errTruncated
	}
	return position, err
}

func (rarVolume) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }
func (rarVolume) Close() error               { return nil }
