package source

import (
	"cmp"
	"errors"
	"io"
	"math"
	"path"
	"slices"
)

// A link's target may come before or after it, and no content is kept. So
// links wait until the archive has been read, and a second scan delivers them.

const (
	// maxLinkBytes bounds the memory of waiting links: about 100,000 of them.
	maxLinkBytes = 24 << 20
	linkOverhead = 200
	// maxLinkTarget is the limit of macOS, and maxLinkHops that of Linux.
	maxLinkTarget = 1024
	maxLinkHops   = 40
)

type link struct {
	item     item
	target   string // a clean path from the archive's root
	position int
	// before is the position that the target must precede. As in unpacking, a
	// hard link takes the file of its own time, and a symlink the final one.
	before int
	// source is the position of the member to deliver, or 0 for the first
	// that is named target.
	source int
	done   bool
}

type linkTable struct {
	inOrder []*link
	byName  map[string]*link
	bytes   int
}

var errScanDone = errors.New("scan done")

func (w *walker) deferLink(a *archive, it item, m member, position int) error {
	target := m.target
	if target == "" && m.size <= maxLinkTarget {
		err := m.open(func(r io.Reader) error {
			text, err := io.ReadAll(io.LimitReader(r, maxLinkTarget+1))
			target = string(text)
			return err
		})
		if err != nil {
			return err
		}
	}
	name, hard := path.Clean(m.name), m.kind == memberHardLink
	it.size = unknownSize
	if target == "" || len(target) > maxLinkTarget {
		w.skipped(it, SkipLinkNoFile)
		return nil
	}
	if !hard && !path.IsAbs(target) {
		target = path.Dir(name) + "/" + target
	}
	if a.links.bytes += linkOverhead + len(it.name) + len(target); a.links.bytes > maxLinkBytes {
		w.skipped(it, SkipTooManyLinks)
		return nil
	}
	// Numbered now, so that repeats of a name keep the archive's order.
	w.number(&it)
	l := &link{item: it, target: path.Clean(target), position: position, before: math.MaxInt}
	if hard {
		l.before = position
	}
	a.links.inOrder = append(a.links.inOrder, l)
	if a.links.byName == nil {
		a.links.byName = map[string]*link{}
	}
	if l.target != name || !hard {
		a.links.byName[name] = l
	}
	return nil
}

// resolve follows l through other links, also to folders, to a member's name.
func (t *linkTable) resolve(l *link) (name string, ok bool) {
	name = l.target
	for range maxLinkHops {
		next, rest := t.firstLinkOn(name)
		if next == nil || next.position > l.before {
			return name, true
		}
		l.before = next.before
		if name = path.Clean(next.target + rest); len(name) > maxLinkTarget {
			break
		}
	}
	return "", false
}

func (t *linkTable) firstLinkOn(name string) (l *link, rest string) {
	for end := 1; end <= len(name); end++ {
		if end == len(name) || name[end] == '/' {
			if l := t.byName[name[:end]]; l != nil {
				return l, name[end:]
			}
		}
	}
	return nil, ""
}

// followLinks emits every waiting link, with its target's content if it can.
// A scan that fails here has failed before, and was reported then.
func (w *walker) followLinks(a *archive, namesRepeat bool) {
	wanted := map[string][]*link{}
	for _, l := range a.links.inOrder {
		if w.aborted() != nil {
			return
		}
		if name, ok := a.links.resolve(l); ok {
			wanted[name] = append(wanted[name], l)
		} else {
			l.done = true
			w.settle(l.item, errLinkLoop)
		}
	}
	partial := a.partlyKept()
	// With repeated names, the right target may lie in the part that was not kept.
	if len(wanted) > 0 && (!partial || !namesRepeat) {
		if namesRepeat {
			_ = w.scanTargets(a, wanted, chooseLatest)
		}
		_ = w.scanTargets(a, wanted, func(m member, position int, links []*link) []*link {
			return w.deliver(m, position, links, partial)
		})
	}
	reason := SkipLinkNoFile
	if partial {
		reason = SkipLinkInStream
	}
	for _, l := range a.links.inOrder {
		if !l.done && w.aborted() == nil {
			w.skipped(l.item, reason)
		}
	}
}

// scanTargets calls found for each file that links wait for; found returns
// those of them that go on waiting.
func (w *walker) scanTargets(a *archive, wanted map[string][]*link, found func(member, int, []*link) []*link) error {
	position := 0
	return a.scan(func(m member) error {
		position++
		name := path.Clean(m.name)
		if links := wanted[name]; m.kind == memberFile && len(links) > 0 {
			if wanted[name] = found(m, position, links); len(wanted[name]) == 0 {
				delete(wanted, name)
			}
		}
		if len(wanted) == 0 {
			return errScanDone
		}
		return cmp.Or(w.budget.charge(int64(len(wanted[name]))), w.halted())
	})
}

// chooseLatest leaves each link with the last file of its name that it can see.
func chooseLatest(_ member, position int, links []*link) []*link {
	for _, l := range links {
		if position < l.before {
			l.source = position
		}
	}
	return links
}

// deliver emits m under the name of each link that it is the source of.
func (w *walker) deliver(m member, position int, links []*link, partial bool) []*link {
	isDue := func(l *link) bool { return l.source == 0 || l.source == position }
	if !slices.ContainsFunc(links, isDue) {
		return links
	}
	err := m.open(func(r io.Reader) error {
		return withSpooled(r, func(data *io.SectionReader) error {
			for _, l := range links {
				if isDue(l) && w.budget.charge(min(data.Size(), w.maxFileSize)) == nil && w.halted() == nil {
					l.done, l.item.size = true, data.Size()
					again := io.NewSectionReader(data, 0, data.Size())
					w.settle(l.item, w.read(l.item, again, again))
				}
			}
			return nil
		})
	})
	for _, l := range links {
		if err != nil && isDue(l) && !partial {
			l.done = true
			w.settle(l.item, err)
		}
	}
	return slices.DeleteFunc(links, isDue)
}
