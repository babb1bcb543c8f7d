package label

import (
	"path"
	"strings"
)

// TrimCompression turns 1.in.gz into 1.in, for each compression that can be read.
func TrimCompression(name string) string {
	ext := path.Ext(name)
	switch strings.ToLower(ext) {
	case ".gz", ".bz2", ".bz", ".xz", ".zst", ".zstd", ".lz4", ".lzma", ".br", ".sz", ".zz", ".zlib":
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// IsArchiveExt reports whether an extension in lower case is an archive's, and
// nothing else's. Short ones such as .ace and .egg are also given to text.
func IsArchiveExt(ext string) bool {
	switch ext {
	case ".zip", ".zipx", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst", ".tlz", ".tlz4", ".7z", ".rar":
		return true
	}
	return false
}

// IsZippedDocumentExt reports whether an extension in lower case belongs to a document or program that is a zip
// inside, but that users do not think of as an archive.
func IsZippedDocumentExt(ext string) bool {
	switch ext {
	case ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".odg", ".epub", ".pages", ".numbers",
		".jar", ".war", ".apk", ".whl":
		return true
	}
	return false
}
