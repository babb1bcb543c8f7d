// Package draw shows a [solver.Picture] in a terminal or as SVG. It depends only on what a picture holds (walls,
// pieces, lines, marks, a region), never on the kind of puzzle.
//
// [Text] and [SVG] cover at most 200 x 200 cells, so their size is bounded whatever the grid. Of a larger grid they
// show a window, and say so.
//
// A web page uses a [Chart] instead, which it can pan and zoom. Each window of a chart, however large, gives a [Scene]:
// an image without text, and the labels to place around it.
package draw

// Options adjusts a drawing. The zero value is ready to use.
type Options struct {
	// Color adds ANSI colours to Text.
	Color bool
	// Columns is the width of the terminal for Text; 0 means 120.
	Columns int
	// Window is the part of the grid to show; the zero value chooses one. Text
	// keeps to a given window even where it is wider than Columns.
	Window Window
}
