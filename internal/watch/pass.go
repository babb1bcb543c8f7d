package watch

import (
	"context"
	"maps"
	"slices"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/source"
)

// A Pass is one reading of the sources, or of a part: [Pass.Read], [Pass.Unread], and once the batch has it all, [Pass.Done].
type Pass struct {
	watcher *Watcher
	due     map[*file]bool
	chosen  map[*file]bool // nil if it is whole
	reading reading
}

func (w *Watcher) newPass(due []*file) *Pass {
	p := &Pass{watcher: w, due: make(map[*file]bool, len(due))}
	for _, f := range due {
		p.due[f] = true
	}
	// The entries of an only source have no label in common.
	if w.inStep && w.files[w.sources[""]] == nil && !slices.ContainsFunc(due, w.needsWholePass) {
		p.chosen = w.withKin(due)
	}
	return p
}

// needsWholePass is true of settings, which bear on files that are no kin of theirs, and
// of an archive that has lost all its inputs: only a whole scan spares a source that has none left.
func (w *Watcher) needsWholePass(f *file) bool {
	was, is := &f.content, f.latest()
	return was.governs || is.governs || w.options.Sync && was.inputs && !is.inputs
}

// Labels returns what the pass answers for, with all under it, unless it is whole.
func (p *Pass) Labels() (labels []string, whole bool) {
	for f := range p.chosen {
		labels = append(labels, f.label)
	}
	return labels, p.chosen == nil
}

// Widen makes the pass whole, before it is read.
func (p *Pass) Widen() { p.chosen = nil }

func (p *Pass) covers(f *file) bool { return p.chosen == nil || p.chosen[f] }

// Read visits the entries of the pass's files, apart from those that have not settled.
func (p *Pass) Read(ctx context.Context, visit func(source.Entry) (Finding, error)) (err error) {
	w, wanted := p.watcher, map[*file]bool{}
	for _, f := range w.files {
		if p.covers(f) && f.stamp.exists() && (f.change == nil || p.due[f] || p.chosen != nil && f.isSettled()) {
			wanted[f] = true
		}
	}
	s := everything()
	if p.chosen != nil {
		s = selectFiles(p.chosen)
	}
	p.reading, err = w.read(ctx, s, wanted, visit)
	return err
}

// lacks reports whether the pass tells the batch that a file is not there.
func (p *Pass) lacks(f *file) bool {
	return p.covers(f) && !f.stamp.exists() && (p.due[f] || !p.watcher.gone[f])
}

// Unread is what a scan must know of the files that a pass has not read.
type Unread struct {
	// Withheld has the labels that the pass answers for, and had to leave for later.
	Withheld      []string
	Settings      []*icpc.Setting
	HidesSettings bool // a file that may have more cannot be read
}

// Unread is known once the pass has been read.
func (p *Pass) Unread() Unread {
	u := Unread{Withheld: slices.Collect(maps.Keys(p.reading.strange))}
	for _, f := range p.watcher.files {
		if p.reading.contents[f] != nil || p.lacks(f) {
			continue
		}
		u.Settings, u.HidesSettings = append(u.Settings, f.content.settings...), u.HidesSettings || f.content.hidesSettings
		if p.covers(f) {
			u.Withheld = append(u.Withheld, f.label)
		}
	}
	return u
}

// Done notes that the batch has what was read. It takes those of the pass's labels that the batch keeps, though the source lacks them.
func (p *Pass) Done(missing []string) {
	w := p.watcher
	for f, content := range p.reading.contents {
		f.stored, f.content, f.change, f.failures = f.stamp, *content, nil, 0
		delete(w.changed, f)
	}
	for key, f := range w.files {
		switch {
		case p.lacks(f) && !p.reading.strange[f.label]:
			delete(w.files, key)
			delete(w.gone, f)
		case f.change != nil && !f.stored.exists() && p.covers(f):
			f.stored = unknown
		}
	}
	for _, label := range missing {
		ghost := w.newFile("", label)
		if w.files[ghost.key()] != nil {
			continue
		}
		w.files[ghost.key()] = ghost
		if w.options.Sync {
			w.gone[ghost] = true // it was spared only for as long as its source has no input
		}
	}
	w.inStep = true
}
