package cache

import (
	"crypto/sha256"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// Files and entries are stored in columns, which gob reads five times as fast as structs.

// A header lists the files, in the order in which their entries are stored.
type header struct {
	Labels                   []string
	Sizes, Modified, Changed []int64
	Devices, Inodes          []uint64
	Plain                    []bool
	Entries                  []int
}

func headerOf(files []File) header {
	n := len(files)
	h := header{make([]string, n), make([]int64, n), make([]int64, n), make([]int64, n), make([]uint64, n), make([]uint64, n), make([]bool, n), make([]int, n)}
	for i, f := range files {
		s := f.Stamp
		h.Labels[i], h.Plain[i], h.Entries[i] = f.Label, f.Plain, f.End-f.First
		h.Sizes[i], h.Modified[i], h.Changed[i], h.Devices[i], h.Inodes[i] = s.Size, s.Modified, s.Changed, s.ID.Device, s.ID.Inode
	}
	return h
}

func (h header) files() (files []File, entries int) {
	files = make([]File, len(h.Labels))
	for i := range files {
		id := stamp.Identity{Device: h.Devices[i], Inode: h.Inodes[i]}
		s := stamp.Stamp{Size: h.Sizes[i], Modified: h.Modified[i], Changed: h.Changed[i], ID: id, IsRegular: true}
		files[i] = File{h.Labels[i], s, h.Plain[i], entries, entries + h.Entries[i]}
		entries += h.Entries[i]
	}
	return files, entries
}

// A piece holds up to pieceEntries entries. A shape is an entry without its path, size, sum and offset. Many entries
// have the same shape, so each shape is stored once.
type piece struct {
	Paths   []string
	Sizes   []int64
	Sums    []byte
	Shapes  []naming.Entry
	ShapeOf []int
}

func pieceOf(entries []*naming.Entry) piece {
	n, shapes := len(entries), map[naming.Entry]int{}
	p := piece{Paths: make([]string, n), Sizes: make([]int64, n), Sums: make([]byte, 0, n*sha256.Size), ShapeOf: make([]int, n)}
	for i, e := range entries {
		shape := *e
		shape.Path, shape.Size, shape.Sum, shape.Offset = "", 0, [sha256.Size]byte{}, 0
		index, known := shapes[shape]
		if !known {
			index, shapes[shape], p.Shapes = len(p.Shapes), len(p.Shapes), append(p.Shapes, shape)
		}
		p.Paths[i], p.Sizes[i], p.Sums, p.ShapeOf[i] = e.Path, e.Size, append(p.Sums, e.Sum[:]...), index
	}
	return p
}

func (p piece) fill(entries []naming.Entry) {
	for i := range entries {
		e := &entries[i]
		*e = p.Shapes[p.ShapeOf[i]]
		e.Path, e.Size, e.Sum = p.Paths[i], p.Sizes[i], [sha256.Size]byte(p.Sums[i*sha256.Size:])
	}
}
