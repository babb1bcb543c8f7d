package archive

import (
	"archive/tar"
	"bufio"
	"io"
)

// listedFiles counts the files of a GNU incremental tar, which starts with listings of the files to come. Once all of
// them have been seen, the tar is complete even without an end marker.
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
			return // The listing has ended. After a read error, the scan will get that error too.
		}
		if entry[0] == inThisArchive {
			l.listed++
		}
	}
}

// allSeen reports whether all listed files were seen. It is false before the first file, as more listings may follow.
func (l *listedFiles) allSeen() bool { return l.seen > 0 && l.seen == l.listed }
