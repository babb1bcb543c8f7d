package ledger

import (
	"slices"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A small result lies in its outcome, which spares a row and an index entry for each answer. An answer
// is one word: its values get equal shares of 63 bits, and all ones stand for None. The views take the words apart likewise.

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

// appendWords adds nothing for a result that must lie in the table of its kind.
func appendWords(words []int64, result *solver.Result) []int64 {
	w, start := wordings[result.Kind], len(words)
	if len(result.Values) > w.columns*maxWords || len(result.Values) > w.columns && !w.inArray {
		return words
	}
	none := int64(1)<<w.bits - 1
	for row := range result.Rows() {
		var word int64
		for i, value := range row {
			if int64(value) >= none || value < solver.None {
				return words[:start]
			}
			word |= int64(value) & none << (i * w.bits)
		}
		words = append(words, word)
	}
	return words
}

// encodeWords appends the fields word and words.
func encodeWords(row *postgres.Row, kind solver.Kind, words []int64) {
	if len(words) == 1 && !wordings[kind].inArray {
		row.Int64(words[0])
		row.Nulls(1)
	} else {
		row.Nulls(1)
		row.Int64sOrNull(words)
	}
}

// Words selects the words of an outcome o as one array, which is NULL if it has none.
const Words = `CASE WHEN o.word IS NULL THEN o.words ELSE ARRAY[o.word] END`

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
