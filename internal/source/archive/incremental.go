package archive

import (
	"archive/tar"
	"bufio"
	"io"
)

// listedFiles follows a GNU incremental tar, which opens with listings of the
// files to come. Once all have come it is whole, even without an end marker.
type listedFiles struct{ listed, seen int }

func (l *listedFiles) note(header *tar.Header, content io.Reader) {
	const inThisArchive = 'Y'
	if header.Typeflag != gnuFolderListing {
		if tarKind(header) != Folder {
			l.seen++
		}
		return
	}
	for listing := bufio.NewReader(content); ; {
		entry, err := listing.ReadSlice(0)
		if err != nil {
			return // The scan meets a failure to read again.
		}
		if entry[0] == inThisArchive {
			l.listed++
		}
	}
}

// allSeen waits for a file, since until then more listings may be missing.
func (l *listedFiles) allSeen() bool { return l.seen > 0 && l.seen == l.listed }
