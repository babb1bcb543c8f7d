package naming

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
)

// The reasons for skipping clutter.
const (
	skipCode         = "program code"
	skipDocument     = "document"
	skipHidden       = "hidden file"
	skipMacOS        = "macOS metadata"
	skipWindows      = "Windows metadata"
	skipTar          = "tar metadata"
	skipSystem       = "in a system folder"
	skipConflict     = "conflicted copy"
	skipBackup       = "backup copy"
	skipDownload     = "unfinished download"
	skipInvalidTests = "in an invalid_* folder"
	skipBadTests     = "in a data/bad folder"
	skipValidOutputs = "in a data/valid_output folder"
	skipToolTests    = "test of a Polygon validator or checker"
	skipTestExtra    = "attachment of an ICPC test"
)

// Clutter returns the reason to skip a file without reading it, or "". A name that ends in a slash is a folder's. The
// folders in above are never clutter themselves, so that a source can lie in a hidden folder. They only show where in
// a package the file is.
func (r Rules) Clutter(above, name string) string {
	dir, base := path.Split(strings.ToLower(name))
	if reason := clutterFolder(above, dir); reason != "" {
		return reason
	}
	if own, isStub := cloudStubOf(base); isStub {
		base = own // see [Placeholder]
	}
	if isHidden(base) {
		return skipHidden
	}
	base = label.TrimCompression(base)
	reason := cmp.Or(strayCopy(base), codeOrDocument(base))
	if reason != "" && (r.asksFor(base) || path.Ext(base) == ".yaml" && icpc.HoldsSettings(strings.ToLower(above)+dir, base)) {
		return ""
	}
	return reason
}

// strayCopy returns the reason to skip a file that an editor, a browser or a judge leaves beside another, under the
// same name plus a suffix. It returns "" for other names.
func strayCopy(base string) string {
	ext := path.Ext(base)
	inner := path.Ext(strings.TrimSuffix(base, ext))
	switch ext {
	case ".identifier", ".identifier:$data":
		// The colon of 1.in:Zone.Identifier takes many forms on its way out of Windows.
		if strings.HasSuffix(base, "zone"+ext) {
			return skipWindows
		}
	case ".attrs", ".attributes":
		if strings.Contains(base, "com.dropbox.") {
			return skipWindows
		}
	case ".statement", ".interaction":
		return skipTestExtra
	case ".download":
		if inner == ".in" || inner == ".ans" {
			return skipTestExtra
		}
		return skipDownload
	case ".part", ".partial", ".filepart", ".crdownload", ".opdownload", ".aria2", ".!qb", ".!ut":
		return skipDownload
	}
	if isBackup(base, ext, inner) {
		return skipBackup
	}
	if isConflictedCopy(base) {
		return skipConflict
	}
	return ""
}

