package puzzle

// A Picture is one case with what proves its answer, such as a cycle or a path. It can be drawn without knowing the
// kind of puzzle.
//
// Cells are named by column and row, from 1 at the top left. Points are in half
// cells from the grid's top left corner, with Y growing downward: the grid spans
// (0, 0) to (2*Width, 2*Height), and the cell in column c and row r has its
// centre at (2c-1, 2r-1).
type Picture struct {
	Title   string // "Maze 2", "Board 1, pair 3"
	Caption string // the answer in words

	Case, Cases int // this case, from 1, and how many the file has
	Pair, Pairs int // this pair, from 1, and how many the case has; both 0 without pairs

	Width, Height int
	Cells         []Cell // row by row; see At

	// Margin is how many rings of cells around the grid Lines and Region may use.
	Margin int
	// Lines holds the cycles or the path. The Main one, if any, comes first.
	Lines []Polyline
	// Omitted counts the lines left out to bound memory. The Main one never is.
	Omitted int
	// Marks are the centres of the cells that the input asks about, such as a pair's endpoints, in the input's order.
	Marks []Point
	// Region is nil unless the answer is "impossible". It then flags, row by row
	// and Margin included, the cells that the first mark can reach; see InRegion.
	Region []bool
}

// At returns the content of a cell, or Empty off the grid.
func (p *Picture) At(column, row int) Cell {
	if column < 1 || column > p.Width || row < 1 || row > p.Height {
		return Empty
	}
	return p.Cells[(row-1)*p.Width+column-1]
}

// InRegion reports whether a cell, which may be off the grid, lies in Region.
func (p *Picture) InRegion(column, row int) bool {
	x, y, width := column-1+p.Margin, row-1+p.Margin, p.Width+2*p.Margin
	return x >= 0 && x < width && y >= 0 && y*width+x < len(p.Region) && p.Region[y*width+x]
}

// Cell is the content of one cell.
type Cell uint8

// The contents that a cell can have.
const (
	Empty     Cell = iota
	Piece          // fills the cell
	Slash          // a wall from the bottom left corner to the top right
	Backslash      // a wall from the top left corner to the bottom right
)

// A Point is a position in half cells; see Picture.
type Point struct{ X, Y int32 }

// A Polyline is a chain of straight strokes from each point to the next.
//
// A maze's cycle lists the middle of every cell side that it crosses, so each
// stroke is one diagonal step through one half cell. A board's path lists the
// centres of its first cell, of each cell where it turns, and of its last cell.
type Polyline struct {
	Points []Point
	Closed bool // a last stroke leads back to the first point, which is not repeated
	Length int  // the number of strokes: half cells of a cycle, segments of a path
	Main   bool // the line that the answer is about: the longest cycle, the path
}

// NewPicture returns a picture of g, with the cell zero for each 0 bit and the cell one for each 1 bit.
func NewPicture(pace *Pace, g *Grid, zero, one Cell) *Picture {
	p := &Picture{Width: g.Width, Height: g.Height, Cells: make([]Cell, g.Width*g.Height)}
	for y := 0; y < g.Height && pace.Err() == nil; y++ {
		for x := 0; x < g.Width && pace.Spend(1); x++ {
			cell := zero
			if g.At(x, y) {
				cell = one
			}
			p.Cells[y*g.Width+x] = cell
		}
	}
	return p
}
