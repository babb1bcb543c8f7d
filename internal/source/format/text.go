package format

import (
	"bytes"
	"unicode/utf8"
)

// IsText reports whether a file that starts with head is text in any encoding.
func IsText(head []byte) bool {
	// Compressed bytes are most unlikely to go this far without a control character.
	const longEnough = 128
	const endOfFile, escape = 0x1a, 0x1b
	if has(head, 0, "\xff\xfe", "\xfe\xff") { // UTF-16
		return true
	}
	head = head[:min(len(head), BlockSize)]
	beyondASCII := 0
	for _, b := range head {
		if b < ' ' && (b < '\t' || b > '\r') && b != endOfFile && b != escape {
			return false
		}
		if b >= utf8.RuneSelf {
			beyondASCII++
		}
	}
	return len(head) >= longEnough || beyondASCII <= len(head)/4 || utf8.Valid(head)
}

// IsFailedDownload reports whether head opens a web page or a Git LFS pointer.
func IsFailedDownload(head []byte) bool {
	start := bytes.ToLower(bytes.TrimLeft(head[:min(len(head), BlockSize)], "\ufeff \t\r\n"))
	return has(start, 0, "<!doctype html", "<html", "<head", "<body", "version https://git-lfs.") ||
		has(start, 0, "<?xml", "<!--") && (bytes.Contains(start, []byte("<html")) || bytes.Contains(start, []byte("<error>")))
}
