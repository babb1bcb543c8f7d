package source

import (
	"bytes"
	"io"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/format"
)

const (
	// maxDepth is how deep archives may nest; a compressed tar counts once.
	maxDepth = 4
	// previewSize is how many bytes of a file that is too large go into [File.Data].
	previewSize = 64 << 10
)

// content is a file's bytes, with the layers of compression found so far removed.
type content struct {
	io.Reader
	// stored is the whole file as it is stored, if that can be read again.
	stored *io.SectionReader
	// spooled takes the place of stored for a stream.
	spooled *replay
	// layers is the compression between the stored bytes and the Reader.
	layers []format.Kind
	// path is where the file lies on disk, unless it is a member or is joined from parts.
	path string
	// joinedName is set if this is all the parts of a split archive: a.7z for a.7z.001.
	joinedName string
}

// fromStart returns the bytes as they are stored, with all their layers.
func (c content) fromStart() io.Reader {
	if c.stored == nil {
		return c.spooled.fromStart()
	}
	return io.NewSectionReader(c.stored, 0, c.stored.Size())
}

// IsArchive reports whether a file that starts with head is an archive or compressed.
func IsArchive(head []byte) bool { return format.Signature(head).Kind != format.Plain }

// read emits the item as a file, or emits its members if it is an archive. stored is nil for a stream. The error
// concerns the item itself, and the caller must report it.
func (w *walker) read(it item, r io.Reader, stored *io.SectionReader) error {
	return w.unwrap(it, content{Reader: r, stored: stored})
}

func (w *walker) unwrap(it item, c content) error {
	w.buffer.Reset()
	whole, err := w.load(c, format.BlockSize)
	if err != nil {
		return err
	}
	head, name := w.buffer.Bytes(), it.name
	if c.joinedName != "" {
		name = c.joinedName
	} else if len(c.layers) == 0 {
		if err := notePart(&it, head); err != nil {
			return err
		}
	}
	for range c.layers {
		name = label.TrimCompression(name)
	}
	found := format.Detect(head, name)
	switch found.Kind {
	case format.Plain, format.Misnamed, format.Unknown:
		if !whole {
			if whole, err = w.loadRest(it, c); err != nil {
				return err
			}
		}
		if found.Kind != format.Plain || it.direct || whole && format.MayHoldArchive(w.buffer.Bytes()) {
			return w.readDoubtful(it, c, name, found.Kind, whole)
		}
		w.emitLoaded(it, c)
		return nil
	case format.Unsupported:
		return unsupportedFormat(found)
	}
	c.Reader = rewound(head, c.Reader)
	return w.unpack(it, c, found.Kind)
}

// rewound returns a reader of head and then rest. It copies head, since an archive's members will reuse the buffer.
func rewound(head []byte, rest io.Reader) io.Reader {
	return io.MultiReader(bytes.NewReader(bytes.Clone(head)), rest)
}

// unpack reads c as the archive or the compressed file that it was found to be.
func (w *walker) unpack(it item, c content, found format.Kind) error {
	// A tar is read twice if it has links, and any compressed file may prove to be one.
	if c.stored == nil && c.spooled == nil && (found == format.Tar || found.IsCompression()) {
		c.spooled = &replay{stream: c.Reader}
		defer c.spooled.close()
		c.Reader = c.spooled
	}
	// The first layer of compression does not count toward maxDepth. Each further layer counts like an archive.
	if found.IsCompression() {
		if it.depth+len(c.layers) > maxDepth {
			return errTooDeep
		}
		if len(c.layers) == 0 {
			c.Reader = w.credited(it, c.Reader)
		}
		err := w.unpacker.Decompress(found, c.Reader, func(r io.Reader) error {
			it.size = unknownSize
			c.Reader, c.layers = r, append(c.layers, found)
			return w.unwrap(it, c)
		})
		return blameSplit(err, it.cutOff)
	}
	depth := it.depth + max(len(c.layers), 1)
	if depth > maxDepth {
		return errTooDeep
	}
	w.readArchive(it, c, found, depth)
	return nil
}

// load goes on reading until the buffer has size bytes, and reports whether c ended before that.
func (w *walker) load(c content, size int64) (whole bool, err error) {
	_, err = w.buffer.ReadFrom(io.LimitReader(c.Reader, size-int64(w.buffer.Len())))
	return int64(w.buffer.Len()) < size, err
}

// loadRest loads a file until it ends or proves too large.
func (w *walker) loadRest(it item, c content) (whole bool, err error) {
	if it.size > w.maxFileSize {
		return w.load(c, previewSize)
	}
	w.buffer.Grow(int(min(max(it.size, 0), defaultMaxFileSize))) // A header may declare any size.
	return w.load(c, w.maxFileSize+1)
}

func (w *walker) emitLoaded(it item, c content) {
	data := slices.Clip(w.buffer.Bytes())
	e := File{Data: data, Size: int64(len(data)), Plain: it.file != "" && c.path != "" && len(c.layers) == 0}
	if max(it.size, e.Size) > w.maxFileSize {
		e = File{Data: slices.Clip(data[:min(len(data), previewSize)]), Size: max(it.size, w.maxFileSize+1), TooLarge: true}
	}
	w.emit(it, e)
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}
