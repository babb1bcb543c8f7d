package source

import (
	"context"
	"io"
	"io/fs"
	"os"
	"sync"
)

// streamBufferSize matches a pipe's capacity, and still fits a CPU's cache.
const streamBufferSize = 64 << 10

// interruptible reads a stream that may block for ever, giving up when its
// context ends. Reads go to a private buffer, as one may be left running.
type interruptible struct {
	ctx    context.Context
	stream io.Reader
	buffer []byte
	unread []byte
	err    error
}

func newInterruptible(ctx context.Context, stream io.Reader) *interruptible {
	return &interruptible{ctx: ctx, stream: stream, buffer: make([]byte, streamBufferSize)}
}

func (r *interruptible) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && r.err == nil {
		r.fill()
	}
	if len(r.unread) == 0 {
		return 0, r.err
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *interruptible) fill() {
	if r.err = r.ctx.Err(); r.err != nil {
		return
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.stream.Read(r.buffer)
		done <- err
	}()
	select {
	case r.err = <-done:
		r.unread = r.buffer[:n]
	case <-r.ctx.Done():
		r.err = r.ctx.Err()
	}
}

// lazyFile opens its path on the first Read, because opening a FIFO blocks too.
type lazyFile struct {
	files fileSystem
	path  string

	mu     sync.Mutex
	file   fs.File
	closed bool
}

func (f *lazyFile) Read(p []byte) (int, error) {
	if f.file == nil {
		file, err := f.files.openStream(f.path)
		if err != nil {
			return 0, err
		}
		f.mu.Lock()
		f.file = file
		if f.closed {
			_ = file.Close()
		}
		f.mu.Unlock()
	}
	return f.file.Read(p)
}

func (f *lazyFile) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	if f.file != nil {
		_ = f.file.Close()
	}
}

// restOfRegularFile returns what is unread of file, or nil if it is a stream.
func restOfRegularFile(file *os.File) *io.SectionReader {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	if err != nil || offset >= info.Size() {
		return nil
	}
	return io.NewSectionReader(file, offset, info.Size()-offset)
}
