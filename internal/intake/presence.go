package intake

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// A presence is what a scan can tell of a path of the batch.
type presence int

const (
	present  presence = iota
	unsought          // it may be there, where the scan could not or was not to look
	absent
)

// AddSource adds to [Options.Folders] a source that was not known at the start. It comes before that source's files.
func (s *Scan) AddSource(folder, source string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.folders[folder] = source
	if s.empty != nil {
		s.empty[folder] = true
	}
}

// noteMet takes an input and its index in the census. It needs s.mu.
func (s *Scan) noteMet(in *Input, counted int) {
	if in.Profile.Foreign {
		s.foreign.add(in.Path)
	}
	if counted >= 0 {
		s.census.met[counted] = true
	}
	if s.isFirst() {
		return
	}
	s.met.add(in.Path)
	if len(s.empty) > 0 && !s.hollow {
		s.empty.meet(in.Path)
	}
}

// presenceOf takes a path that the scan has not met as an input.
func (s *Scan) presenceOf(path string) presence {
	switch {
	case s.passedOver.has(path):
		return present
	case s.mayBeUnread(path) || s.rules.PassesOver(path):
		return unsought
	}
	ofSource := false
	for folder := range folders(path) {
		if s.passedOver.has(folder) {
			return unsought
		}
		if _, named := s.folders[folder]; named {
			ofSource = true
		}
	}
	if s.wasAlone != "" && !ofSource {
		return unsought
	}
	return absent
}

// findOnceAlone looks for an unreadable source that was the only one of an earlier run. The paths
// of that run do not begin with its name, so any path that is under no source may be in it.
func (s *Scan) findOnceAlone(ctx context.Context) error {
	var unreadable []string
	for folder, source := range s.folders {
		if source != "" && s.skips.unreadable[folder] {
			unreadable = append(unreadable, source)
		}
	}
	if len(unreadable) == 0 {
		return nil
	}
	return s.lease.db.Read(ctx, "look up earlier sources", func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			SELECT coalesce(min(source), '') FROM (
			    SELECT origin FROM _puzzleq.batch WHERE id = $1
			    UNION SELECT sources[1] FROM _puzzleq.run WHERE batch_id = $1 AND cardinality(sources) = 1) alone (source)
			WHERE source = ANY ($2)`, s.lease.batch, unreadable).Scan(&s.wasAlone)
	})
}

// emptySources has the sources in which no input has been met, by the folder that their paths are in.
// They all are in "". An empty source is more likely a disk that is not mounted than a wish to empty the batch.
type emptySources map[string]bool

func newEmptySources(folders map[string]string) emptySources {
	e := emptySources{"": true}
	for folder := range folders {
		e[folder] = true
	}
	return e
}

func (e emptySources) meet(input string) {
	for folder := range folders(input) {
		delete(e, folder)
	}
}

// around returns the outermost empty source that a path belongs to.
func (e emptySources) around(path string) (source string, found bool) {
	for folder := range folders(path) {
		if e[folder] {
			return folder, true
		}
	}
	return "", false
}

// isGone reports whether a path is absent from a source that is not empty.
func (s *Scan) isGone(path string, p presence) bool {
	if p != absent {
		return false
	}
	_, spared := s.empty.around(path)
	return !spared
}

// tidies reports whether the scan forgets the skips that are gone. A narrow one does, or every upload would leave its temporary name.
func (s *Scan) tidies() bool { return s.sync || s.IsNarrow() }
