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
	// maxElement limits one element of a path, leaving room for a number and two extensions within 255 bytes.
	maxElement = 230
	maxExt     = 12
	// maxFolders limits the folder part of a path, in bytes, to keep the whole path under macOS's limit of 1,024.
	maxFolders = 600
)

// Safe turns a label into a relative path that cannot escape its folder, and that any file system accepts. It drops a
// compression suffix, and the number that a label gets when its name is repeated.
func Safe(name string) string {
	folder, base := split(name)
	stem, ext := CutExt(base)
	if ext == "" {
		return folder + harmless(stem)
	}
	return folder + harmless(stem) + harmless(ext)
}

// answerPath returns the [Safe] path for the answer file of a label: a/1.in gives a/1.ans.
func answerPath(name string) string {
	folder, base := split(name)
	stem, _ := CutExt(base)
	return folder + harmless(stem) + ".ans"
}

// split returns the folder of name, made safe and with its final slash, and the base name, which is not safe yet.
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

// CutExt splits a name into its stem and extension. It leaves test.01 whole, since that number is part of the name.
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

// FileName unescapes a [Safe] path into the bytes of the file's name. ASCII control characters stay escaped.
func FileName(name string) string {
	return label.Unescape(name, func(c byte) bool { return c < utf8.RuneSelf })
}

// diskName is [FileName], but keeps the escapes where macOS would refuse the name as invalid UTF-8.
func diskName(name string) string {
	if own := FileName(name); runtime.GOOS != "darwin" || utf8.ValidString(own) {
		return own
	}
	return name
}
