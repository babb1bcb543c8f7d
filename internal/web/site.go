package web

import (
	"fmt"
	"net/http"

	"github.com/puzzleq/puzzleq/store"
)

func newSite(_ *store.Store, _ Options, _ bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, "puzzleq")
	})
}
