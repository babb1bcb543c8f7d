package mirror

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	extension = ".ans"
	// maxElement leaves room for a number and the extension in 255 bytes.
	maxElement = 230
	// maxFolders keeps a whole path usable under macOS's limit of 1,024 bytes.
	maxFolders = 600
)

// suffixes matches what follows a file's own extension in a label: a
// compression suffix, and the mark of a repeated name.
var suffixes = regexp.MustCompile(`(?i)(\.(gz|bz2|xz|zstd?))?(\\#[0-9]+)?$`)

// split turns a label into harmless folder names and a name without extension.
func split(label string) (folders []string, stem string) {
	dir, base := path.Split(label)
	length := 0
	for element := range strings.SplitSeq(dir, "/") {
		if element == "" || element == "." {
			continue
		}
		element = harmless(element)
		if length += len(element) + 1; length > maxFolders {
			folders = append(folders, digest(dir))
			break
		}
		folders = append(folders, element)
	}
	base = base[:suffixes.FindStringIndex(base)[0]]
	// In test.01 and test.02 the number is the name, not an extension.
	if ext := path.Ext(base); ext != base && strings.ContainsFunc(ext, unicode.IsLetter) {
		base = strings.TrimSuffix(base, ext)
	}
	return folders, harmless(base)
}

func harmless(element string) string {
	switch element {
	case "", ".":
		return "_"
	case "..":
		return "__"
	}
	// Map also replaces invalid UTF-8, which macOS refuses.
	element = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '_'
		}
		return r
	}, element)
	if len(element) > maxElement {
		sum := digest(element)
		return strings.ToValidUTF8(element[:maxElement-len(sum)], "") + sum
	}
	return element
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "~" + hex.EncodeToString(sum[:8])
}

func numbered(name string, number int) string {
	if number == 1 {
		return name
	}
	return name + "~" + strconv.Itoa(number)
}

// fold merges the names that macOS takes for one, on every system alike.
func fold(name string) string {
	return norm.NFD.String(cases.Fold().String(norm.NFD.String(name)))
}
