package puzzle

import "slices"

// Put sets a cell's bit to either value.
func (g *Grid) Put(x, y int, bit bool) {
	if g.Bits[y*g.Stride+x>>3] &^= 1 << (x & 7); bit {
		g.Set(x, y)
	}
}

// Fill sets each cell to bit(x, y), row by row.
func (g *Grid) Fill(bit func(x, y int) bool) {
	for y := range g.Height {
		for x := range g.Width {
			g.Put(x, y, bit(x, y))
		}
	}
}

// A Band is a range of rows, or of columns if Rows is false, from From up to but not including To.
type Band struct {
	Rows     bool
	From, To int
}

// BandCut returns a Cut that removes rows, or columns if rows is false. It calls after with the smaller grid, to fill
// in the rest of the smaller case. If after returns false, that cut is not made.
func BandCut(rows bool, after func(smaller, c *Case, removed Band) bool) Cut {
	parts := func(c *Case) int {
		if rows {
			return c.Grid.Height
		}
		return c.Grid.Width
	}
	return Cut{parts, func(c *Case, from, to int) *Case {
		if to-from == parts(c) {
			return nil
		}
		band := Band{rows, from, to}
		if smaller := (&Case{Grid: band.removeFrom(&c.Grid)}); after(smaller, c, band) {
			return smaller
		}
		return nil
	}}
}

func (b Band) removeFrom(g *Grid) (smaller Grid) {
	dx, dy := b.To-b.From, 0
	if b.Rows {
		dx, dy = dy, dx
	}
	smaller.Reset(g.Width-dx, g.Height-dy)
	smaller.Fill(func(x, y int) bool {
		if b.Rows && y >= b.From || !b.Rows && x >= b.From {
			return g.At(x+dx, y+dy)
		}
		return g.At(x, y)
	})
	return smaller
}

// BitCut returns a Cut that clears cells, which are numbered row by row. It then calls keep, which may set some again.
func BitCut(keep func(smaller *Case)) Cut {
	return Cut{func(c *Case) int { return c.Grid.Width * c.Grid.Height }, func(c *Case, from, to int) *Case {
		return c.Edited(func(smaller *Case) {
			for i := from; i < to; i++ {
				smaller.Grid.Put(i%c.Grid.Width, i/c.Grid.Width, false)
			}
			keep(smaller)
		})
	}}
}

// Edited calls edit on a copy of c and returns the copy, or nil if edit changed no cell.
func (c *Case) Edited(edit func(*Case)) *Case {
	edited := *c
	edited.Grid.Bits = slices.Clone(c.Grid.Bits)
	if edit(&edited); slices.Equal(edited.Grid.Bits, c.Grid.Bits) {
		return nil
	}
	return &edited
}
