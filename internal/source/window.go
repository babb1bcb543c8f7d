package source

import "io"

// windowSize holds about a hundred small members of a zip, and is still cheap
// to read for each one if the index lists them out of order.
const windowSize = 16 << 10

// window serves small reads that lie close together from one larger read.
type window struct {
	r     *io.SectionReader
	start int64
	data  []byte
}

func newWindow(r *io.SectionReader) *window {
	return &window{r: r, data: make([]byte, 0, min(r.Size(), windowSize))}
}

func (w *window) ReadAt(p []byte, offset int64) (int, error) {
	if !w.holds(offset, len(p)) && len(p) < cap(w.data) {
		n, _ := w.r.ReadAt(w.data[:cap(w.data)], offset) // If p needs more, the read below meets the error again.
		w.start, w.data = offset, w.data[:n]
	}
	if !w.holds(offset, len(p)) {
		return w.r.ReadAt(p, offset)
	}
	return copy(p, w.data[offset-w.start:]), nil
}

func (w *window) holds(offset int64, size int) bool {
	return len(w.data) > 0 && offset >= w.start && offset-w.start <= int64(len(w.data)-size)
}
