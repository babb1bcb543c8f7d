package web

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const filesPerPage = 50

// The values of the parameter "only".
const (
	onlyProblems   = "problems"
	onlyWarnings   = "warnings"
	onlyDeviations = "deviations"
	onlyOurs       = "ours" // problems, without the inputs of other problems
	onlyOthers     = "others"
	onlyMissing    = "missing"
)

type filesPage struct {
	frame
	Batch, Search string
	Menus         []menu
	Filtered      bool
	Files         []store.File
	First, Next   string // links, empty on the first and the last page
}

// A menu is one drop-down of the filter form.
type menu struct {
	Name, Label string
	Values      []string
	Chosen      string
}

func (s *site) files(w http.ResponseWriter, r *request) error {
	batch, err := r.required("batch")
	if err != nil {
		return err
	}
	p := &filesPage{frame: frame{Title: "Files of " + batch}, Batch: batch, Search: strings.TrimSpace(r.FormValue("q"))}
	filter, err := p.readFilter(r)
	if err != nil {
		return err
	}
	// One file more than fits says whether a next page exists.
	filter.After, filter.Limit = r.FormValue("after"), filesPerPage+1
	if p.Files, err = s.list(r.Context(), filter); err != nil {
		return err
	}
	if filter.After != "" {
		p.First = p.linkAfter("")
	}
	if len(p.Files) > filesPerPage {
		p.Files = p.Files[:filesPerPage]
		p.Next = p.linkAfter(p.Files[filesPerPage-1].Path)
	}
	s.render(w, r.Request, http.StatusOK, "files", p)
	return nil
}

func (p *filesPage) readFilter(r *request) (store.Filter, error) {
	filter := store.Filter{Batch: p.Batch, Search: p.Search}
	var only string
	err := errors.Join(
		addMenu(p, r, "only", "Only", []string{onlyProblems, onlyWarnings, onlyDeviations, onlyOurs, onlyOthers, onlyMissing}, &only),
		addMenu(p, r, "state", "State", store.States(), &filter.State),
		addMenu(p, r, "verdict", "Verdict", []store.Verdict{store.Match, store.Mismatch, store.Unchecked}, &filter.Verdict),
		addMenu(p, r, "cause", "Cause", store.Causes(), &filter.Cause),
		addMenu(p, r, "kind", "Kind", solver.Kinds(), &filter.Kind),
	)
	filter.Problems, filter.Warned, filter.Deviating = only == onlyProblems || only == onlyOurs, only == onlyWarnings, only == onlyDeviations
	filter.Ours, filter.Others, filter.Missing = only == onlyOurs, only == onlyOthers, only == onlyMissing
	p.Filtered = filter != store.Filter{Batch: p.Batch}
	return filter, err
}

// addMenu reads a parameter into chosen, and offers its values in the form.
func addMenu[T ~string](p *filesPage, r *request, name, label string, values []T, chosen *T) (err error) {
	*chosen, err = oneOf(r, name, values)
	m := menu{Name: name, Label: label, Chosen: string(*chosen)}
	for _, value := range values {
		m.Values = append(m.Values, string(value))
	}
	p.Menus = append(p.Menus, m)
	return err
}

func (p *filesPage) linkAfter(path string) string {
	parameters := []string{"batch", p.Batch, "q", p.Search}
	for _, m := range p.Menus {
		parameters = append(parameters, m.Name, m.Chosen)
	}
	return link("/files", append(parameters, "after", path)...)
}

func (s *site) list(ctx context.Context, filter store.Filter) ([]store.File, error) {
	var files []store.File
	for file, err := range s.db.Files(ctx, filter) {
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// reason is why a file is invalid or failed, without the path that is shown beside it.
func reason(f store.File) string {
	if f.State != store.Invalid {
		return f.Error
	}
	return placed(strings.TrimPrefix(f.Error, f.Path+":"))
}

// placed spells out the "line:column: " that opens an error or a warning.
func placed(message string) string {
	position, rest, _ := strings.Cut(message, ": ")
	line, column, found := strings.Cut(position, ":")
	if !found || strings.Trim(line+column, "0123456789") != "" {
		return message
	}
	return "line " + line + ", column " + column + ": " + rest
}

// A deviation is an entry of [store.File.Deviations], taken apart.
type deviation struct{ Code, Found string }

func deviations(f store.File) (all []deviation) {
	for _, entry := range f.Deviations {
		code, found, _ := strings.Cut(entry, ": ")
		all = append(all, deviation{code, placed(found)})
	}
	return all
}
