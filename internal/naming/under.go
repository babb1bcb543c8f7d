package naming

import "iter"

// IsUnder reports whether a path, or a folder or archive above it, is in the set some.
func IsUnder(path string, some map[string]bool) bool {
	if len(some) == 0 {
		return false
	}
	for folder := range FoldersAbove(path) {
		if some[folder] {
			return true
		}
	}
	return some[path]
}

// FoldersAbove yields the folders and archives above a path, from the outermost, which is "".
func FoldersAbove(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := range len(path) {
			if (end == 0 || path[end] == '/') && !yield(path[:end]) {
				return
			}
		}
	}
}