// conflictMarks matches the conflicted copies of Dropbox, Nextcloud, Syncthing, ownCloud, Seafile and Synology Drive.
var conflictMarks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\([^()]*(conflicted copy|(case|selective sync|unicode encoding) conflict)[^()]*\)` +
		`|(\.sync-|_)conflict-\d{8}-\d{6}|\(sfconflict |_[a-z]{3}-\d\d-\d{4,6}-\d{4}_[a-z]*conflict`)
})

// isConflictedCopy reports whether a name is that of the copy that a sync tool makes when two people edit one file.
func isConflictedCopy(name string) bool {
	return strings.Contains(name, "conflict") && conflictMarks().MatchString(name)
}

// isSystemFolder reports whether a folder is the trash, a snapshot or an index of a system or a network drive.
func isSystemFolder(folder string) bool {
	switch folder {
	case "lost+found", "$recycle.bin", "recycler", "system volume information", "found.000", "network trash folder", "temporary items",
		"@eadir", "@tmp", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "~snapshot":
		return true
	}
	return false
}

// UploadOf returns the name that an unfinished download, such as 1.in.part, is going to have.
func UploadOf(name string) (final string, isUpload bool) {
	return strings.TrimSuffix(name, path.Ext(name)), strayCopy(strings.ToLower(path.Base(name))) == skipDownload
}

// isBackup reports whether a base name is that of a backup. ext is its extension, and inner the one before that.
func isBackup(base, ext, inner string) bool {
	if mark := strings.LastIndexAny(ext, "_-"); mark > 0 {
		inner, ext = ext[:mark], "."+ext[mark+1:] // 1.in_bak
	}
	switch strings.TrimRight(ext, "0123456789") {
	case ".bak", ".backup", ".orig", ".rej", ".swp", ".swo":
		return true
	case ".old", ".save", ".tmp", ".copy", ".mine":
		return inner != ""
	}
	return strings.HasSuffix(base, "~") || len(base) > 2 && base[0] == '#' && base[len(base)-1] == '#'
}

func codeOrDocument(base string) string {
	switch base {
	case "makefile", "dockerfile", "makefile.in", "gnumakefile.in", "makefile.in.in", "configure.in", "config.h.in",
		"manifest.in", "requirements.in", "doxyfile.in", "potfiles.in", "cmakelists.txt", "cmakelists.txt.in":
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
		".sh", ".bash", ".bat", ".cmd", ".ps1", ".mk", ".cmake", ".exe", ".dll", ".so", ".dylib", ".obj",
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

// isTemplate reports whether a name is like a build tool's template, such as version.h.in. That could also be a test
// for a contest's task H, so such a file is read before it is skipped.
func isTemplate(base string) bool {
	made, found := strings.CutSuffix(base, ".in")
	if !found {
		return false
	}
	switch path.Ext(made) {
	case ".pc", ".spec", ".desktop", ".service", ".conf", ".cfg", ".ini", ".plist", ".rc", ".m4":
		return true
	}
	return codeOrDocument(made) != "" || made == "config" || strings.HasPrefix(made, "makefile.") ||
		strings.HasPrefix(made, "requirements") || strings.HasSuffix(made, "requirements")
}

// isByproductExt reports whether an extension marks a log, checksum or signature of a file: input.log, input.txt.md5.
func isByproductExt(ext string) bool {
	switch ext {
	case ".log", ".md5", ".md5sum", ".sha1", ".sha256", ".sha256sum", ".sha512", ".sig":
		return true
	}
	return false
}

func clutterFolder(above, dir string) string {
	start := 0
	for folder := range strings.SplitSeq(dir, "/") {
		switch {
		case folder == "__macosx":
			return skipMacOS
		case folder == "paxheader" || strings.HasPrefix(folder, "paxheaders"):
			return skipTar
		case isHidden(folder):
			return skipHidden
		case isSystemFolder(folder):
			return skipSystem
		case isConflictedCopy(folder):
			return skipConflict
		case path.Ext(folder) == ".download":
			return skipDownload
		case (icpc.MayHoldNoTests(folder) || isToolTests(folder)) && start < label.MaxLength: // the bound keeps the cost linear
			if reason := packageFolder(strings.ToLower(above)+dir[:start], folder); reason != "" {
				return reason
			}
		}
		start += len(folder) + 1
	}
	return ""
}

func packageFolder(above, folder string) string {
	switch invalid := icpc.HoldsInvalidTests(above, folder); {
	case invalid && folder == "bad":
		return skipBadTests
	case invalid:
		return skipInvalidTests
	case icpc.HoldsTestFiles(above, folder):
		return skipTestExtra
	case icpc.HoldsValidOutputs(above, folder):
		return skipValidOutputs
	case isToolTests(folder) && strings.HasSuffix("/"+above, "/files/tests/"):
		return skipToolTests
	}
	return ""
}

func isToolTests(folder string) bool { return folder == "validator-tests" || folder == "checker-tests" }

func isHidden(element string) bool {
	return len(element) > 1 && element[0] == '.' && element != ".."
}

// IsProgram reports whether data is an executable for Linux or macOS. Those have no extension to recognise them by.
func IsProgram(data []byte) bool {
	switch string(data[:min(len(data), 4)]) {
	case "\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe":
		return true
	}
	return false
}
