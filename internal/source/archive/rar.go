package archive

import (
	"io"
	"strconv"

	"github.com/nwaples/rardecode/v2"
)

// ScanRAR reads a RAR, and credits its bytes if it is the outermost file.
// If it has several volumes, later opens those after the first.
func (u *Unpacker) ScanRAR(first *io.SectionReader, later VolumeOpener, outermost bool, each func(Member) error) error {
	volumes := &rarVolumes{RARHeader: rarHeader(first), u: u, first: first, later: later, outermost: outermost}
	reader, err := openRAR(volumes)
	if err != nil {
		return volumes.explainEnd(err)
	}
	var dictionary int64 // a guess, as the library does not tell
	for {
		header, err := nextInRAR(reader)
		if err != nil {
			return volumes.explainEnd(err)
		}
		content := u.Metered(reader)
		m := rarMember(header)
		// The library keeps its largest dictionary so far, and clears it for each member, however small.
		dictionary = max(dictionary, int64(min(uint64(m.Size), maxDictionary)))
		if !header.Solid {
			if err := u.chargeDictionary(dictionary); err != nil {
				return err
			}
		}
		m.Open = func(use func(io.Reader) error) error {
			if header.Encrypted {
				return ErrEncrypted
			}
			err := use(content)
			if err != nil && volumes.failure != nil {
				return volumes.failure
			}
			return err
		}
		if err := each(m); err != nil {
			return err
		}
		if volumes.Solid && !header.Encrypted {
			// In a solid archive the library would decode the unread rest anyway, so do it here, where it is charged.
			// The error can be ignored: the next call of Next tells whether it ends the archive.
			_, _ = io.Copy(io.Discard, content)
			if err := u.Aborted(); err != nil {
				return err
			}
		}
		if volumes.failure != nil {
			return volumes.failure
		}
	}
}

func openRAR(volumes *rarVolumes) (reader *rardecode.ReadCloser, err error) {
	defer recoverAsError(&err)
	// rarVolumes ignores the name, but the library needs one with a number that it can increment.
	return rardecode.OpenReader("1.rar", rardecode.FileSystem(volumes), rardecode.MaxDictionarySize(maxDictionary))
}

func nextInRAR(reader *rardecode.ReadCloser) (header *rardecode.FileHeader, err error) {
	defer recoverAsError(&err)
	return reader.Next()
}

func rarMember(header *rardecode.FileHeader) Member {
	m := Member{Name: header.Name, Kind: kindOf(header.Mode()), Size: header.UnPackedSize, Target: header.LinkTarget}
	if header.UnKnownSize || m.Size < 0 {
		m.Size = UnknownSize
	}
	if header.Version > 0 {
		m.Name += ";" + strconv.Itoa(header.Version) // as unpacking names a file's older versions
	}
	switch header.LinkType {
	case rardecode.LinkTypeNone:
	case rardecode.LinkTypeHardLink, rardecode.LinkTypeFileCopy:
		m.Kind = HardLink
	default:
		m.Kind = Symlink
	}
	return m
}
