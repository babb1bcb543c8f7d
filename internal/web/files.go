package web

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// The values of the parameter "only".
const (
	onlyProblems   = "problems"
	onlyWarnings   = "warnings"
	onlyDeviations = "deviations"
	onlyOurs       = "ours" // problems, without the inputs of other puzzles
	onlyOthers     = "others"
	onlyMissing    = "missing"
)

type filesPage struct {
	frame
	*leaf
	Batch, Search         string
	Run                   store.Run // zero unless only its files are asked for
	Menus                 []menu
	Filtered              bool
	First, Previous, Next string // links, empty where there is no such page

	at cursor
}

// A menu is one drop-down of the filter form.
type menu struct {
	Name, Label string
	Choices     []choice
	Chosen      string
}

// A choice is a value of a parameter, and what the visitor reads for it.
type choice struct{ Value, Label string }

// onlyLabels words the values of "only" as the batch's page does. The other menus show their values unchanged.
var onlyLabels = map[string]string{
	onlyProblems:   "invalid, failed or mismatched files",
	onlyOurs:       "invalid, failed or mismatched, without other puzzles",
	onlyOthers:     "inputs of other puzzles",
	onlyWarnings:   "with warnings",
	onlyDeviations: "not in the contest’s format",
	onlyMissing:    "missing from the source",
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
	run, err := r.ordinal("run")
	if err == nil && run != 0 {
		p.Run, err = s.db.Run(r.Context(), batch, run)
		filter.ChangedBy = p.Run.ID
	}
	if err != nil {
		return err
	}
	if p.at = (cursor{r.FormValue("after"), r.FormValue("before")}); wantsJSON(r.Request) {
		return s.writeFiles(w, r, p, filter)
	}
	if p.leaf, err = s.countedLeaf(r.Context(), filter, p.at); err != nil {
		return err
	}
	if p.Earlier || len(p.Files) == 0 && p.at.before != "" {
		p.First = p.linkTo(cursor{})
	}
	if p.Earlier && len(p.Files) > 0 {
		p.Previous = p.linkTo(p.previous())
	}
	if p.Later {
		p.Next = p.linkTo(p.next())
	}
	s.render(w, r.Request, http.StatusOK, "files", p)
	return nil
}

// writeFiles gives a program the rows of puzzleq results, and the link to those that follow.
func (s *site) writeFiles(w http.ResponseWriter, r *request, p *filesPage, filter store.Filter) error {
	l, err := s.readLeaf(r.Context(), filter, p.at)
	if err != nil {
		return err
	}
	next := ""
	if l.Later {
		next = p.linkTo(l.next())
	}
	// Results can be huge, so they are read one at a time, as they are written.
	rows := table.Long(func(w io.Writer) {
		_, _ = io.WriteString(w, "[")
		for i, f := range l.Files {
			if i > 0 {
				_, _ = io.WriteString(w, ",")
			}
			f, err := s.db.File(r.Context(), f.Batch, f.Path, f.Version)
			row := record.AppendFile([]record.Field{record.Text("batch", f.Batch)}, table.JSON, &f, false)
			if p.Run.ID != 0 {
				row = append(row, record.Origin(&f)...)
			}
			if err != nil || record.WriteOne(oneLine{w}, table.JSON, row) != nil {
				panic(http.ErrAbortHandler) // the status is already sent, so only a broken connection shows the failure
			}
		}
		_, _ = io.WriteString(w, "]")
	})
	writeJSON(w, http.StatusOK, []record.Field{record.Of("files", rows), record.TextOrNull("next", next)})
	return nil
}

func (p *filesPage) readFilter(r *request) (store.Filter, error) {
	filter := store.Filter{Batch: p.Batch, Search: p.Search}
	var only string
	err := errors.Join(
		addMenu(p, r, "only", "Only", []string{onlyProblems, onlyOurs, onlyOthers, onlyWarnings, onlyDeviations, onlyMissing}, &only),
		addMenu(p, r, "state", "State", store.States(), &filter.State),
		addMenu(p, r, "verdict", "Verdict", store.Verdicts(), &filter.Verdict),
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
		m.Choices = append(m.Choices, choice{string(value), cmp.Or(onlyLabels[string(value)], string(value))})
	}
	p.Menus = append(p.Menus, m)
	return err
}

// query returns the parameters of the current filter, followed by more.
func (p *filesPage) query(more ...string) query {
	q := queryOf("batch", p.Batch, "run", optional(p.Run.ID), "q", p.Search)
	for _, m := range p.Menus {
		q = q.with(m.Name, m.Chosen)
	}
	return q.with(more...)
}

func (p *filesPage) linkTo(c cursor) string { return p.query(c.parameters()...).on("/files") }

// Rows returns the page's files. Each link carries this page's query, so that the file's page can link back.
func (p *filesPage) Rows() []fileRow {
	return rowsOf(p.Files, strings.TrimPrefix(p.query(p.at.parameters()...)[1:].on(""), "?"))
}

type fileRow struct {
	store.File
	Link string
}

// rowsOf adds a link to each file. The argument list is the query of the page that lists them, without its batch.
func rowsOf(files []store.File, list string) (rows []fileRow) {
	for _, f := range files {
		version := 0
		if !f.Current {
			version = f.Version
		}
		rows = append(rows, fileRow{f, link("/file", "batch", f.Batch, "path", f.Path, "version", optional(version), "list", list)})
	}
	return rows
}
