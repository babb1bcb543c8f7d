package mirror

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A Tree hands out the paths within one output folder or archive. It never gives out a path twice, even in another
// letter case, or to both a file and a folder. The zero value is empty.
type Tree struct {
	// disk, if set, is the existing folder. A regular file or symlink in it may be replaced by a file. Any other clash
	// makes the Tree choose another path.
	disk *os.Root
	// taken holds hashes instead of paths, so that a million paths take little memory.
	taken map[fingerprint]bool
	// nextNumber holds the next number to try for each stem, so that clashing names need not try every earlier number.
	nextNumber map[fingerprint]int
}

type fingerprint = uint64

var seed = maphash.MakeSeed()

// asFile gives the same hash to names that macOS treats as one. It does so on every system, so that paths are the same
// everywhere.
func asFile(name string) fingerprint   { return maphash.String(seed, label.Fold(name)) }
func asFolder(name string) fingerprint { return asFile(name + "/") }

// asEntered is the hash of a folder in its exact letter case, since on most disks another case is another folder.
func asEntered(name string) fingerprint { return maphash.String(seed, name+"//") }

// Has reports whether a path was taken, by a file or a folder.
func (t *Tree) Has(name string) bool { return t.taken[asFile(name)] || t.taken[asFolder(name)] }

// Take marks a file's path, and the folders above it, as taken.
func (t *Tree) Take(name string) {
	if t.taken == nil {
		t.taken, t.nextNumber = map[fingerprint]bool{}, map[fingerprint]int{}
	}
	t.taken[asFile(name)] = true
	for folder := path.Dir(name); folder != "." && !t.taken[asEntered(folder)]; folder = path.Dir(folder) {
		t.taken[asFolder(folder)], t.taken[asEntered(folder)] = true, true
	}
}

// Place returns where a file with a [Safe] path would go, and whether that path is free. A folder whose name is taken
// by something else gets a number: a.zip~2/1.in.
func (t *Tree) Place(wanted string) (name string, free bool, err error) {
	folder, base := path.Split(wanted)
	if folder = strings.TrimSuffix(folder, "/"); folder != "" && !t.taken[asEntered(folder)] {
		if folder, err = t.placeFolder(folder); err != nil {
			return "", false, err
		}
	}
	if name = path.Join(folder, base); t.Has(name) {
		return name, false, nil
	}
	info, err := t.onDisk(name)
	return name, err == nil && (info == nil || !info.IsDir()), err
}

// placeFolder returns the path for a folder, numbering each element that clashes with a file or a symlink. It avoids
// even a link that stays inside the root, since that would give one file two paths.
func (t *Tree) placeFolder(wanted string) (folder string, err error) {
	for element := range strings.SplitSeq(wanted, "/") {
		parent := folder
		for number := 1; ; number++ {
			folder = path.Join(parent, numbered(element, number))
			info, err := t.onDisk(folder)
			if err != nil {
				return "", err
			}
			if !t.taken[asFile(folder)] && (info == nil || info.IsDir()) {
				break
			}
		}
	}
	return folder, nil
}

// onDisk returns the Lstat of name, or nil if it does not exist.
func (t *Tree) onDisk(name string) (fs.FileInfo, error) {
	if t.disk == nil {
		return nil, nil
	}
	info, err := t.disk.Lstat(diskName(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return info, err
}

// Claim takes the first of 1.in, 1~2.in, 1~3.in and so on that is free and that suits accepts. It never gives one stem
// the same number twice, because 1~2.in and 1~2.txt would then share an answer file.
func (t *Tree) Claim(wanted string, suits func(name string) bool) (string, error) {
	stem, ext := CutExt(wanted)
	key := asFile(stem)
	for number := 1; ; number = max(number+1, t.nextNumber[key]) {
		name, free, err := t.Place(numbered(stem, number) + ext)
		if err != nil {
			return "", err
		}
		if free && suits(name) {
			if t.Take(name); number > 1 {
				t.nextNumber[key] = number + 1
			}
			return name, nil
		}
	}
}
