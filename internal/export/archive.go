package export

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zstd"

	"github.com/puzzleq/puzzleq/internal/mirror"
)

const entryMode = 0o644

// entryTime is fixed, so that a batch always gives the same bytes.
var entryTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// An archive is a sink that writes to a stream.
type archive struct {
	tree mirror.Tree
	// create starts an entry, and may call write to measure it.
	create func(name string, write func(io.Writer) error) (io.Writer, error)
	// flushes holds the function that finishes each layer of writers, starting with the one nearest the stream.
	flushes []func() error
}

func newArchive(stream io.Writer, f format) *archive {
	buffer := bufio.NewWriterSize(stream, 64<<10)
	a := &archive{flushes: []func() error{buffer.Flush}}
	switch f {
	case zipArchive:
		a.useZip(buffer)
	case gzipTar:
		a.useCompressedTar(gzip.NewWriter(buffer))
	case zstdTar:
		// The options are constant, so this cannot fail. A concurrency of 1 leaves no goroutine to stop after an error.
		compressor, _ := zstd.NewWriter(buffer, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
		a.useCompressedTar(compressor)
	case plainTar, folder:
		a.useTar(buffer)
	}
	return a
}

func (a *archive) useZip(stream io.Writer) {
	w := zip.NewWriter(stream)
	a.flushes = append(a.flushes, w.Close)
	a.create = func(name string, _ func(io.Writer) error) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		//nolint:staticcheck // Modified adds a field to each header, and all of those stay in memory.
		header.ModifiedDate = uint16(entryTime.Year()-1980)<<9 | uint16(entryTime.Month())<<5 | uint16(entryTime.Day())
		header.SetMode(entryMode) // this marks the entry as from Unix, where a backslash is no separator
		return w.CreateHeader(header)
	}
}

func (a *archive) useCompressedTar(compressor io.WriteCloser) {
	a.flushes = append(a.flushes, compressor.Close)
	a.useTar(compressor)
}

func (a *archive) useTar(stream io.Writer) {
	w := tar.NewWriter(stream)
	a.flushes = append(a.flushes, w.Close)
	a.create = func(name string, write func(io.Writer) error) (io.Writer, error) {
		// A tar header needs the size. Calling write twice avoids buffering an answer, which can be several times the
		// size of its input.
		size, err := mirror.Size(write)
		if err != nil {
			return nil, err
		}
		return w, w.WriteHeader(&tar.Header{Name: name, Size: size, Mode: entryMode, ModTime: entryTime})
	}
}

func (a *archive) paths() *mirror.Tree { return &a.tree }

func (a *archive) add(name string, write func(io.Writer) error) error {
	w, err := a.create(mirror.FileName(name), write)
	if err != nil {
		return err
	}
	return write(w)
}

func (a *archive) finish() error {
	for _, flush := range slices.Backward(a.flushes) {
		if err := flush(); err != nil {
			return err
		}
	}
	return nil
}

// abandon ends the stream in the middle of an entry, so that readers report an error. tar programs take a stream that
// ends between two entries for a complete one.
func (a *archive) abandon() {
	if _, err := a.create("EXPORT-BROKE-OFF", func(w io.Writer) error {
		_, err := w.Write([]byte{0})
		return err
	}); err == nil {
		_ = a.flushes[0]()
	}
}

// An archiveFile is an archive that is written under a temporary name, and renamed when it is complete and synced.
type archiveFile struct {
	*archive
	to   Destination
	file *os.File
}

func openArchiveFile(to Destination) (sink, error) {
	var file *os.File
	staged, err := to.stage()
	if err == nil {
		old, _ := os.Stat(to.path)
		file, err = os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mirror.ModeAfter(old))
	}
	if err != nil {
		return nil, fmt.Errorf("create %s: %w", to.path, err)
	}
	return &archiveFile{newArchive(file, to.format), to, file}, nil
}

func (a *archiveFile) finish() error {
	if err := a.archive.finish(); err != nil {
		return err
	}
	if err := errors.Join(a.file.Sync(), a.file.Close()); err != nil {
		return err
	}
	return a.to.moveIn(a.file.Name())
}

func (a *archiveFile) abandon() {
	_ = a.file.Close()
	_ = os.Remove(a.file.Name())
}
