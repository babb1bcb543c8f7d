package naming

import (
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// The reasons for skipping clutter.
const (
	skipCode         = "program code"
	skipDocument     = "document"
	skipHidden       = "hidden file"
	skipMacOS        = "macOS metadata"
	skipInvalidTests = "in an invalid_* folder"
)

// Clutter returns the reason to skip a file unread, or "". A name that ends in
// a slash is a folder's. Pass only the part of a name that lies inside its
// source, so that a source can itself be in a hidden folder.
func (Rules) Clutter(name string) string {
	dir, base := path.Split(strings.ToLower(name))
	if reason := clutterFolder(dir); reason != "" {
		return reason
	}
	if isHidden(base) {
		return skipHidden
	}
	base = label.TrimCompression(base)
	switch base {
	case "makefile", "dockerfile":
		return skipCode
	case "readme", "license", "licence", "copying", "changelog":
		return skipDocument
	case "thumbs.db", "desktop.ini":
		return skipHidden
	}
	switch ext := path.Ext(base); ext {
	case ".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".cs", ".go", ".rs", ".zig", ".swift",
		".java", ".kt", ".scala", ".class", ".py", ".py2", ".py3", ".pyc", ".ipynb", ".rb", ".pl", ".php", ".lua",
		".js", ".ts", ".hs", ".ml", ".lisp", ".pas", ".dpr", ".f90", ".asm", ".sql", ".ctd", ".viva",
		".sh", ".bash", ".bat", ".cmd", ".ps1", ".mk", ".cmake", ".exe", ".dll", ".so", ".dylib", ".o", ".obj",
		".jar", ".war", ".apk", ".whl":
		return skipCode
	case ".pdf", ".ps", ".eps", ".dvi", ".tex", ".sty", ".cls", ".md", ".rst", ".rtf", ".doc", ".xls", ".ppt",
		".htm", ".html", ".css", ".xml", ".json", ".yaml", ".yml", ".toml",
		".png", ".jpg", ".jpeg", ".gif", ".bmp", ".svg", ".webp", ".ico", ".tif", ".tiff", ".mp3", ".mp4":
		return skipDocument
	default:
		if label.IsZippedDocumentExt(ext) {
			return skipDocument
		}
	}
	return ""
}

func clutterFolder(dir string) string {
	for folder := range strings.SplitSeq(dir, "/") {
		switch {
		case folder == "__macosx":
			return skipMacOS
		case isHidden(folder):
			return skipHidden
		case strings.HasPrefix(folder, "invalid_"):
			return skipInvalidTests
		}
	}
	return ""
}

func isHidden(element string) bool {
	return len(element) > 1 && element[0] == '.' && element != ".."
}

// isProgram knows the executables of Linux and macOS, which have no extension to go by.
func isProgram(data []byte) bool {
	switch string(data[:min(len(data), 4)]) {
	case "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe":
		return true
	}
	return false
}
