package source

import (
	"io"
	"strconv"

	"github.com/nwaples/rardecode/v2"
)

// rarScanner reads a RAR. With uncredited set, the budget has yet to be told of its bytes.
func (w *walker) rarScanner(set rarSet, uncredited bool) scanner {
	return func(each func(member) error) error {
		volumes := &rarVolumes{rarSet: set, w: w, uncredited: uncredited}
		defer volumes.files.close()
		uncredited = false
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
			content := w.metered(reader)
			m := rarMember(header)
			// The library keeps its largest dictionary, and wipes it for each member, however small.
			dictionary = max(dictionary, int64(min(uint64(m.size), maxDictionary)))
			if !header.Solid {
				if err := w.budget.chargeDictionary(dictionary); err != nil {
					return err
				}
			}
			m.open = func(use func(io.Reader) error) error {
				if header.Encrypted {
					return errEncrypted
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
			if set.Solid && !header.Encrypted {
				// The library would decode the rest too, but free of charge. It
				// also tells next whether a fault here ends the archive.
				_, _ = io.Copy(io.Discard, content)
				if err := w.aborted(); err != nil {
					return err
				}
			}
			if volumes.failure != nil {
				return volumes.failure
			}
		}
	}
}

func openRAR(volumes *rarVolumes) (reader *rardecode.ReadCloser, err error) {
	defer recoverAsError(&err)
	// The volumes come in order whatever they are called, but the library counts in the name.
	return rardecode.OpenReader("1.rar", rardecode.FileSystem(volumes), rardecode.MaxDictionarySize(maxDictionary))
}

func nextInRAR(reader *rardecode.ReadCloser) (header *rardecode.FileHeader, err error) {
	defer recoverAsError(&err)
	return reader.Next()
}

func rarMember(header *rardecode.FileHeader) member {
	m := member{name: header.Name, kind: kindOf(header.Mode()), size: header.UnPackedSize, target: header.LinkTarget}
	if header.UnKnownSize || m.size < 0 {
		m.size = unknownSize
	}
	if header.Version > 0 {
		m.name += ";" + strconv.Itoa(header.Version) // as unpacking names a file's older versions
	}
	switch header.LinkType {
	case rardecode.LinkTypeNone:
	case rardecode.LinkTypeHardLink, rardecode.LinkTypeFileCopy:
		m.kind = memberHardLink
	default:
		m.kind = memberSymlink
	}
	return m
}
