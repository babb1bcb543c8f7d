package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/puzzleq/puzzleq/solver"
)

// readInput reads a file, or standard input for "-". Over the size limit it gives [solver.TooLarge].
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
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			if info.Size() > solver.MaxFileSize {
				return nil, solver.TooLarge()
			}
			// Knowing the size spares a large file the copies of a growing buffer.
			data := make([]byte, info.Size())
			n, err := io.ReadFull(file, data)
			if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
				err = nil
			}
			return data[:n], err
		}
	}
	data, err := io.ReadAll(io.LimitReader(in, solver.MaxFileSize+1))
	if len(data) > solver.MaxFileSize {
		return nil, solver.TooLarge()
	}
	return data, err
}
