package web

import (
	"context"
	"slices"
	"strconv"

	"github.com/puzzleq/puzzleq/store"
)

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
	n, err := strconv.ParseInt(value, 10, 32)
	if err != nil || n < 1 {
		return 0, badRequest("The %s must be a number from 1, not %q.", name, value)
	}
	return int(n), nil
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
func (s *site) namedFile(r *request) (store.File, error) { return readNamed(r, s.db.File) }

// namedVersion is namedFile without the result.
func (s *site) namedVersion(r *request) (store.File, error) { return readNamed(r, s.catalog.Version) }

func readNamed(r *request, read func(ctx context.Context, batch, path string, version int) (store.File, error)) (store.File, error) {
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
	return read(r.Context(), batch, path, version)
}
