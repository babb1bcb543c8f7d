package cli

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver"
)

// headSize is enough of a file to tell its format.
const headSize = 4 << 10

// readInput reads a file, or standard input for "-". Over the size limit it
// gives the file's head and [solver.TooLarge].
func (a *app) readInput(ctx context.Context, path string) ([]byte, error) {
	if path == "-" && isTerminal(a.stdin) {
		a.stderr.say("Reading standard input; end it with Ctrl-D.")
	}
	return source.Await(ctx, func() ([]byte, error) { return a.readAll(path) })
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
	buffer := new(bytes.Buffer)
	if file, ok := in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > solver.MaxFileSize {
				head, _ := io.ReadAll(io.LimitReader(file, headSize)) // the size is the error to report
				return head, solver.TooLarge()
			}
			// With room for the read that finds the end, the bytes are copied only once.
			buffer = bytes.NewBuffer(textfile.NewBuffer(int(info.Size()) + bytes.MinRead))
		}
	}
	_, err := buffer.ReadFrom(io.LimitReader(in, solver.MaxFileSize+1))
	if buffer.Len() > solver.MaxFileSize {
		return buffer.Bytes()[:headSize], solver.TooLarge()
	}
	return buffer.Bytes(), err
}
