// Package puzzle holds what the kinds of puzzle share: the definition that each
// fills in, the grid, the picture, and the means to pace and spread long work.
package puzzle

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/puzzleq/puzzleq/solver/internal/text"
)

const (
	// MaxCells bounds a grid, so that a header cannot claim any amount of memory.
	MaxCells = 25_000_000
	// None is an absent value.
	None = -1
)

// A Column describes one value of a result's rows.
type Column struct {
	Name   string
	Key    bool // identifies the row within its file
	Answer bool // computed, not read from the file
}

// A Case is one grid with its rows of the result.
type Case struct {
	Number int // from 1
	Grid   Grid
	// Values holds the rows, after those of earlier cases while the case is being read.
	Values []int32
}

// Cost is a rough one-core time and an upper bound on the bytes of scratch memory.
type Cost struct {
	Work   time.Duration
	Memory int64
	// PerHelper is the memory that each further goroutine on the same case adds, and ForHelpers what all of them may.
	PerHelper, ForHelpers int64
}

// Helpers returns how many goroutines beside the first may work on the case.
func (c Cost) Helpers(goroutines int) int64 {
	return min(int64(goroutines-1), c.ForHelpers/max(c.PerHelper, 1))
}

// A Cut makes a case smaller by some of its parts, such as its rows or its pairs.
type Cut struct {
	Parts func(c *Case) int
	// Without returns a copy of c that lacks the parts from up to, not including, to. It returns nil if that
	// would be no smaller, or would break a rule of the contest. Only the grid and the values that Write uses need be right.
	Without func(c *Case, from, to int) *Case
}

// A Definition is all that package solver knows about a kind of puzzle.
type Definition struct {
	Name    string // the kind
	Noun    string // one case, in messages
	Heading string // what stands before a case's number in the judge format
	// Columns opens with case_no. A kind with several rows a case has their key next.
	Columns []Column

	// Symbols are the characters of a row other than blanks.
	Symbols *Set
	// BlankRows says that a row may be blank, and stripped down to an empty line.
	BlankRows bool

	// Read reads what follows a header into c.Grid and appends the case's rows,
	// answers still to come, to c.Values. It notes deviations in s.
	Read func(s *text.Scanner, c *Case, width, height int) error
	// Write appends what follows a header, in the contest's exact format.
	Write func(dst []byte, c *Case) []byte
	// Solve fills in the answers of c.Values, on at most the given number of goroutines.
	Solve func(ctx context.Context, c *Case, goroutines int) error
	// Cost estimates Read and Solve for a case with the given number of rows.
	Cost func(width, height, rows int) Cost
	// Explain draws row index of c, or the bare grid if c has no rows.
	Explain func(ctx context.Context, c *Case, index int) (*Picture, error)

	// Generate makes a case in the contest's format of c, whose grid is blank and has its size.
	Generate func(rng *rand.Rand, c *Case)
	// Cuts are the ways to make a case smaller, the most telling first.
	Cuts []Cut

	// AppendJudge appends a row's line of the judge format, line end included.
	AppendJudge func(dst []byte, row []int32) []byte
	// Answers has each form of the lines that AppendJudge writes, with % for a number. That of a pair comes first.
	Answers []string
	// IsJudgeLine reports whether a line, in lower case and without indentation, opens like one that AppendJudge writes.
	IsJudgeLine func(line []byte) bool
	// Describe puts a row's answer into words.
	Describe func(row []int32) string
	// Contrast puts into words what differs between the line of the judge format that opens
	// tokens, which are in lower case, and row. It returns "" for both if it cannot tell.
	Contrast func(tokens []string, row []int32) (written, right string)
}

// HasPairs reports whether a case has any number of rows, not exactly one.
func (d *Definition) HasPairs() bool { return d.Columns[1].Key }

// A Set has a 1 for each of some characters, so that they can be counted without a branch.
type Set [256]uint8

// NewSet returns the set of some ASCII characters.
func NewSet(characters string) *Set {
	var set Set
	for _, c := range []byte(characters) {
		set[c] = 1
	}
	return &set
}
