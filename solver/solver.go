// Package solver solves files of two contest puzzles, Slash Maze (UVa 705) and The Game (UVa 710). It needs no
// server, and no library but the standard one and parts of golang.org/x. To solve whole folders and archives and keep
// the results, use package [github.com/puzzleq/puzzleq].
//
// A file holds cases: mazes, or boards with pairs of squares to join. [Solve] answers them all. Read the answers with
// [Result.Mazes] or [Result.Pairs], or print them in the judge format, the contest's own output, with
// [Result.WriteJudge]. [Result.Check] compares them with an expected answer.
//
// Solve accepts files as people save them, for example with CRLF line ends or in UTF-16, and notes each
// [Deviation] from the contest's exact format. If it cannot read a file for certain, it returns an
// [*Error] with the line and column.
//
// [Inspect] estimates a file's cost without solving it, [Explain] shows why an answer is right, and [Clean] rewrites
// a file in the contest's exact format. To test other programs, a [Series] generates inputs, and [Shrink] makes a
// failing one small. All are safe for concurrent use.
package solver

import (
	"bytes"
	"context"
	"fmt"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

const (
	// Version is the solver's version, which is stored with answers. It changes when the same bytes could
	// get another result.
	Version = "3"
	// MaxFileSize is the size limit of a file in bytes. There is a limit because the whole file is held in memory.
	MaxFileSize = 128 << 20
	// MaxCells is the most cells that a grid may have, whatever its shape.
	MaxCells = puzzle.MaxCells
	// None is an absent value, such as the segments of an impossible pair.
	None = puzzle.None
)

// Error says where and why a file is invalid, in its fields Line, Column and
// Message. It prints as "line:column: message". Messages are short, valid UTF-8
// and free of control characters, whatever the input.
type Error = text.Error

// Warning notes something odd in a file that was answered all the same. It has
// the fields and the printed form of an [Error].
type Warning = text.Warning

// TooLarge returns the error that [Solve] gives for more than [MaxFileSize] bytes.
func TooLarge() *Error {
	return &Error{Line: 1, Column: 1, Message: fmt.Sprintf("the file is larger than the limit of %d MiB", MaxFileSize>>20)}
}

// Options adjusts [Solve]. The zero value is ready to use.
type Options struct {
	// Kind overrides the kind that the content suggests.
	Kind Kind
	// Parallelism bounds the goroutines at work; 0 means one for each core.
	// A small file is solved in the caller's goroutine in any case.
	Parallelism int
}

// Solve answers every case of a puzzle file. It returns an [*Error] if the file
// is invalid, and ctx.Err() soon after ctx ends. It neither changes nor keeps
// data. A panic in a goroutine that it started is raised in the caller's.
func Solve(ctx context.Context, data []byte, opts Options) (*Result, error) {
	j := jobs.Get().(*job)
	defer j.release()
	if err := j.file.open(ctx, data, opts.Kind); err != nil {
		return nil, err
	}
	j.parallelism = opts.Parallelism
	if err := j.run(ctx); err != nil {
		return nil, err
	}
	f := &j.file
	return &Result{Kind: kindOf(f.kind), Cases: f.cases, Values: j.values, Warnings: f.scanner.Warnings(), Deviations: f.deviations(data)}, nil
}

// Line returns line n of data, counted from 1 as in an [Error], in UTF-8 and
// without its line end. It returns "" if there is no such line. The line may be
// of any length and hold control characters.
func Line(data []byte, n int) string {
	s := text.NewScanner(context.Background(), textfile.Decode(data))
	for {
		line, ok := s.Next()
		if !ok || n < 1 {
			return ""
		}
		if s.Line() == n {
			return string(bytes.Map(func(r rune) rune { return r }, line)) // each invalid byte becomes one U+FFFD
		}
	}
}
