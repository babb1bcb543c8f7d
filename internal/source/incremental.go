package source

import (
	"archive/tar"
	"bufio"
	"hash/maphash"
	"io"
	"path"
)

// listedFiles follows a GNU incremental tar, which opens with listings of the
// files to come. Once all have come it is whole, even without an end marker.
type listedFiles struct {
	any, seenFile bool
	// balance is the sum of the hashes of the listed files, less those of the files seen.
	balance uint64
}

func (l *listedFiles) note(header *tar.Header, content io.Reader) {
	const inThisArchive = 'Y'
	if header.Typeflag != gnuFolderListing {
		l.seenFile = true
		name := path.Clean(header.Name)
		l.balance -= maphash.String(nameSeed, path.Dir(name)) ^ maphash.String(nameSeed, path.Base(name))
		return
	}
	l.any = true
	folder := maphash.String(nameSeed, path.Clean(header.Name))
	for listing := bufio.NewReader(content); ; {
		entry, err := listing.ReadSlice(0)
		if err != nil {
			return // The scan meets a failure to read again.
		}
		if entry[0] == inThisArchive {
			l.balance += folder ^ maphash.Bytes(nameSeed, entry[1:len(entry)-1])
		}
	}
}

// allSeen waits for a file, since until then more listings may be missing.
func (l *listedFiles) allSeen() bool { return l.seenFile && l.balance == 0 }
