package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go4.org/readerutil"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/archive"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// A split archive is read when the walk reaches its first part, and the later parts are reported as skipped. This
// works only on disk, where the other parts can be opened from the same folder.

// SkipLaterPart is the reason for skipping a file that is read together with the first part of its archive.
const SkipLaterPart = "later part of a split archive"

var (
	errLaterPart    = errors.New(SkipLaterPart)
	errStreamCutOff = problem.Wrap(io.ErrUnexpectedEOF,
		"is truncated, or is one part of a split archive; copy it again, or pipe all the parts, as with cat NAME.7z.*")
	errVolumeNotOnDisk = problem.New(
		"is part of a split archive, a RAR, which can be read only from disk; put all its parts in one folder, and use that")
)

// FirstParts takes the name of any part of a split archive, and returns the names that its first part may have. It
// returns nil for other names.
func FirstParts(name string) []string {
	if part, ok := format.PartOf(name); ok {
		return []string{part.Sibling(0), part.Sibling(1)}
	}
	if number, nameOf := format.RARVolumes(name); number > 0 {
		return []string{nameOf(0)}
	}
	return nil
}

// laterParts returns the later parts that exist on disk, if first is named like the first part of a split archive.
func (w *walker) laterParts(first string) (parts []string) {
	number, nameOf := format.RARVolumes(first)
	if part, ok := format.PartOf(first); ok && part.Number <= 1 {
		number, nameOf = part.Number, part.Sibling
	} else if number != 0 || !strings.EqualFold(path.Ext(first), ".rar") {
		return nil
	}
	for number++; w.isFile(nameOf(number)); number++ {
		parts = append(parts, nameOf(number))
	}
	return parts
}

// readPart reads a file on disk that is named like a part of a split archive.
func (w *walker) readPart(it item, c content, part format.Part) error {
	if part.Ambiguous && !w.isFile(part.Sibling(part.Number-1)) {
		return w.unwrap(it, c)
	}
	first := 0
	if !part.Lettered && !w.isFile(part.Sibling(0)) {
		first = 1
	}
	var files openFiles
	defer files.close()
	start, err := files.open(w.files, part.Sibling(first))
	if err != nil {
		it.cutOff = missingPart(part.Sibling(first))
		return w.unwrap(it, c)
	}
	parts := []readerutil.SizeReaderAt{start}
	for next := first + 1; w.isFile(part.Sibling(next)); next++ {
		section, err := files.open(w.files, part.Sibling(next))
		if err != nil {
			return unreadablePart(part.Sibling(next), err)
		}
		if next == first+1 && format.AreSeparate(start, section) {
			return w.unwrap(it, c)
		}
		if part.Number != first {
			break
		}
		if err := w.checkPart(it, part.Sibling(next)); err != nil {
			return err
		}
		parts = append(parts, section)
	}
	if part.Number != first {
		return w.laterPart(part.Sibling(first))
	}
	whole := archive.Join(parts...)
	it.size, it.cutOff = whole.Size(), missingPart(part.Sibling(first+len(parts)))
	return w.unwrap(it, content{Reader: whole, stored: whole, joinedName: part.Whole})
}

// laterVolumes returns an opener for the volumes after first, which is the RAR in c. The opener adds what it opens to
// files, for the caller to close. It is nil for a RAR in one volume.
func (w *walker) laterVolumes(it item, c content, first *io.SectionReader, files *openFiles) (archive.VolumeOpener, error) {
	if !archive.IsRARVolume(first) {
		return nil, nil
	}
	if w.standsAlone = false; c.path == "" || len(c.layers) > 0 {
		return nil, errVolumeNotOnDisk
	}
	number, pathOf := format.RARVolumes(c.path)
	if number > 0 {
		return nil, w.laterPart(pathOf(0))
	}
	for number++; w.isFile(pathOf(number)); number++ {
		if err := w.checkPart(it, pathOf(number)); err != nil {
			return nil, err
		}
	}
	return func(number int) (*io.SectionReader, error) {
		files.close()
		path := pathOf(number)
		if !w.isFile(path) {
			return nil, problem.Wrap(fs.ErrNotExist, missingPart(path).Error())
		}
		volume, err := files.open(w.files, path)
		if err != nil {
			return nil, unreadablePart(path, err)
		}
		return volume, nil
	}, nil
}

