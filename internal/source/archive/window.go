package archive

import "io"

// A windowReader serves small reads from a buffer, which it refills at the offset of a read that misses. Each member
// of a zip takes two reads. Unbuffered, those take a third of the time for a zip of small files.
type windowReader struct {
	r      io.ReaderAt
	start  int64
	window []byte
	block  [16 << 10]byte
}

func (w *windowReader) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) < len(w.block) && !w.has(offset, len(p)) {
		n, _ := w.r.ReadAt(w.block[:], offset) // if an error affects p, the direct read below returns it
		w.start, w.window = offset, w.block[:n]
	}
	if w.has(offset, len(p)) {
		return copy(p, w.window[offset-w.start:]), nil
	}
	return w.r.ReadAt(p, offset)
}

func (w *windowReader) has(offset int64, size int) bool {
	return offset >= w.start && offset-w.start <= int64(len(w.window)-size) && len(w.window) > 0
}
