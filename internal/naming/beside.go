package naming

// A user who names inputs one by one, as with a shell's *.in, need not name
// their expected answers. These methods guide the search for them.

// Seeks returns the key of a named file, and whether it may be an input with an expected answer.
func (r Rules) Seeks(name string, nth int) (key string, ok bool) {
	t := traitsOf(name, nth)
	return t.key, t.pairable && r.included(name)
}

// Serves returns the keys of the inputs that a file would be the expected answer of.
func (Rules) Serves(name string) []string {
	var keys []string
	for _, target := range traitsOf(name, 1).targets {
		keys = append(keys, target.Key)
	}
	return keys
}

// FolderSeeks reports whether a folder is named like in/, whose expected answers may be in a sibling.
func (Rules) FolderSeeks(folder string) bool { return hasWord(folder, "in") }

// FolderServes reports whether a folder is named like out/, and so may be that sibling.
func (Rules) FolderServes(folder string) bool { return hasWord(folder, "out") }
