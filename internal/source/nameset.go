package source

import "hash/maphash"

// nameSet counts names by 64-bit fingerprint. It is an open-addressed table
// because a million names then take 16 MiB, half of what a map needs.
type nameSet struct {
	seed    maphash.Seed
	slots   []uint64 // 0 is an empty slot
	used    int
	repeats map[uint64]int
	// repeated is how many calls to add met a name again.
	repeated int
}

func newNameSet() *nameSet {
	return &nameSet{seed: maphash.MakeSeed(), slots: make([]uint64, 256), repeats: map[uint64]int{}}
}

// add returns how many times name has been added, this time included.
func (s *nameSet) add(name string) int {
	fingerprint := s.fingerprint(name)
	slot := s.find(fingerprint)
	if *slot != 0 {
		s.repeated++
		s.repeats[fingerprint]++
		return s.repeats[fingerprint] + 1
	}
	*slot = fingerprint
	if s.used++; s.used > len(s.slots)/4*3 {
		s.grow()
	}
	return 1
}

func (s *nameSet) has(name string) bool { return *s.find(s.fingerprint(name)) != 0 }

func (s *nameSet) fingerprint(name string) uint64 { return max(maphash.String(s.seed, name), 1) }

func (s *nameSet) find(fingerprint uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	i := fingerprint & mask
	for s.slots[i] != 0 && s.slots[i] != fingerprint {
		i = (i + 1) & mask
	}
	return &s.slots[i]
}

func (s *nameSet) grow() {
	old := s.slots
	s.slots = make([]uint64, 2*len(old))
	for _, fingerprint := range old {
		if fingerprint != 0 {
			*s.find(fingerprint) = fingerprint
		}
	}
}
