// Package words packs small results into 64-bit integers, called words, for storage in Postgres.
//
// A small result is stored in its file's row of the table outcome, which saves a row and an index entry for each
// answer. Each answer is one word: its values get equal shares of 63 bits, and a share of all ones means [solver.None].
// The SQL views unpack words in the same way. A result that does not fit has a row for each answer, in the table of its
// kind.
package words

import (
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/solver"
)

// A wording is the layout of one kind's words: how many values an answer has, and the bits for each.
type wording struct {
	columns, bits int
	// inArray selects the array column "words". Otherwise the column "word" is used, which holds only one answer but is
	// faster to scan.
	inArray bool
}

// maxWords keeps an outcome's row below the size at which Postgres compresses it.
const maxWords = 200

var wordings = map[solver.Kind]wording{
	"maze": {columns: 5, bits: 12},
	"game": {columns: 9, bits: 7, inArray: true},
}

// Of returns the words of a result. It returns nil if the result has no answers, or does not fit in words and must go
// in [Table].
func Of(result *solver.Result) (words []int64) {
	w := wordings[result.Kind]
	if len(result.Values) == 0 || len(result.Values) > w.columns*maxWords || len(result.Values) > w.columns && !w.inArray {
		return nil
	}
	words = make([]int64, 0, len(result.Values)/w.columns)
	none := int64(1)<<w.bits - 1
	for row := range result.Rows() {
		var word int64
		for i, value := range row {
			if int64(value) >= none || value < solver.None {
				return nil
			}
			word |= int64(value) & none << (i * w.bits)
		}
		words = append(words, word)
	}
	return words
}

// InArray reports whether a kind's words go in the outcome's array column "words", rather than in "word".
func InArray(kind solver.Kind) bool { return wordings[kind].inArray }

// AppendValues unpacks words, and appends their values to values.
func AppendValues(values []int32, kind solver.Kind, words []int64) []int32 {
	w := wordings[kind]
	none := int64(1)<<w.bits - 1
	values = slices.Grow(values, len(words)*w.columns)
	for _, word := range words {
		for range w.columns {
			value := word & none
			if word >>= w.bits; value == none {
				value = solver.None
			}
			values = append(values, int32(value))
		}
	}
	return values
}

// Table returns the name of the table for a kind's results that do not fit in words. It has file_id and the kind's
// columns.
func Table(kind solver.Kind) string { return "_puzzleq." + string(kind) + "_answer" }

// Keys returns the columns that order a kind's rows, as a list for SQL.
func Keys(kind solver.Kind) string {
	var keys []string
	for _, column := range kind.Columns() {
		if column.Key {
			keys = append(keys, column.Name)
		}
	}
	return strings.Join(keys, ", ")
}
