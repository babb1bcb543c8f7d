package naming

import "iter"

// chains is a map from hashes to lists. It takes half the memory of a built-in map to
// the ends of the lists, which counts with a million expected answers. The zero value is empty.
type chains[T any] struct {
	buckets []int32 // 1 + the index of each one's latest link; their number is a power of two
	links   pages[link[T]]
}

type link[T any] struct {
	key      uint64
	value    T
	previous int32 // in its bucket
}

func (c *chains[T]) add(key uint64, value T) {
	c.links.add(link[T]{key: key, value: value})
	unlinked := c.links.len - 1
	if c.links.len > len(c.buckets) {
		c.buckets, unlinked = make([]int32, max(1, 2*len(c.buckets))), 0
	}
	for i := unlinked; i < c.links.len; i++ {
		l := c.links.at(i)
		bucket := c.bucket(l.key)
		l.previous, *bucket = *bucket, int32(i+1)
	}
}

func (c *chains[T]) bucket(key uint64) *int32 { return &c.buckets[key&uint64(len(c.buckets)-1)] }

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
		if len(c.buckets) == 0 {
			return
		}
		for next := *c.bucket(key); next != 0; {
			l := c.links.at(int(next - 1))
			if next = l.previous; l.key == key && !yield(l.value) {
				return
			}
		}
	}
}
