package web

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/store"
)

// link returns route with a query of the given names and values, in that order and without the empty values.
func link(route string, namesAndValues ...string) string {
	separator := "?"
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			// A slash is harmless in a query, and keeps paths legible.
			route += separator + pair[0] + "=" + strings.ReplaceAll(url.QueryEscape(pair[1]), "%2F", "/")
			separator = "&"
		}
	}
	return route
}

// optional returns "" for 0, which [link] leaves out.
func optional(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func (r *request) required(name string) (string, error) {
	value := r.FormValue(name)
	if value == "" {
		return "", badRequest("It lacks the parameter %q.", name)
	}
	return value, nil
}

// ordinal reads a number that counts from 1, or 0 if it is absent.
func (r *request) ordinal(name string) (int, error) {
	value := r.FormValue(name)
	if value == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 {
		return 0, badRequest("The %s must be a number from 1, not %q.", name, value)
	}
	return n, nil
}

// oneOf reads a parameter that is absent or has one of the given values.
func oneOf[T ~string](r *request, name string, values []T) (T, error) {
	value := T(r.FormValue(name))
	if value != "" && !slices.Contains(values, value) {
		return "", badRequest("The %s must be one of %q, not %q.", name, values, value)
	}
	return value, nil
}

// namedFile reads the file that the parameters batch, path and version name.
func (s *site) namedFile(r *request) (store.File, error) {
	batch, err := r.required("batch")
	if err != nil {
		return store.File{}, err
	}
	path, err := r.required("path")
	if err != nil {
		return store.File{}, err
	}
	version, err := r.ordinal("version")
	if err != nil {
		return store.File{}, err
	}
	return s.db.File(r.Context(), batch, path, version)
}
