package watch

import (
	"cmp"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

// A Pass is a snapshot of the sources, which the caller applies to the batch as one run.
type Pass struct {
	Entries []*naming.Entry
	Pairing naming.Pairing // of Entries
	// Unsettled has the labels of the files that are being written. Their
	// entries are old or guessed, and serve only to tell which tests must wait.
	Unsettled map[string]bool
	// Incomplete has the labels under which a file that is gone may still come back.
	Incomplete map[string]bool

	watcher *Watcher
	at      time.Time
	atRest  bool
}

func (w *Watcher) newPass(now time.Time) *Pass {
	p := &Pass{Unsettled: map[string]bool{}, watcher: w, at: now, atRest: w.isAtRest(now)}
	hasInput, awaited := map[string]bool{}, map[string]bool{}
	for f := range w.changed {
		final, isUpload := naming.UploadOf(f.label)
		if p.Unsettled[f.label], awaited[f.label] = true, true; isUpload {
			p.Unsettled[final], awaited[final] = true, true
		}
	}
	for _, f := range w.files {
		if p.Entries = append(p.Entries, f.content.entries...); len(f.content.entries) > 0 {
			delete(awaited, f.label)
		}
		if f.content.inputs {
			hasInput[f.source], hasInput[""] = true, true
		}
	}
	for label := range awaited {
		if label != "" && w.options.Spec.Rules.Clutter("", label) == "" {
			p.Entries = append(p.Entries, new(w.options.Spec.Look(source.File{Path: label, Name: label, Nth: 1, Data: []byte{}}, false)))
		}
	}
	p.Pairing = naming.Pair(p.Entries, w.options.Spec.Rules)
	if p.Incomplete = w.awaySources(hasInput); !p.atRest {
		p.Incomplete[""] = true
	}
	return p
}

// isAtRest reports whether the sources have been quiet for long enough to treat a file that is gone as deleted. The
// wait is needed because a folder that is being replaced loses its files one by one.
func (w *Watcher) isAtRest(now time.Time) bool {
	rest := w.options.Settle
	if w.wasBare {
		rest = max(rest, unfinishedWait) // a source that was gone or empty may be coming back file by file
	}
	if !w.restOwed.IsZero() && now.Sub(w.restOwed) >= rest+maxWait {
		return true
	}
	for f := range w.changed {
		if !f.change.examined || f.content.inputs || f.content.unfinished {
			return false
		}
	}
	return now.Sub(w.lastChange) >= rest
}

// awaySources returns the labels of the sources that may be only temporarily unavailable, like a disk that is not
// mounted. Those are the sources that are gone and, only with Sync as in any run, those that have lost all their
// inputs.
func (w *Watcher) awaySources(hasInput map[string]bool) map[string]bool {
	away, bare := map[string]bool{}, map[string]bool{}
	for label, path := range w.sources {
		w.hadInput[label] = w.hadInput[label] || hasInput[label]
		exists := stampOf(path).Exists()
		if exists && (hasInput[label] || !w.options.Sync) {
			continue
		}
		if bare[label] = true; exists && !w.hadInput[label] {
			continue
		}
		if away[label] = true; !w.bare[label] {
			w.options.Logger.Warn("a source is gone or has no input; its files stay in the batch", "source", path)
		}
	}
	w.bare, w.wasBare = bare, w.wasBare || len(bare) > 0
	return away
}

// Done records that the pass has been applied to the batch.
func (p *Pass) Done() {
	w := p.watcher
	if w.passed, w.settledAt, w.restOwed = true, (time.Time{}), cmp.Or(w.restOwed, p.at); p.atRest {
		w.restOwed, w.wasBare = time.Time{}, len(w.bare) > 0
	}
}

// Doubt makes the watcher read a file again. Call it if the file does not match its entry in the pass.
func (p *Pass) Doubt(path string) {
	if f := p.watcher.files[path]; f != nil {
		p.watcher.unsettle(f, p.watcher.now())
	}
	p.watcher.events.add(path)
}
