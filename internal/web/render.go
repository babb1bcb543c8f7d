package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/puzzleq/puzzleq/internal/web/textview"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed static
	staticFiles embed.FS

	// Parsed on first use, so that other commands do not start a millisecond later.
	templates = sync.OnceValue(func() map[string]*template.Template {
		return parseTemplates("overview", "batch", "delete", "runs", "files", "file", "viewer", "login", "problem")
	})
)

func parseTemplates(names ...string) map[string]*template.Template {
	shared := template.Must(template.New("layout.html").Funcs(template.FuncMap{
		"link": link, "number": number, "count": count, "int64": func(n int) int64 { return int64(n) }, "cases": cases, "size": size, "brief": brief, "ago": ago, "stamp": stamp,
		"rate": rate, "percent": percent, "segments": segments, "visible": textview.Visible, "reason": reason, "placed": placed,
		"deviations": deviations, "ourInvalid": ourInvalid, "standing": standing, "outcome": outcome, "effect": effect, "filesOfRun": filesOfRun,
		"rowsOf": rowsOf, "kinds": solver.Kinds, "priorities": store.Priorities,
	}).ParseFS(templateFiles, "templates/layout.html", "templates/parts/*.html"))
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[name] = template.Must(template.Must(shared.Clone()).ParseFS(templateFiles, "templates/"+name+".html"))
	}
	return pages
}

// A frame is what the layout needs of every page.
type frame struct {
	Title    string
	Feedback feedback
	LoggedIn bool
}

type page interface{ layout() *frame }

func (f *frame) layout() *frame { return f }

func (s *site) render(w http.ResponseWriter, r *http.Request, status int, name string, p page) {
	p.layout().LoggedIn, _ = r.Context().Value(loggedIn{}).(bool)
	var body bytes.Buffer
	if err := templates()[name].Execute(&body, p); err != nil {
		s.log.Error("cannot render a page", "page", name, "error", err)
		http.Error(w, "The page could not be rendered.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // only a visitor who has left makes this fail
}

func (s *site) static(w http.ResponseWriter, r *http.Request) {
	name := path.Join("static", strings.ReplaceAll(r.PathValue("name"), "/", ""))
	if info, err := fs.Stat(staticFiles, name); err != nil || info.IsDir() {
		s.fail(w, r, errNoPage)
		return
	}
	// Cache only briefly, so that browsers soon get the files of an upgraded puzzleq.
	w.Header().Set("Cache-Control", "max-age=300")
	http.ServeFileFS(w, r, staticFiles, name)
}
