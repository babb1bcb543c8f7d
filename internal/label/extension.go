package label

import (
	"path"
	"strings"
)

// TrimCompression turns 1.in.gz into 1.in.
func TrimCompression(name string) string {
	ext := path.Ext(name)
	switch strings.ToLower(ext) {
	case ".gz", ".bz2", ".xz", ".zst", ".zstd":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// IsArchiveExt reports whether an extension in lower case is an archive's.
func IsArchiveExt(ext string) bool {
	switch ext {
	case ".zip", ".tar", ".tgz", ".tbz2", ".txz", ".tzst", ".7z", ".rar":
		return true
	}
	return false
}

// IsZippedDocumentExt reports whether an extension in lower case is that of a
// zip which is no archive to its user.
func IsZippedDocumentExt(ext string) bool {
	switch ext {
	case ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".odg", ".epub", ".pages", ".numbers",
		".jar", ".war", ".apk", ".whl":
		return true
	}
	return false
}
