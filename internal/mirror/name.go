package mirror

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/internal/label"
)

const (
	// maxElement leaves room for a number and two extensions in 255 bytes.
	maxElement = 230
	maxExt     = 12
	// maxFolders keeps a whole path usable under macOS's limit of 1,024 bytes.
	maxFolders = 600
)

// Safe turns a label into a relative path that leads nowhere else, and that
// any file system takes. It drops a compression suffix, and the mark of a repeated name.
func Safe(name string) string {
	folder, base := split(name)
	stem, ext := CutExt(base)
	if ext == "" {
		return folder + harmless(stem)
	}
	return folder + harmless(stem) + harmless(ext)
}

// answerPath is [Safe] for the answer of a label: a/1.in gives a/1.ans.
func answerPath(name string) string {
	folder, base := split(name)
	stem, _ := CutExt(base)
	return folder + harmless(stem) + ".ans"
}

// split returns a harmless folder, with its final slash, and the base name still to be made so.
func split(name string) (folder, base string) {
	name, _ = label.Unnumbered(name)
	dir, base := path.Split(name)
	for element := range strings.SplitSeq(dir, "/") {
		if element == "" || element == "." {
			continue
		}
		if element = harmless(element) + "/"; len(folder)+len(element) > maxFolders {
			folder += digest(dir) + "/"
			break
		}
		folder += element
	}
	return folder, label.TrimCompression(base)
}

// CutExt parts a name from its extension. It leaves test.01 whole, where the number is the name and not an extension.
func CutExt(name string) (stem, ext string) {
	ext = path.Ext(name)
	if ext == path.Base(name) || len(ext) > maxExt || !strings.ContainsFunc(ext, unicode.IsLetter) {
		return name, ""
	}
	return strings.TrimSuffix(name, ext), ext
}

func harmless(element string) string {
	switch element {
	case "", ".":
		return "_"
	case "..":
		return "__"
	}
	element = strings.ReplaceAll(element, `..\\`, `__\\`) // Windows unpacks a backslash as a slash
	if own := FileName(element); len(own) > maxElement {
		sum := digest(element)
		return label.Escape(strings.ToValidUTF8(own[:maxElement-len(sum)], "")) + sum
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

// FileName returns the bytes that a [Safe] path stands for. ASCII's control characters stay escaped.
func FileName(name string) string {
	return label.Unescape(name, func(c byte) bool { return c < utf8.RuneSelf })
}

// diskName is [FileName], unless the system refuses that: macOS takes only UTF-8.
func diskName(name string) string {
	if own := FileName(name); runtime.GOOS != "darwin" || utf8.ValidString(own) {
		return own
	}
	return name
}
