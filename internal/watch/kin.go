package watch

import "slices"

// A kinSet has the keys of some files.
type kinSet map[uint64]bool

// keys are those of a file's label, and of its members as they were and as they are.
func (f *file) keys() [3][]uint64 {
	if f.change == nil {
		return [3][]uint64{f.kin, f.content.memberKin}
	}
	return [3][]uint64{f.kin, f.content.memberKin, f.change.content.memberKin}
}

func (s kinSet) add(f *file) {
	for _, keys := range f.keys() {
		for _, key := range keys {
			s[key] = true
		}
	}
}

func (s kinSet) meets(f *file) bool {
	for _, keys := range f.keys() {
		if slices.ContainsFunc(keys, func(key uint64) bool { return s[key] }) {
			return true
		}
	}
	return false
}

// withKin returns the files with all that bear on them, or lie under their labels, and with the kin of those.
func (w *Watcher) withKin(files []*file) map[*file]bool {
	chosen, labels, kin := map[*file]bool{}, map[string]bool{}, kinSet{}
	choose := func(f *file) {
		chosen[f], labels[f.label] = true, true
		kin.add(f)
	}
	for _, f := range files {
		choose(f)
	}
	for before := 0; before < len(chosen); {
		before = len(chosen)
		for _, f := range w.files {
			if (kin.meets(f) || isUnderAny(f.label, labels)) && !chosen[f] {
				choose(f)
			}
		}
	}
	return chosen
}
