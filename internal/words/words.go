// Package words is how results are stored. A small result lies in its outcome, which spares a row and an index
// entry for each answer. An answer is one word: its values get equal shares of 63 bits, and all ones stand for
// None. The views take the words apart likewise. Any other result has a row for each answer, in the table of its kind.
package words

import (
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/solver"
)

// A wording is how the results of one kind become words.
type wording struct {
	columns, bits int
	// inArray chooses the column words rather than word, which takes one answer and is faster to scan.
	inArray bool
}

// maxWords keeps an outcome's row below the size at which Postgres compresses it.
const maxWords = 200

var wordings = map[solver.Kind]wording{
	"maze": {columns: 5, bits: 12},
	"game": {columns: 9, bits: 7, inArray: true},
}

// Of returns the words of a result, or nil if it has no answers, or if they must lie in the table of its kind.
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

// InArray reports whether the words of a kind go to the column words of an outcome, and not to word.
func InArray(kind solver.Kind) bool { return wordings[kind].inArray }

// AppendValues adds the values that words stand for.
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

// Table names the table of a kind's other results. It has file_id and the kind's columns.
func Table(kind solver.Kind) string { return "_puzzleq." + string(kind) + "_answer" }

// Keys lists the kind's columns that order its rows.
func Keys(kind solver.Kind) string {
	var keys []string
	for _, column := range kind.Columns() {
		if column.Key {
			keys = append(keys, column.Name)
		}
	}
	return strings.Join(keys, ", ")
}
