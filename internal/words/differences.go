package words

import (
	"encoding/json"

	"github.com/puzzleq/puzzleq/solver"
)

// A difference is a row of the view differences. What is left out here is NULL there.
type difference struct {
	Case     int    `json:"case_no,omitempty"`
	Pair     int    `json:"pair_no,omitempty"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
}

// Differences returns the JSON in which an outcome holds those of a mismatch.
func Differences(differences solver.Differences) string {
	rows := make([]difference, len(differences))
	for i, d := range differences {
		rows[i] = difference{d.Case, d.Pair, d.Expected, d.Actual}
	}
	text, _ := json.Marshal(rows) // numbers and strings always have an encoding
	return string(text)
}
