package source

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// skipReason judges the part of a name that lies inside its source, so that a
// source can itself be in a hidden folder.
func skipReason(name string) string {
	dir, base := path.Split(strings.ToLower(name))
	if reason := folderSkipReason(dir); reason != "" {
		return reason
	}
	if isHidden(base) {
		return SkipHidden
	}
	base = trimCompression(base)
	switch base {
	case "makefile", "dockerfile":
		return SkipCode
	case "readme", "license", "licence", "copying", "changelog":
		return SkipDocument
	case "thumbs.db", "desktop.ini":
		return SkipHidden
	}
	switch ext := path.Ext(base); ext {
	case ".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".cs", ".go", ".rs", ".zig", ".swift",
		".java", ".kt", ".scala", ".class", ".py", ".py2", ".py3", ".pyc", ".ipynb", ".rb", ".pl", ".php", ".lua",
		".js", ".ts", ".hs", ".ml", ".lisp", ".pas", ".dpr", ".f90", ".asm", ".sql", ".ctd", ".viva",
		".sh", ".bash", ".bat", ".cmd", ".ps1", ".mk", ".cmake", ".exe", ".dll", ".so", ".dylib", ".o", ".obj",
		".jar", ".war", ".apk", ".whl":
		return SkipCode
	case ".pdf", ".ps", ".eps", ".dvi", ".tex", ".sty", ".cls", ".md", ".rst", ".rtf", ".doc", ".xls", ".ppt",
		".htm", ".html", ".css", ".xml", ".json", ".yaml", ".yml", ".toml",
		".png", ".jpg", ".jpeg", ".gif", ".bmp", ".svg", ".webp", ".ico", ".tif", ".tiff", ".mp3", ".mp4":
		return SkipDocument
	default:
		if isZippedDocument(ext) {
			return SkipDocument
		}
	}
	return ""
}

func folderSkipReason(dir string) string {
	for folder := range strings.SplitSeq(dir, "/") {
		switch {
		case folder == "__macosx":
			return SkipMacOS
		case isHidden(folder):
			return SkipHidden
		case strings.HasPrefix(folder, "invalid_"):
			return SkipInvalidTests
		}
	}
	return ""
}

func isHidden(element string) bool {
	return len(element) > 1 && element[0] == '.' && element != ".."
}

// isZippedDocument knows the extensions of zips that are not archives to a user.
func isZippedDocument(ext string) bool {
	switch ext {
	case ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".odg", ".epub", ".pages", ".numbers",
		".jar", ".war", ".apk", ".whl":
		return true
	}
	return false
}

// trimCompression turns 1.in.gz into 1.in.
func trimCompression(name string) string {
	ext := path.Ext(name)
	switch strings.ToLower(ext) {
	case ".gz", ".bz2", ".xz", ".zst", ".zstd":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// globs is a list of patterns in folded case.
type globs []glob

type glob struct {
	pattern  string
	hasSlash bool
}

func newGlobs(patterns []string) globs {
	var list globs
	for _, pattern := range patterns {
		pattern = strings.TrimSuffix(fold(pattern), "/")
		list = append(list, glob{strings.TrimPrefix(pattern, "./"), strings.Contains(pattern, "/")})
	}
	return list
}

// matchFile matches a name with or without its compression suffix.
func (g globs) matchFile(name string) bool {
	name = fold(name)
	bare := trimCompression(name)
	return g.match(name) || bare != name && g.match(bare)
}

// matchFileOrFolder also matches each folder or archive on the way to name.
func (g globs) matchFileOrFolder(name string) bool {
	if len(g) == 0 {
		return false
	}
	name = fold(name)
	// Folders past any sane length are left out, or the cost would be quadratic.
	for i := 1; i < min(len(name), maxLabel); i++ {
		if name[i] == '/' && g.match(name[:i]) {
			return true
		}
	}
	return g.matchFile(name)
}

func (g globs) match(name string) bool {
	_, base := path.Split(name)
	for _, glob := range g {
		subject := base
		if glob.hasSlash {
			subject = name
		}
		if doublestar.MatchUnvalidated(glob.pattern, subject) {
			return true
		}
	}
	return false
}
