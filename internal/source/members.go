package source

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/archive"
	"github.com/puzzleq/puzzleq/internal/source/format"
)

// memberCost is charged to the expansion budget for each member, so that empty members are not free.
const memberCost = 128

// A scanner calls each for the members of an archive in order, until each returns an error. Every scan starts again
// from the first member.
type scanner func(each func(archive.Member) error) error

// openArchive is an archive being read.
type openArchive struct {
	member  item // the template for its members; its name is the prefix of their names
	scan    scanner
	members int // how many the first scan has seen
	links   []link
	tree    tree // made only if it has links
	// wanted maps the position of a member to the names under which links reach it.
	wanted map[int][]item
}

// itemFor returns the item for a name within the archive.
func (a *openArchive) itemFor(name string) item {
	it := a.member
	it.name += cmp.Or(label.Escape(name), label.Unnamed)
	return it
}

// readArchive emits the members of an archive, and then the archive's own error, if any.
func (w *walker) readArchive(it item, c content, kind format.Kind, depth int) {
	a := &openArchive{member: item{size: unknownSize, depth: depth, link: it.link, file: it.file}}
	if it.lone {
		w.unprefixed = true
	} else {
		w.number(&it)
		a.member.name = label.Numbered(it.name, it.nth) + "/"
	}
	var err error
	if kind == format.Tar {
		a.scan = w.tarScanner(it, c)
		err = w.readMembers(a, it.cutOff)
	} else {
		err = w.readIndexed(a, it, c, kind)
	}
	if errors.Is(err, archive.ErrSpanned) {
		err = spannedZip(it.name)
	}
	w.settle(it, blameSplit(err, it.cutOff))
}

// tarScanner returns a scanner for a tar. The first scan of a compressed tar continues reading c. Later scans
// decompress the stored bytes again from the start.
func (w *walker) tarScanner(it item, c content) scanner {
	started := false
	return func(each func(archive.Member) error) error {
		var peel func(r io.Reader, layers []format.Kind) error
		peel = func(r io.Reader, layers []format.Kind) error {
			if len(layers) == 0 {
				return w.unpacker.ScanTar(r, len(c.layers) > 0, each)
			}
			return w.unpacker.Decompress(layers[0], r, func(r io.Reader) error { return peel(r, layers[1:]) })
		}
		if started || len(c.layers) == 0 {
			return peel(w.credited(it, c.fromStart()), c.layers)
		}
		started = true
		return peel(c.Reader, nil)
	}
}

// readIndexed reads a zip, a 7z or a RAR, whose libraries need all of the file at once.
func (w *walker) readIndexed(a *openArchive, it item, c content, kind format.Kind) error {
	file, brokeOff := c.stored, error(nil)
	if file == nil || len(c.layers) > 0 {
		spooled := &replay{stream: c.Reader}
		defer spooled.close()
		if file, brokeOff = spooled.whole(); w.unpacker.Aborted() != nil {
			return brokeOff
		}
	}
	outermost := it.depth == 0 && len(c.layers) == 0
	a.scan = func(each func(archive.Member) error) error {
		switch kind {
		case format.Zip:
			return w.unpacker.ScanZip(file, outermost, each)
		case format.SevenZip:
			return w.unpacker.Scan7z(file, outermost, each)
		}
		var volumes openFiles
		defer volumes.close()
		later, err := w.laterVolumes(it, c, file, &volumes)
		if err != nil {
			return err
		}
		return w.unpacker.ScanRAR(file, later, outermost, each)
	}
	return cmp.Or(brokeOff, w.readMembers(a, nil))
}

// readMembers reads all members, and then follows the links. If cutOff is set, it is the error to report for a member
// that ends too early.
func (w *walker) readMembers(a *openArchive, cutOff error) error {
	var encrypted error // reported once, for the archive
	err := a.scan(func(m archive.Member) error {
		if err := w.unpacker.Charge(memberCost); err != nil {
			return err
		}
		if it, err := w.readMember(a, m); errors.Is(err, archive.ErrEncrypted) {
			encrypted = archive.ErrEncrypted
		} else {
			w.settle(it, blameSplit(err, cutOff))
		}
		return w.unpacker.Aborted()
	})
	w.followLinks(a)
	return cmp.Or(err, encrypted)
}

func (w *walker) readMember(a *openArchive, m archive.Member) (item, error) {
	name := trimDotSlash(m.Name)
	a.members++
	it := a.itemFor(name)
	switch m.Kind {
	case archive.Folder:
		return it, nil
	case archive.Symlink, archive.HardLink:
		w.number(&it) // before the link is followed, so that repeated names are numbered in the archive's order
		n := newNode(m, a.members-1)
		a.links = append(a.links, link{it, name, n})
		n.target, n.err = targetOf(m)
		return it, nil
	}
	if it.size = m.Size; w.skipped(it, w.reasonForMember(name, m.Kind)) {
		return it, nil
	}
	return it, m.Open(func(r io.Reader) error { return w.read(it, r, nil) })
}

// reasonForMember returns the reason to skip a member other than a folder, or "".
func (w *walker) reasonForMember(name string, kind archive.Kind) string {
	reason := w.rules.Clutter("", name)
	if reason == "" && kind == archive.Special {
		return SkipSpecial
	}
	return reason
}

// credited wraps r so that reading it raises the expansion budget. Only the outermost archive's bytes count.
func (w *walker) credited(it item, r io.Reader) io.Reader {
	if it.depth > 0 {
		return r
	}
	return w.unpacker.Credited(r)
}

func trimDotSlash(name string) string {
	for strings.HasPrefix(name, "./") {
		name = strings.TrimLeft(name[1:], "/")
	}
	return name
}
