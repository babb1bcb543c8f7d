package web

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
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
