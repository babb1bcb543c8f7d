package naming

import "iter"

// chains is a map from hashes to lists. Most lists have one value, and a slice for
// each would double the memory that a million expected answers take. The zero value is empty.
type chains[T any] struct {
	latest map[uint64]int32 // 1 + an index of links
	links  []link[T]
}

type link[T any] struct {
	value    T
	previous int32
}

func (c *chains[T]) add(key uint64, value T) {
	if c.latest == nil {
		c.latest = map[uint64]int32{}
	}
	c.links = append(c.links, link[T]{value, c.latest[key]})
	c.latest[key] = int32(len(c.links))
}

// hasMore reports whether a key has more than n values.
func (c *chains[T]) hasMore(key uint64, n int) bool {
	for range c.at(key) {
		if n--; n < 0 {
			return true
		}
	}
	return false
}

// at yields a key's values, the latest first.
func (c *chains[T]) at(key uint64) iter.Seq[T] {
	return func(yield func(T) bool) {
		for next := c.latest[key]; next != 0; next = c.links[next-1].previous {
			if !yield(c.links[next-1].value) {
				return
			}
		}
	}
}
