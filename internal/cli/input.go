package cli

import (
	"context"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	// mapFrom is the size from which a file is mapped. Copying it into fresh memory would cost half as much as solving it.
	mapFrom = 1 << 20
	// headSize is enough of a file to tell its format.
	headSize = 4 << 10
)

// readInput reads a file, or standard input for "-". Over the size limit it
// gives the file's head and [solver.TooLarge]. The bytes are valid until the next call.
func (a *app) readInput(ctx context.Context, path string) ([]byte, error) {
	type outcome struct {
		data []byte
		err  error
	}
	if path == "-" && isTerminal(a.stdin) {
		a.stderr.say("Reading standard input; end it with Ctrl-D.")
	}
	// A read of a terminal or a pipe cannot be interrupted, only left behind.
	done := make(chan outcome, 1)
	go func() {
		data, err := a.readAll(path)
		done <- outcome{data, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case read := <-done:
		return read.data, read.err
	}
}

func (a *app) readAll(path string) ([]byte, error) {
	in := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() >= mapFrom {
			if info.Size() > solver.MaxFileSize {
				head, _ := io.ReadAll(io.LimitReader(file, headSize)) // the size is the error to report
				return head, solver.TooLarge()
			}
			if data, ok := a.mapRest(file, int(info.Size())); ok {
				return data, nil
			}
		}
	}
	data, err := io.ReadAll(io.LimitReader(in, solver.MaxFileSize+1))
	if len(data) > solver.MaxFileSize {
		return data[:headSize], solver.TooLarge()
	}
	return data, err
}

// mapRest maps a file from its offset on, and moves the offset as a read would.
func (a *app) mapRest(file *os.File, size int) ([]byte, bool) {
	offset, err := file.Seek(0, io.SeekCurrent)
	if err != nil || offset > int64(size) {
		return nil, false
	}
	data, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return nil, false
	}
	if a.mapped != nil {
		_ = unix.Munmap(a.mapped) // it fails only for what is not a mapping
	}
	a.mapped = data
	_, err = file.Seek(0, io.SeekEnd)
	return data[offset:], err == nil
}