// laterPart returns the error for a part other than the first, given the first part's path. That is errLaterPart, a
// mere skip, unless the first part is missing or is not among the sources.
func (w *walker) laterPart(first string) error {
	if !w.isFile(first) {
		return missingPart(first)
	}
	for source := absolute(w.workDir, first); w.sources != nil; source = filepath.Dir(source) {
		if _, named := slices.BinarySearch(w.sources, source); named {
			break
		}
		if source == "/" {
			return problem.New("is a later part of a split archive; give the first instead, " + baseName(first))
		}
	}
	return errLaterPart
}

// notePart returns an error for a part of a split archive that cannot be read alone. For a part inside another archive
// it also sets it.cutOff, the error to report if the data ends early.
func notePart(it *item, head []byte) error {
	if last, ok := format.SpannedZipOf(it.name); ok && !format.IsText(head) && !IsArchive(head) {
		return spannedZip(last)
	}
	part, ok := format.PartOf(it.name)
	if !ok || part.Ambiguous {
		return nil
	}
	if it.depth > 0 {
		start, rest := part.Pattern()
		it.cutOff = problem.New(fmt.Sprintf(
			"is part of a split archive inside another archive; unpack the outer one, and use the folder, or join the parts: cat %s%s > %s",
			shellWord(start), rest, shellWord(part.Whole)))
	}
	switch {
	case it.cutOff == nil, IsArchive(head):
		return nil
	case format.IsFailedDownload(head):
		return errNoDownload
	case !part.Sure && format.IsText(head):
		return nil
	}
	return it.cutOff
}

// blameSplit returns cutOff, if set, in place of an error that a missing part could have caused.
func blameSplit(err, cutOff error) error {
	if err != nil && cutOff != nil && archive.MayBeTruncated(err) {
		return cutOff
	}
	return err
}

func missingPart(path string) error {
	return problem.New(fmt.Sprintf(
		"is part of a split archive that lacks %s, or has a part cut short; put all its parts in one folder", baseName(path)))
}

func unreadablePart(path string, err error) error {
	return problem.Wrap(err, fmt.Sprintf("is part of a split archive, and %s %v", baseName(path), explain(err)))
}

// spannedZip returns the error for any file of a spanned zip (a.z01, a.z02, a.zip). Its offsets restart in each file,
// so the files cannot simply be joined. The message suggests 7z, since the usual zip -s 0 can silently lose members.
func spannedZip(name string) error {
	if last, ok := format.SpannedZipOf(name); ok {
		name = last
	} else if !format.IsZipName(name) {
		name = "NAME.zip"
	}
	return problem.New(fmt.Sprintf(
		"is part of a split archive; with all its parts in one folder, join and unpack them: 7z x %s", shellWord(name)))
}

func baseName(onDisk string) string { return label.Escape(filepath.Base(onDisk)) }

// shellWord quotes the last element of a label for a shell.
func shellWord(name string) string {
	const plainCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-+"
	word := label.Shorten(path.Base(name))
	if strings.HasPrefix(word, "-") {
		word = "./" + word
	}
	if strings.Trim(word, plainCharacters) == "" {
		return word
	}
	return label.ShellQuote(word)
}

// openFiles are the parts of one archive.
type openFiles []regularFile

func (o *openFiles) open(from fileSystem, path string) (*io.SectionReader, error) {
	file, err := from.open(path)
	if err != nil {
		return nil, err
	}
	*o = append(*o, file)
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(file, 0, info.Size()), nil
}

func (o *openFiles) close() {
	for _, file := range *o {
		_ = file.Close()
	}
	*o = nil
}
