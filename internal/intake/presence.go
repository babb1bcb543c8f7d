package intake

// A presence is what a scan can tell of a path of the batch.
type presence int

const (
	present  presence = iota
	unsought          // it may be there, where the scan could not or was not to look
	absent
)

// noteMet needs s.mu.
func (s *Scan) noteMet(inputs []Input, news arrivals, skips []Skip) {
	for i := range inputs {
		if s.met.add(inputs[i].Path); !s.hollow {
			s.empty.meet(inputs[i].Path)
		}
	}
	for i := range news.versions {
		if v := &news.versions[i]; v.Replaces == 0 {
			s.newcomers.add(v.Path, v.Sum)
		}
	}
	for i := 0; s.sync && i < len(skips); i++ {
		s.skipped.add(skips[i].Path)
	}
}

func (s *Scan) presenceOf(path string) presence {
	switch {
	case s.isFirst() || s.met.has(path) || s.passedOver.has(path):
		return present
	case s.mayBeUnread(path) || s.rules.PassesOver(path):
		return unsought
	}
	for folder := range folders(path) {
		if s.passedOver.has(folder) {
			return unsought
		}
	}
	return absent
}

// emptySources has the sources in which no input has been met, by the folder that their paths are in.
// They all are in "". An empty source is more likely a disk that is not mounted than a wish to empty the batch.
type emptySources map[string]bool

func newEmptySources(folders []string) emptySources {
	e := emptySources{"": true}
	for _, folder := range folders {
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

// syncRemoves reports whether [Options.Sync] takes a path out of the batch.
func (s *Scan) syncRemoves(path string) bool {
	if !s.sync || s.presenceOf(path) != absent {
		return false
	}
	_, spared := s.empty.around(path)
	return !spared
}
