package web

import (
	"bytes"
	"io"
	"net/http"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
)

const jsonType = "application/json"

// writeJSON writes one object.
func writeJSON(w http.ResponseWriter, status int, fields []record.Field) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	if err := record.WriteOne(w, table.JSON, fields); err != nil {
		panic(http.ErrAbortHandler)
	}
}

// oneLine drops the line end of a JSON object that goes inside another.
type oneLine struct{ io.Writer }

func (w oneLine) Write(p []byte) (int, error) {
	_, err := w.Writer.Write(bytes.TrimSuffix(p, []byte("\n")))
	return len(p), err
}

// conclude responds to a POST. A program gets the outcome as JSON.
// A browser is redirected to next, so that a reload does not repeat the POST.
func conclude(w http.ResponseWriter, r *http.Request, outcome []record.Field, next string) {
	if !wantsJSON(r) {
		redirect(w, next)
		return
	}
	w.Header().Set("Location", next)
	writeJSON(w, http.StatusOK, outcome)
}

func redirect(w http.ResponseWriter, next string) {
	w.Header().Set("Location", next)
	w.WriteHeader(http.StatusSeeOther)
}
