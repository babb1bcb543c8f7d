package source

// Rules tells what a walk must know of a name before it reads the file.
type Rules interface {
	// Clutter returns the reason to skip a file, or "". It is given the part of
	// a name that lies inside a source, which for a folder ends in a slash.
	// Files in [Spec.Paths] are never clutter.
	Clutter(name string) string
	// Excluded reports whether to skip the file of an [Entry.Name], named or not.
	Excluded(name string) bool

	// Seeks returns the key of a named file, if files beside it may have to come along.
	Seeks(name string, nth int) (key string, ok bool)
	// Serves returns the keys of the files that this one comes along with.
	Serves(name string) []string
	// FolderSeeks reports whether the search goes on from a folder, given by
	// its base name, into those of its siblings that FolderServes accepts.
	FolderSeeks(folder string) bool
	FolderServes(folder string) bool
}
