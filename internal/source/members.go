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

// memberCost is charged for each member, so that empty ones are not free.
const memberCost = 128

// A scanner calls each for the members of an archive in order, until it fails.
// Every call starts again from the first member.
type scanner func(each func(archive.Member) error) error

// openArchive is an archive being read.
type openArchive struct {
	member  item // what its members have in common; the name is the prefix of theirs
	scan    scanner
	members int // so far
	links   []link
	tree    tree // made only if it has links
	// wanted lists, by the position of a member, the names that links give it.
	wanted map[int][]item
}

// itemFor takes a name within the archive.
func (a *openArchive) itemFor(name string) item {
	it := a.member
	it.name += cmp.Or(label.Escape(name), label.Unnamed)
	return it
}

// readArchive emits the members of it, and its own failure if there is one.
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

// tarScanner reads on in c the first time. After that it takes the same layers off the stored bytes.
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

// readMembers blames cutOff, if set, for a member that ends too early.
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
		w.number(&it) // now, so that repeats of a name keep the archive's order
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

// reasonForMember returns the reason to skip a member that is no folder, or "".
func (w *walker) reasonForMember(name string, kind archive.Kind) string {
	reason := w.rules.Clutter("", name)
	if reason == "" && kind == archive.Special {
		return SkipSpecial
	}
	return reason
}

// credited counts what is read from r as the archive's own bytes, if it is the outermost one.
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
