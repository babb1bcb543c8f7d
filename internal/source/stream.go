package source

import (
	"context"
	"io"
	"io/fs"
	"os"
	"strings"
)

// streamBufferSize matches a pipe's capacity, and still fits a CPU's cache.
const streamBufferSize = 64 << 10

// Await runs a call that may block for ever. If ctx ends first, Await returns and leaves the call running.
func Await[T any](ctx context.Context, call func() (T, error)) (none T, err error) {
	if err := ctx.Err(); err != nil {
		return none, err
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// interruptible makes each read of a stream return when ctx ends. It reads into its own buffer, since an abandoned
// read may still write there.
type interruptible struct {
	ctx    context.Context
	stream io.Reader
	buffer []byte
	err    error
}

func newInterruptible(ctx context.Context, stream io.Reader) *interruptible {
	return &interruptible{ctx: ctx, stream: stream, buffer: make([]byte, streamBufferSize)}
}

func (r *interruptible) Read(p []byte) (n int, err error) {
	if r.err == nil {
		space := r.buffer[:min(len(p), len(r.buffer))]
		n, r.err = Await(r.ctx, func() (int, error) { return r.stream.Read(space) })
	}
	return copy(p, r.buffer[:n]), r.err
}

func (w *walker) readStdin(it item, stdin io.Reader) {
	if w.skipped(it, "") {
		return
	}
	it.cutOff = errStreamCutOff
	if stdin == nil {
		stdin = strings.NewReader("")
	}
	if file, ok := stdin.(*os.File); ok {
		if section := restOfRegularFile(file); section != nil {
			it.size = section.Size()
			w.settle(it, w.read(it, section, section))
			return
		}
	}
	w.settle(it, w.read(it, newInterruptible(w.ctx, stdin), nil))
}

// readNamedStream reads a FIFO or a device, whose opening may block too.
func (w *walker) readNamedStream(it item, path string) {
	ctx, done := context.WithCancel(w.ctx)
	defer done()
	stream, err := Await(ctx, func() (fs.File, error) {
		stream, err := w.files.openStream(path)
		if err == nil {
			context.AfterFunc(ctx, func() { _ = stream.Close() })
		}
		return stream, err
	})
	if err == nil {
		it.cutOff = errStreamCutOff
		err = w.read(it, newInterruptible(ctx, stream), nil)
	}
	w.settle(it, err)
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
