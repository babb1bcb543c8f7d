package intake

import (
	"hash/maphash"
	"iter"
	"slices"
)

var pathSeed = maphash.MakeSeed()

func pathHash(path string) uint64 { return maphash.String(pathSeed, path) }

// A pathSet keeps hashes of paths. At 8 bytes a path, it spares a scan from
// marking the row of every unchanged file as seen.
type pathSet struct {
	hashes []uint64
	sorted bool
}

func (set *pathSet) add(path string) {
	set.hashes, set.sorted = append(set.hashes, pathHash(path)), false
}

func (set *pathSet) has(path string) bool {
	if !set.sorted {
		slices.Sort(set.hashes)
		set.sorted = true
	}
	_, found := slices.BinarySearch(set.hashes, pathHash(path))
	return found
}

// folders yields the folders and archives above a path, from the outermost, which is "".
func folders(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := range len(path) {
			if (end == 0 || path[end] == '/') && !yield(path[:end]) {
				return
			}
		}
	}
}
