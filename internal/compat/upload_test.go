package compat_test

import (
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

const uploadRoute = "POST /enqueue"

type uploadReport struct {
	Batch                 string
	New, Answers, Removed int
}

func (v survey) upload(c call) uploadReport {
	v.t.Helper()
	return decode[uploadReport](v, v.json(c))
}

func (v survey) pathsOf(batch string) []string {
	v.t.Helper()
	return v.paths(call{route: "GET /files"}.with("batch", batch))
}

func (v survey) uploads() {
	one := call{route: uploadRoute, query: "batch=one", body: ring}
	v.page(http.StatusSeeOther, one.with("batch", "browsed"))
	v.guarded(one)
	// An unknown option must be refused, or accepting a known one would prove nothing.
	v.refused(http.StatusBadRequest, one.with("unknown", "1"))
	v.heeds(uploadRoute, "batch", v.upload(one.with("filename", "named.in").with("note", "a remark")).Batch == "one")
	v.heeds(uploadRoute, "filename", slices.Equal(v.pathsOf("one"), []string{"named.in"}))
	v.heeds(uploadRoute, "note", strings.Contains(v.json(call{route: "GET /batch", query: "name=one"}).body, "a remark"))
	v.uploadOptions()
	v.uploadForms()
}

// spellings returns the names of an option: one with a hyphen may also be spelt with an underscore.
func spellings(option string) []string {
	return slices.Compact([]string{option, strings.ReplaceAll(option, "-", "_")})
}

func (v survey) uploadOptions() {
	files := map[string]string{"a.in": ring, "b.in": board, "key.txt": ringAnswer, "sum.in": "1 2\n", "sum.ans": "3\n"}
	stored := call{route: uploadRoute, query: "batch=options", body: tarOf(v.t, files)}
	for _, name := range spellings("dry-run") {
		v.json(stored.with(name, "true"))
		v.heeds(uploadRoute, name, v.send(call{route: "GET /batch", query: "name=options"}).status == http.StatusNotFound)
	}
	dry := stored.with("dry-run", "true")
	plain := v.upload(dry)
	v.heeds(uploadRoute, "include", v.upload(dry.with("include", "a.in")).New == 1)
	v.heeds(uploadRoute, "exclude", v.upload(dry.with("exclude", "a.in")).New == plain.New-1)
	v.heeds(uploadRoute, "answers", v.upload(dry.with("answers", "a.in=key.txt")).Answers == plain.Answers+1)
	for _, name := range spellings("skip-others") {
		v.heeds(uploadRoute, name, v.upload(dry.with(name, "true")).New == plain.New-1)
	}
	for _, c := range []struct{ option, good, bad string }{
		{"timeout", "1m", "0s"}, {"max-attempts", "2", "0"}, {"max-expansion", "0", "-1"}, {"kind", "maze", "unknown"}, {"priority", "low", "unknown"},
	} {
		for _, name := range spellings(c.option) {
			v.checks(dry, name, c.good, c.bad, http.StatusBadRequest)
		}
	}
	for _, priority := range []string{"high", "low", "normal"} {
		v.json(stored.with("priority", priority))
		batch := decode[struct{ Priority string }](v, v.json(call{route: "GET /batch", query: "name=options"}))
		v.note(uploadRoute+" ?priority "+priority, "choice", batch.Priority == priority)
	}
	for _, kind := range []string{"maze", "game"} {
		v.json(stored.with("kind", kind))
		v.note(uploadRoute+" ?kind "+kind, "choice", len(v.paths(call{route: "GET /files", query: "batch=options&kind=" + kind})) == plain.New)
	}
	delete(files, "b.in")
	stored.body = tarOf(v.t, files)
	v.heeds(uploadRoute, "sync", v.upload(stored).Removed == 0 && v.upload(stored.with("sync", "true")).Removed == 1)
}

// uploadForms uploads forms, with the option batch as a field. An archive in the field "file" is the whole batch. One
// in the field "files" becomes a folder of the batch.
func (v survey) uploadForms() {
	for field, want := range map[string]string{"file": "a.in", "files": "tests.tar/a.in"} {
		report := v.upload(formWithArchive(v.t, field, field, "tests.tar", map[string]string{"a.in": ring}))
		v.note(uploadRoute+" field batch", "field", report.Batch == field)
		v.note(uploadRoute+" field "+field, "field", slices.Equal(v.pathsOf(field), []string{want}))
	}
}

// formWithArchive returns an upload to a batch. Its form has the files as a tar archive of that name in the given field.
func formWithArchive(t *testing.T, batch, field, name string, files map[string]string) call {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	test.Check(t, form.WriteField("batch", batch))
	test.Must(test.Must(form.CreateFormFile(field, name)).Write([]byte(tarOf(t, files))))
	test.Check(t, form.Close())
	return call{route: uploadRoute, bodyType: form.FormDataContentType(), body: body.String()}
}
