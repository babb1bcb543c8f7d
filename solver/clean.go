package solver

import (
	"context"
	"fmt"

	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
)

// ErrCleanTooLarge reports that the output of [Clean] would exceed [MaxFileSize]. That can happen when a board's rows
// have lost their trailing spaces, which Clean puts back.
var ErrCleanTooLarge = fmt.Errorf("in the contest's format it would exceed the limit of %d MiB", MaxFileSize>>20)

const closing = "0 0\n"

// Clean rewrites a file in the contest's exact format. left has the deviations that remain: size and endpoint, which
// cannot be fixed without changing the puzzle. The kind may be empty, as in [Options]. An invalid file gives the
// [*Error] that [Solve] would.
func Clean(ctx context.Context, data []byte, kind Kind) (clean []byte, left []Deviation, err error) {
	// Measure the output first, to refuse a huge one before any of it is in memory.
	gridBytes := 0
	found, err := readCases(ctx, data, kind, func(_ *puzzle.Definition, c *puzzle.Case) error {
		if gridBytes += (c.Grid.Width + 1) * c.Grid.Height; gridBytes > MaxFileSize {
			return ErrCleanTooLarge
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	clean = make([]byte, 0, max(gridBytes, len(data))+len(closing))
	_, err = readCases(ctx, data, kind, func(d *puzzle.Definition, c *puzzle.Case) error {
		clean = appendCase(clean, d, c)
		return nil
	})
	if clean = append(clean, closing...); err == nil && len(clean) > MaxFileSize {
		err = ErrCleanTooLarge
	}
	if err == nil && len(found) > 0 {
		left, err = readCases(ctx, clean, kind, func(*puzzle.Definition, *puzzle.Case) error { return nil })
	}
	if err != nil {
		return nil, nil, err
	}
	return clean, left, nil
}

// appendCase writes a case in the contest's exact format.
func appendCase(dst []byte, d *puzzle.Definition, c *puzzle.Case) []byte {
	return d.Write(fmt.Appendf(dst, "%d %d\n", c.Grid.Width, c.Grid.Height), c)
}

// readCases calls visit for each case without solving it, and returns the file's deviations.
func readCases(ctx context.Context, data []byte, kind Kind, visit func(*puzzle.Definition, *puzzle.Case) error) ([]Deviation, error) {
	var f file
	var c puzzle.Case
	err := f.open(ctx, data, kind)
	for err == nil && !f.done {
		c.Values = c.Values[:0]
		if err = f.next(&c); err == nil {
			err = visit(f.kind, &c)
		}
	}
	if err != nil {
		return nil, err
	}
	return f.deviations(data), nil
}
