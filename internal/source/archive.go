package source

import (
	"cmp"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/format"
)

type memberKind int

const (
	memberFile memberKind = iota
	memberFolder
	memberSymlink
	memberHardLink
	memberSpecial
)

// member is one entry of an archive of any format.
type member struct {
	name string // as stored
	kind memberKind
	size int64
	// target is where a link points, unless that is the link's content.
	target string
	// open calls its argument with the content. It works once, and only
	// until the scan moves on.
	open func(use func(io.Reader) error) error
}

// scanner calls each for the members of an archive in order, until it fails.
// Every call starts again from the first member.
type scanner func(each func(member) error) error

// archive is an archive being read.
type archive struct {
	prefix string // of its members' labels
	depth  int    // of its members
	link   string // see [Entry.Link]
	scan   scanner
	// partlyKept reports that later scans see only the start of the archive.
	partlyKept func() bool
	links      linkTable
	// cutOff is that of a tar's item, and also concerns the member in which the tar ends.
	cutOff *problem
}

// readArchive emits the members of it, and its own failure if there is one.
func (w *walker) readArchive(it item, c content, f format.Kind, depth int) {
	a := &archive{depth: depth, link: it.link, partlyKept: func() bool { return false }}
	if it.lone {
		w.unprefixed = true
	} else {
		w.number(&it)
		a.prefix = label.Numbered(it.name, it.nth) + "/"
	}
	readIndexed := func(stored *io.SectionReader) error {
		// A spooled archive has been credited while it was copied.
		uncredited := it.depth == 0 && stored == c.stored
		switch f {
		case format.Zip:
			a.scan = w.zipScanner(it, stored, uncredited)
		case format.SevenZip:
			a.scan = w.sevenZipScanner(stored, uncredited)
		default:
			set, err := w.findRARSet(it, c, stored)
			if err != nil {
				return err
			}
			a.scan = w.rarScanner(set, uncredited)
		}
		return w.readMembers(a)
	}
	var err error
	switch {
	case f == format.Tar:
		a.scan, a.cutOff = w.tarScanner(it, c), it.cutOff
		a.partlyKept = func() bool { return c.recorded != nil && c.recorded.overflowed }
		err = w.readMembers(a)
	case c.stored != nil && len(c.layers) == 0:
		err = readIndexed(c.stored)
	default:
		err = withSpooled(c.Reader, readIndexed)
	}
	w.settle(it, it.blameSplit(err))
}

func (w *walker) readMembers(a *archive) error {
	var encrypted error // reported once, for the archive
	repeatedBefore, position := w.repeats, 0
	err := a.scan(func(m member) error {
		position++
		if err := w.budget.charge(memberCost); err != nil {
			return err
		}
		if m.kind == memberFolder {
			return w.halted()
		}
		it, err := w.readMember(a, m, position)
		if errors.Is(err, errEncrypted) {
			encrypted = errEncrypted
		} else {
			it.cutOff = a.cutOff
			w.settle(it, it.blameSplit(err))
		}
		return w.aborted()
	})
	if w.aborted() == nil {
		w.followLinks(a, w.repeats > repeatedBefore)
	}
	return cmp.Or(err, encrypted)
}

func (w *walker) readMember(a *archive, m member, position int) (item, error) {
	name := trimDotSlash(m.name)
	it := item{name: a.prefix + cmp.Or(label.Escape(name), label.Unnamed), size: m.size, depth: a.depth, link: a.link}
	reason := w.rules.Clutter("", name)
	if m.kind == memberSpecial {
		reason = cmp.Or(reason, SkipSpecial)
	}
	if m.kind == memberFile && a.links.byName != nil {
		delete(a.links.byName, path.Clean(m.name)) // The file takes the link's place.
	}
	switch {
	case w.skipped(it, reason):
		return it, nil
	case m.kind == memberFile:
		return it, m.open(func(r io.Reader) error { return w.read(it, r, nil) })
	}
	return it, w.deferLink(a, it, m, position)
}

// aborted returns the error that ends the outermost archive, if there is one.
func (w *walker) aborted() error {
	if w.budget.spent {
		return errBudgetSpent
	}
	return w.halted()
}

func trimDotSlash(name string) string {
	for strings.HasPrefix(name, "./") {
		name = strings.TrimLeft(name[1:], "/")
	}
	return name
}

func kindOf(mode fs.FileMode) memberKind {
	switch {
	case mode.IsDir():
		return memberFolder
	case mode&fs.ModeSymlink != 0:
		return memberSymlink
	case mode.IsRegular():
		return memberFile
	}
	return memberSpecial
}

func declaredSize(size uint64) int64 { return int64(min(size, math.MaxInt64)) }

// verified fails at the end of a member whose size or checksum is wrong.
type verified struct {
	r         io.Reader
	left      int64
	sum, want uint32
	// sumOptional says that a checksum of 0 means none.
	sumOptional bool
}

func (v *verified) Read(p []byte) (int, error) {
	n, err := v.r.Read(p)
	v.left -= int64(n)
	v.sum = crc32.Update(v.sum, crc32.IEEETable, p[:n])
	switch {
	case v.left < 0:
		return 0, errChecksum
	case !isEOF(err):
	case v.left > 0:
		err = io.ErrUnexpectedEOF
	case v.sum != v.want && (v.want != 0 || !v.sumOptional):
		err = errChecksum
	}
	return n, err
}
