package source

import (
	"bytes"
	"io"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	// maxDepth is how deep archives may nest; a compressed tar counts once.
	maxDepth = 4
	// previewSize is how much of a file that is too large is handed over.
	previewSize = 64 << 10
)

// content is a file's bytes while its layers of compression come off.
type content struct {
	io.Reader
	// stored is the whole file as it is stored, if that can be read again.
	stored *io.SectionReader
	// spooled stands in for stored in a stream.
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

// read emits it as a file, or its members if it is an archive. stored is nil
// for a stream. The error is one that concerns it, and is not yet reported.
func (w *walker) read(it item, r io.Reader, stored *io.SectionReader) error {
	return w.unwrap(it, content{Reader: r, stored: stored})
}

func (w *walker) unwrap(it item, c content) error {
	n, readErr := fill(c.Reader, w.buffer[:previewSize], format.BlockSize)
	if n < format.BlockSize && !problem.IsEOF(readErr) {
		return readErr
	}
	head, name := w.buffer[:n], it.name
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
		if n, readErr = w.load(it, c.Reader, n, readErr); problem.IgnoreEOF(readErr) != nil {
			return readErr
		}
		if found.Kind != format.Plain || it.direct || readErr != nil && format.MayHoldArchive(w.buffer[:n]) {
			return w.readDoubtful(it, c, name, found.Kind, n, readErr)
		}
		w.emitLoaded(it, c, n)
		return nil
	case format.Unsupported:
		return unsupportedFormat(found)
	}
	c.Reader = rewound(head, c.Reader, readErr)
	return w.unpack(it, c, found.Kind)
}

// rewound puts head back before the rest, whose last read returned err. It
// copies head, since the members of an archive will need the buffer.
func rewound(head []byte, rest io.Reader, err error) io.Reader {
	if err != nil {
		rest = failedReader{err}
	}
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
	// One layer of compression is free; each further one counts as an archive.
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

// load goes on reading into the buffer, until the file ends or proves too large.
func (w *walker) load(it item, r io.Reader, n int, err error) (int, error) {
	limit := int(w.maxFileSize) + 1
	if it.size > w.maxFileSize {
		limit = min(limit, previewSize)
	}
	for err == nil && n < limit {
		if n == len(w.buffer) {
			w.growBuffer(it.size, limit)
		}
		space := w.buffer[n:min(len(w.buffer), limit)]
		var got int
		got, err = fill(r, space, len(space))
		n += got
	}
	return n, err
}

func (w *walker) emitLoaded(it item, c content, n int) {
	e := Entry{Data: w.buffer[:n:n], Size: int64(n), Plain: it.file != "" && c.path != "" && len(c.layers) == 0}
	if max(it.size, e.Size) > w.maxFileSize {
		n = min(n, previewSize)
		e = Entry{Data: w.buffer[:n:n], Size: max(it.size, w.maxFileSize+1), TooLarge: true}
	}
	w.emit(it, e)
}

// growBuffer takes large steps, so that little is left behind for the
// collector, but never the word of a header for more than one step.
func (w *walker) growBuffer(declared int64, limit int) {
	size := min(16*len(w.buffer), limit)
	if declared >= int64(len(w.buffer)) && declared < int64(size) {
		// A quarter more keeps ever larger files from each needing a new buffer.
		size = min(int(declared+declared/4), size)
	}
	grown := make([]byte, size)
	copy(grown, w.buffer)
	w.buffer = grown
}

// fill reads at least want bytes into p. Unlike io.ReadAtLeast it returns r's
// own error, so that a clean end differs from a truncated stream.
func fill(r io.Reader, p []byte, want int) (n int, err error) {
	for n < want && err == nil {
		var got int
		got, err = r.Read(p[n:])
		n += got
	}
	return n, err
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }
