package source

import (
	"bytes"
	"io"
	"os"
	"slices"

	"go4.org/readerutil"
)

const (
	// maxSpoolInMemory is the size above which a spool moves to a file.
	maxSpoolInMemory = 4 << 20
	// maxRecorded is how much of a streamed tar is kept for following its links.
	maxRecorded = 4 << 20
)

// withSpooled calls use with all of r, in a form that can be read in any order.
func withSpooled(r io.Reader, use func(*io.SectionReader) error) error {
	s, err := newSpooled(r)
	if err != nil {
		return err
	}
	defer s.close()
	return use(s.SectionReader)
}

// spooled is a copy of a stream.
type spooled struct {
	*io.SectionReader
	file *os.File // nil if the copy is in memory
}

func newSpooled(r io.Reader) (spooled, error) {
	start, err := io.ReadAll(io.LimitReader(r, maxSpoolInMemory))
	if err != nil {
		return spooled{}, err
	}
	if len(start) < maxSpoolInMemory {
		return spooled{SectionReader: sectionOf(start)}, nil
	}
	file, err := os.CreateTemp("", "puzzleq-")
	if err != nil {
		return spooled{}, spoolProblem(err)
	}
	// Without a name, the file goes away however the process ends.
	if err := os.Remove(file.Name()); err != nil {
		_ = file.Close()
		return spooled{}, spoolProblem(err)
	}
	size, err := io.Copy(spoolWriter{file}, io.MultiReader(bytes.NewReader(start), r))
	if err != nil {
		_ = file.Close()
		return spooled{}, err
	}
	return spooled{io.NewSectionReader(file, 0, size), file}, nil
}

func (s spooled) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}

func sectionOf(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// joined reads sections as one.
func joined(sections ...*io.SectionReader) *io.SectionReader {
	parts := make([]readerutil.SizeReaderAt, len(sections))
	for i, section := range sections {
		parts[i] = section
	}
	// The library stops at an empty part.
	parts = slices.DeleteFunc(parts, func(part readerutil.SizeReaderAt) bool { return part.Size() == 0 })
	whole := readerutil.NewMultiReaderAt(parts...)
	return io.NewSectionReader(whole, 0, whole.Size())
}

// spoolWriter keeps a full disk from being blamed on the archive.
type spoolWriter struct{ file *os.File }

func (w spoolWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	if err != nil {
		return n, spoolProblem(err)
	}
	return n, nil
}

func spoolProblem(err error) error {
	return &problem{"needs a temporary file (" + detail(err) + "); set TMPDIR to a folder with room", err}
}

// recorder keeps the first maxRecorded bytes that pass through it.
type recorder struct {
	r          io.Reader
	start      []byte
	overflowed bool
}

func (r *recorder) Read(p []byte) (int, error) {
	n, err := r.r.Read(p)
	kept := min(n, maxRecorded-len(r.start))
	r.start = append(r.start, p[:kept]...)
	r.overflowed = r.overflowed || kept < n
	return n, err
}
