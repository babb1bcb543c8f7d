package words

import (
	"encoding/json"

	"github.com/puzzleq/puzzleq/solver"
)

// A difference is a row of the view differences. A field that the JSON omits is NULL in the view.
type difference struct {
	Case     int    `json:"case_no,omitempty"`
	Pair     int    `json:"pair_no,omitempty"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
}

// Differences returns the differences of a mismatch as the JSON that its outcome stores.
func Differences(differences solver.Differences) string {
	rows := make([]difference, len(differences))
	for i, d := range differences {
		rows[i] = difference{d.Case, d.Pair, d.Expected, d.Actual}
	}
	text, _ := json.Marshal(rows) // cannot fail for numbers and strings
	return string(text)
}
