package source

import (
	"errors"
	"io"
	"io/fs"

	"github.com/nwaples/rardecode/v2"

	"github.com/puzzleq/puzzleq/internal/source/format"
)

// rarSet is the one or more volumes of a RAR.
type rarSet struct {
	format.RARHeader
	first  *io.SectionReader
	pathOf func(number int) string // nil if there is only one
}

// findRARSet returns the volumes that start with stored, the bytes of c.
func (w *walker) findRARSet(it item, c content, stored *io.SectionReader) (rarSet, error) {
	set := rarSet{first: stored}
	head := make([]byte, format.BlockSize)
	n, _ := stored.ReadAt(head, 0) // The library meets a failure again.
	header, ok := format.RARHeaderOf(head[:n])
	if !ok {
		header.Solid = true // The library takes longer headers, and a solid RAR must be charged in full.
	}
	if set.RARHeader = header; !set.Volume {
		return set, nil
	}
	if c.path == "" || len(c.layers) > 0 {
		return set, errVolumeNotOnDisk
	}
	number, pathOf := format.RARVolumes(c.path)
	if number > 0 {
		return set, w.laterPart(pathOf(0))
	}
	for number++; w.isFile(pathOf(number)); number++ {
		if err := w.checkPart(it, pathOf(number)); err != nil {
			return set, err
		}
	}
	set.pathOf = pathOf
	return set, nil
}

var (
	errVolumeNotOnDisk = &problem{message: "is part of a split archive, a RAR in volumes, which is read only from disk; put them all in a folder, and give that"}
	errVolumeOrder     = &problem{message: "is part of a split archive whose volumes are misnamed or mixed up; name them NAME.part1.rar, NAME.part2.rar and so on"}
)

// rarVolumes is the file system in which the library finds the volumes during one scan.
type rarVolumes struct {
	rarSet
	w          *walker
	uncredited bool
	opened     int
	files      openFiles
	failure    error // why the next volume could not be opened
}

// Open returns the next volume, whatever the name.
func (v *rarVolumes) Open(string) (fs.File, error) {
	section := v.first
	if v.opened > 0 {
		if v.pathOf == nil {
			return nil, fs.ErrNotExist
		}
		v.files.close()
		path := v.pathOf(v.opened)
		if !v.w.isFile(path) {
			v.failure = missingVolume(path)
			return nil, v.failure
		}
		var err error
		if section, err = v.files.open(v.w.files, path); err != nil {
			v.failure = unreadablePart(path, err)
			return nil, v.failure
		}
	}
	v.opened++
	if v.uncredited {
		v.w.budget.packed += section.Size()
	}
	return rarVolume{io.NewSectionReader(haltingReader{v.w, section}, 0, section.Size())}, nil
}

// missingVolume is to the library a file that does not exist. Old volumes do
// not say which is the last, so that is an error only in the middle of a member.
func missingVolume(path string) error {
	return &problem{missingPart(path).message, fs.ErrNotExist}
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
	return ignoreEOF(err)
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
