package source

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

var nameSeed = maphash.MakeSeed()

// nameHash is never 0, which marks a free slot.
func nameHash(name string) uint64 { return max(maphash.String(nameSeed, name), 1) }

// nameCounts counts names. Few of them repeat, so only those have a counter.
type nameCounts struct {
	nameSet
	repeats map[uint64]int32
}

// count returns how many times name has been counted, this time included.
func (c *nameCounts) count(name string) int {
	if c.add(name) {
		return 1
	}
	if c.repeats == nil {
		c.repeats = map[uint64]int32{}
	}
	hash := nameHash(name)
	c.repeats[hash]++
	return 1 + int(c.repeats[hash])
}

// nameSet keeps names by their hash, in about 10 bytes each however long they
// are. Its shards grow one at a time, so growing takes little more memory.
type nameSet struct{ shards [256]shard }

// add reports whether name is new.
func (s *nameSet) add(name string) bool {
	hash := nameHash(name)
	return s.shards[byte(hash)].add(hash)
}

func (s *nameSet) has(name string) bool {
	hash := nameHash(name)
	return s.shards[byte(hash)].has(hash)
}

// A shard is a hash table with linear probing, at most 7/8 full.
type shard struct {
	slots []uint64
	used  int
}

func (s *shard) has(hash uint64) bool { return s.used > 0 && *s.slotOf(hash) == hash }

func (s *shard) add(hash uint64) bool {
	if s.used >= len(s.slots)*7/8 {
		s.grow()
	}
	slot := s.slotOf(hash)
	if *slot == hash {
		return false
	}
	*slot = hash
	s.used++
	return true
}

// slotOf returns the slot that has hash, or else the free one where it belongs.
func (s *shard) slotOf(hash uint64) *uint64 {
	size := uint64(len(s.slots))
	i, _ := bits.Mul64(hash, size)
	for s.slots[i] != hash && s.slots[i] != 0 {
		if i++; i == size {
			i = 0
		}
	}
	return &s.slots[i]
}

// grow adds a quarter, and whatever the allocator rounds that up to.
func (s *shard) grow() {
	old := s.slots
	s.slots = slices.Grow([]uint64(nil), len(old)+len(old)/4+8)
	s.slots = s.slots[:cap(s.slots)]
	for _, hash := range old {
		if hash != 0 {
			*s.slotOf(hash) = hash
		}
	}
}
