package source

// Rules tells what a walk must know of a name before it reads the file.
type Rules interface {
	// Clutter returns the reason to skip a file, or "". Its name, which for a
	// folder ends in a slash, lies inside a source; above is what is known of the
	// folders before that name. Files in [Spec.Paths] are never clutter.
	Clutter(above, name string) string
	// Excluded reports whether to skip the file of an [Entry.Name], named or not.
	Excluded(name string) bool

	// Seeks returns the keys of a named file, or of a folder above one. A file
	// comes along, and a folder is searched, if it Serves one of those.
	Seeks(name string, nth int) []string
	Serves(name string, exists func(name string) bool) []string
}
