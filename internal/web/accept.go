package web

import (
	"net/http"
	"strings"

	"github.com/munnerz/goautoneg"
)

// wantsJSON reports whether the header Accept prefers JSON to HTML, or refuses HTML and does not refuse JSON.
func wantsJSON(r *http.Request) bool {
	ranges := goautoneg.ParseAccept(strings.ToLower(strings.Join(r.Header.Values("Accept"), ",")))
	json, html := wishFor(ranges, "application", "json"), wishFor(ranges, "text", "html")
	switch {
	case json.refused() || html.refused():
		return !json.refused()
	case json.quality != html.quality:
		return json.quality > html.quality
	case json.exactness != html.exactness:
		return json.exactness > html.exactness
	}
	return json.position < html.position
}

// A wish is the entry of the header Accept that fits a media type most exactly. It is zero if none fits.
type wish struct {
	quality             float64
	exactness, position int
}

func (w wish) refused() bool { return w.exactness > 0 && w.quality <= 0 }

// wishFor replaces goautoneg.Negotiate, which does not treat q=0 as a refusal.
func wishFor(ranges []goautoneg.Accept, kind, subtype string) (best wish) {
	exactness := map[string]int{"*/*": 1, kind + "/*": 2, kind + "/" + subtype: 3}
	for i, r := range ranges {
		if fit := exactness[r.Type+"/"+r.SubType]; fit > best.exactness {
			best = wish{r.Q, fit, i}
		}
	}
	return best
}
