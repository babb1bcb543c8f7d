package web

import (
	"context"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/store"
)

func (s *site) downloadInput(w http.ResponseWriter, r *request) error {
	return s.download(w, r, s.db.Input, func(f store.File) string { return f.Path })
}

func (s *site) downloadExpected(w http.ResponseWriter, r *request) error {
	return s.download(w, r, s.db.Expected, func(f store.File) string { return f.ExpectedPath })
}

func (s *site) download(w http.ResponseWriter, r *request,
	read func(context.Context, store.File) ([]byte, error), name func(store.File) string,
) error {
	file, err := s.namedFile(r)
	if err != nil {
		return err
	}
	data, err := read(r.Context(), file)
	if err != nil {
		return err
	}
	attach(w, name(file))
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data) // only a visitor who has left makes this fail
	return nil
}

func (s *site) downloadAnswer(w http.ResponseWriter, r *request) error {
	file, err := s.solvedFile(r)
	if err != nil {
		return err
	}
	attach(w, strings.TrimSuffix(file.Path, path.Ext(file.Path))+".ans")
	_ = file.Result.WriteJudge(w) // as in download
	return nil
}

// attach makes a browser save the response, whatever it holds, and never show or run it.
func attach(w http.ResponseWriter, name string) {
	name = strings.ReplaceAll(path.Base(name), `\`, "_")
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
