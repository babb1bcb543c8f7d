package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/store"
)

// checkQuery refuses a malformed query. [http.Request.FormValue] would silently drop the bad parameter, and a cancel
// that loses its path cancels every file.
func checkQuery(r *http.Request) error {
	if _, err := url.ParseQuery(r.URL.RawQuery); err != nil {
		return badRequest("The query cannot be read: %v. Percent-encode the values.", err)
	}
	return nil
}

// readForm parses the body of a POST, and refuses a malformed one for the same reason as checkQuery.
func readForm(r *http.Request) error {
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(maxBody)
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return badRequest("The form cannot be read: %v. Percent-encode the values, and send at most %s.", err, size(maxBody))
	}
	// Some clients send {} when they have no body, so that is allowed.
	if rest, _ := io.ReadAll(r.Body); err != nil && len(bytes.Trim(rest, "{} \r\n")) > 0 {
		return badRequest("The body is not a form. Put the parameters in the query, or send them as application/x-www-form-urlencoded.")
	}
	// A misspelt path would select every file. Other unknown names are ignored, which existing clients may rely on.
	for name := range r.Form {
		if name != "path" && strings.Contains(strings.ToLower(name), "path") {
			return badRequest("There is no parameter %q. Give path once for each file.", name)
		}
	}
	return nil
}

func (r *request) required(name string) (string, error) {
	value := r.FormValue(name)
	if value == "" {
		return "", badRequest("The parameter %q is required.", name)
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
func (s *site) namedVersion(r *request) (store.File, error) { return readNamed(r, s.db.Version) }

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
