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

// A VolumeOpener returns a volume of a RAR, counting from 0. If the volume is missing, the error wraps
// [fs.ErrNotExist]. Old RARs do not mark their last volume, so for them that error is a failure only within a member.
type VolumeOpener func(number int) (*io.SectionReader, error)

// IsRARVolume reports whether a RAR is one of several files that make up the archive.
func IsRARVolume(stored io.ReaderAt) bool { return rarHeader(stored).Volume }

func rarHeader(stored io.ReaderAt) format.RARHeader {
	head := make([]byte, format.BlockSize)
	n, _ := stored.ReadAt(head, 0) // After a read error, the library will get that error too.
	header, ok := format.RARHeaderOf(head[:n])
	if !ok {
		header.Solid = true // The library accepts longer headers. Assume solid, so that all decoding is charged.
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

// explainEnd translates the error that ended a scan. It returns nil for the normal end of the archive.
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

// rarVolume fails when the library seeks past its end. The library would take that for the normal end of the archive.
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
