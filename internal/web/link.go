package web

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

type parameter struct{ Name, Value string }

// A query keeps its parameters in order, and has none that is empty.
type query []parameter

func queryOf(namesAndValues ...string) query { return query(nil).with(namesAndValues...) }

func (q query) with(namesAndValues ...string) query {
	q = slices.Clip(q)
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			q = append(q, parameter{pair[0], pair[1]})
		}
	}
	return q
}

func (q query) on(route string) string {
	separator := "?"
	for _, p := range q {
		// A slash is harmless in a query, and keeps paths legible.
		route += separator + p.Name + "=" + strings.ReplaceAll(url.QueryEscape(p.Value), "%2F", "/")
		separator = "&"
	}
	return route
}

func link(route string, namesAndValues ...string) string { return queryOf(namesAndValues...).on(route) }

// optional returns "" for 0, which a [query] leaves out.
func optional(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
