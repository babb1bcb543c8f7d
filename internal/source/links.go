package source

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/source/archive"
)

// In an archive, a link's target may come before or after the link. So links are followed only after the first scan. A
// second scan then lists the names, and a third reads the files that the links lead to.

// linkedCost is charged to the expansion budget for each name in a linked folder. Such a name takes memory but no room
// in the archive, and a few links can multiply to billions of names.
const linkedCost = 1024

// A link is an archive member that is a link, and has yet to be followed.
type link struct {
	item item
	name string // within the archive, and not escaped
	node *node
}

var errScanDone = errors.New("scan done")

// targetOf returns where a link points. Zip and 7z store that as the link's content.
func targetOf(m archive.Member) (target string, err error) {
	if target = m.Target; target == "" && m.Size < maxPathLength {
		err = m.Open(func(r io.Reader) error {
			text, err := io.ReadAll(io.LimitReader(r, maxPathLength))
			target = string(text)
			return err
		})
	}
	if err == nil && (target == "" || m.Kind == archive.Symlink && len(target) >= maxPathLength) {
		err = errDanglingLink
	}
	return target, err
}

// followLinks emits the files that each link of an archive leads to, as if the archive were unpacked on disk.
func (w *walker) followLinks(a *openArchive) {
	if len(a.links) == 0 || w.unpacker.Aborted() != nil {
		return
	}
	err := a.scan(func(m archive.Member) error {
		if a.tree.nodes = append(a.tree.nodes, newNode(m, len(a.tree.nodes))); len(a.tree.nodes) == a.members {
			return errScanDone
		}
		return w.unpacker.Aborted()
	})
	if len(a.tree.nodes) < a.members {
		for _, l := range a.links {
			w.settle(l.item, cmp.Or(err, io.ErrUnexpectedEOF))
		}
		return
	}
	a.tree.index(a.links)
	a.wanted = map[int][]item{}
	for _, l := range a.links {
		w.walkNode(a, l.item, l.name, l.node, []string{l.node.name})
	}
	if len(a.wanted) > 0 && w.unpacker.Aborted() == nil {
		w.deliver(a)
	}
}

// walkNode is the counterpart of walkFound inside an archive. It walks n, which was reached under name. The trail
// detects loops: it holds the link that the walk began at, then the folders entered since.
func (w *walker) walkNode(a *openArchive, it item, name string, n *node, trail []string) {
	target, err := a.tree.follow(n, w.unpacker.Charge)
	switch {
	case w.unpacker.Aborted() != nil:
	case errors.Is(err, errLeavesArchive):
		w.skipped(it, cmp.Or(w.rules.Clutter("", name), SkipLinkNoFile))
	case err != nil:
		if !w.skipped(it, w.rules.Clutter("", name)) {
			w.settle(it, err)
		}
	case target.kind != archive.Folder:
		if w.number(&it); !w.skipped(it, w.reasonForMember(name, target.kind)) {
			a.wanted[target.content] = append(a.wanted[target.content], it)
		}
	case n.kind == archive.Symlink && w.skipped(it, w.rules.Clutter("", name+"/")):
	case target.name == "." || strings.HasPrefix(trail[0], prefixOf(target.name)) || slices.Contains(trail, target.name):
		w.settle(it, errLinkLoop)
	default:
		trail = append(trail, target.name)
		for _, child := range a.tree.children(target.name) {
			inner := prefixOf(name) + child
			if w.unpacker.Charge(linkedCost+int64(len(inner))) != nil || w.halted() != nil {
				return
			}
			w.walkNode(a, a.itemFor(inner), inner, a.tree.find(path.Join(target.name, child)), trail)
		}
	}
}

// deliver scans the archive again, and emits each wanted member under the names that links give it.
func (w *walker) deliver(a *openArchive) {
	position := -1
	err := a.scan(func(m archive.Member) error {
		position++
		if items := a.wanted[position]; items != nil {
			delete(a.wanted, position)
			if err := m.Open(func(r io.Reader) error { return w.readAsEach(items, m.Size, r) }); err != nil {
				w.settleEach(items, err)
			}
		}
		if len(a.wanted) == 0 {
			return errScanDone
		}
		return w.unpacker.Aborted()
	})
	for _, position := range slices.Sorted(maps.Keys(a.wanted)) {
		w.settleEach(a.wanted[position], cmp.Or(err, io.ErrUnexpectedEOF))
	}
}

// readAsEach reads the same content once for each item. Every copy is charged to the expansion budget.
func (w *walker) readAsEach(items []item, size int64, r io.Reader) error {
	spooled := &replay{stream: r}
	defer spooled.close()
	for _, it := range items {
		if err := w.unpacker.Aborted(); err != nil {
			return err
		}
		it.size = size
		w.settle(it, w.read(it, w.unpacker.Metered(spooled.fromStart()), nil))
	}
	return nil
}

func (w *walker) settleEach(items []item, err error) {
	for _, it := range items {
		w.settle(it, err)
	}
}
