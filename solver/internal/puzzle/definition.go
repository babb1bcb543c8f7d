// Package puzzle holds what the kinds of puzzle share: the [Definition] that each fills in, the grid, the picture, and
// the means to cancel long work and to spread it over goroutines.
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
	// Values holds the result's rows, end to end. While the case is being read, the rows of earlier cases come first.
	Values []int32
}

// Cost is a rough one-core time and an upper bound on the bytes of scratch memory.
type Cost struct {
	Work   time.Duration
	Memory int64
	// PerHelper is the memory that each extra goroutine on the same case needs. ForHelpers limits their total.
	PerHelper, ForHelpers int64
}

// Helpers returns how many goroutines beside the first may work on the case.
func (c Cost) Helpers(goroutines int) int64 {
	return min(int64(goroutines-1), c.ForHelpers/max(c.PerHelper, 1))
}

// A Cut is a way to shrink a case by removing some of its parts, such as its rows or its pairs.
type Cut struct {
	Parts func(c *Case) int
	// Without returns a copy of c without the parts in the range [from, to). It returns nil if that would be no
	// smaller, or would break a rule of the contest. Only the grid and the values that Write uses need be right.
	Without func(c *Case, from, to int) *Case
}

// A Definition is all that package solver knows about a kind of puzzle.
type Definition struct {
	Name    string // the name of the kind
	Noun    string // the word for one case, in messages
	Heading string // what stands before a case's number in the judge format
	// Columns starts with case_no. If a case can have several rows, the key of those rows comes second.
	Columns []Column

	// Symbols are the characters of a row other than blanks.
	Symbols *Set
	// BlankRows is set if a row may be all blanks, which an editor may have stripped to an empty line.
	BlankRows bool

	// Read reads what follows a case's header into c.Grid, and appends the case's rows to c.Values, without their
	// answers. It notes deviations in s.
	Read func(s *text.Scanner, c *Case, width, height int) error
	// Write appends what follows a header, in the contest's exact format.
	Write func(dst []byte, c *Case) []byte
	// Solve fills in the answers of c.Values, on at most the given number of goroutines.
	Solve func(ctx context.Context, c *Case, goroutines int) error
	// Cost estimates Read and Solve for a case with the given number of rows.
	Cost func(width, height, rows int) Cost
	// Explain draws row index of c, or the bare grid if c has no rows.
	Explain func(ctx context.Context, c *Case, index int) (*Picture, error)

	// Generate fills c with a random case in the contest's format. c.Grid is blank, and already has its size.
	Generate func(rng *rand.Rand, c *Case)
	// Cuts are the ways to make a case smaller, the most useful first.
	Cuts []Cut

	// AppendJudge appends a row's line of the judge format, line end included.
	AppendJudge func(dst []byte, row []int32) []byte
	// Answers lists each form of the lines that AppendJudge writes, with % for a number. In a kind with pairs, the
	// first % must be the pair's number.
	Answers []string
	// IsJudgeLine reports whether a line, in lower case and without indentation, starts like one that AppendJudge
	// writes.
	IsJudgeLine func(line []byte) bool
	// Describe puts a row's answer into words.
	Describe func(row []int32) string
	// Contrast describes how an answer differs from row: what it says, and what is right. tokens are in lower case, and
	// start with that answer's line in the judge format. Contrast returns "" for both if it cannot tell.
	Contrast func(tokens []string, row []int32) (written, right string)
}

// HasPairs reports whether a case has any number of rows, not exactly one.
func (d *Definition) HasPairs() bool { return d.Columns[1].Key }

// A Set is a set of bytes, with 1 for each member, so that members can be counted without a branch.
type Set [256]uint8

// NewSet returns the set of some ASCII characters.
func NewSet(characters string) *Set {
	var set Set
	for _, c := range []byte(characters) {
		set[c] = 1
	}
	return &set
}
