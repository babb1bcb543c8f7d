package naming

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"
)

// maxPlaceholder is the longest path of Linux, and far more than a pointer takes.
const maxPlaceholder = 4096

var (
	errLFSPointer   = errors.New("is a Git LFS pointer, and not the file itself; fetch that with: git lfs pull")
	errAnnexPointer = errors.New("is a git-annex pointer, and not the file itself; fetch that with: git annex get")
	errCloudStub    = errors.New("stands for a file that is only in iCloud; download that first")
	errLinkAsText   = errors.New("is a symbolic link that was saved as text; check it out again with git's core.symlinks=true, or put a copy in its place")
)

// Placeholder returns an error with advice if a file only stands for the real one, as a Git LFS pointer does.
// Otherwise it returns nil.
func Placeholder(name string, data []byte) error {
	if _, isStub := cloudStubOf(path.Base(name)); isStub {
		return errCloudStub
	}
	opens := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) })
	}
	switch {
	case len(data) > maxPlaceholder:
		return nil
	case opens("version https://git-lfs.github.com/spec/", "version https://hawser.github.com/spec/"):
		return errLFSPointer
	case opens("/annex/objects/"):
		return errAnnexPointer
	// The marks are those of Cygwin, Samba and NTFS. Git saves a link as a bare path.
	case opens("!<symlink>", "XSym\n", "IntxLNK\x01"), isBarePath(name, data):
		return errLinkAsText
	}
	return nil
}

// isBarePath reports content that is one path with no line end, and that leads upward or to a file named like a test.
func isBarePath(name string, data []byte) bool {
	if len(data) == 0 || bytes.ContainsAny(data, "\n\r\x00") {
		return false
	}
	target := string(data)
	if strings.HasPrefix(target, "../") && strings.ContainsFunc(target, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLetter(r) && r != 'X' }) {
		return true
	}
	_, ownExt := cutWordExt(name)
	stem, ext := cutWordExt(target)
	isLikeATest := ext == ownExt || senseOf(ext) == ofInput || senseOf(ext).isPlain()
	return ownExt != "" && stem != "" && isLikeATest && !strings.Contains(target, " ")
}

// cloudStubOf returns 1.in for the base name .1.in.icloud, the stub that iCloud leaves in place of that file.
func cloudStubOf(base string) (own string, isStub bool) {
	own, isStub = strings.CutSuffix(base, ".icloud")
	return strings.TrimPrefix(own, "."), isStub && isHidden(own)
}
