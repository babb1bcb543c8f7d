package source

import (
	"io"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// readDoubtful handles a file that does not start like an archive but may hold one: its name, its end or a program at
// its start suggests so, or the user named it. The file is in w.buffer, though only in part if it is too large.
func (w *walker) readDoubtful(it item, c content, name string, seems format.Kind, whole bool) error {
	loaded, seekable := w.buffer.Bytes(), c.stored != nil && len(c.layers) == 0
	file := sectionOf(loaded)
	if !whole && seekable {
		file = c.stored
	}
	found, inside := format.Inside(file, name)
	kind, offset := found.Kind, file.Size()-inside.Size()
	// The end of a stream that is too large to load has not been searched.
	mayEndAsZip := !whole && !seekable && (format.IsStub(loaded) || format.IsZipName(name))
	switch {
	case kind == format.Unsupported:
		return unsupportedFormat(found)
	case kind != format.Plain:
	case seems != format.Plain && naming.Placeholder(name, loaded) != nil:
		return problem.New(naming.Placeholder(name, loaded).Error())
	case mayEndAsZip, seems == format.Unknown && format.IsZipName(name):
		kind = format.Zip
	case seems == format.Unknown:
		return errNotArchive
	case seems == format.Misnamed && !it.direct && format.IsFailedDownload(loaded):
		return errNoDownload
	default:
		w.emitLoaded(it, c)
		return nil
	}
	if seekable {
		c.stored = io.NewSectionReader(c.stored, offset, c.stored.Size()-offset)
	} else {
		c.Reader = rewound(loaded[offset:], c.Reader)
	}
	return w.unpack(it, c, kind)
}
