package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/store"
)

func (s *site) downloadInput(w http.ResponseWriter, r *request) error {
	return s.download(w, r, s.db.Input, inputName)
}

func (s *site) downloadExpected(w http.ResponseWriter, r *request) error {
	return s.download(w, r, s.db.Expected, expectedName)
}

func (s *site) download(w http.ResponseWriter, r *request,
	read func(context.Context, store.File) ([]byte, error), name func(store.File) string,
) error {
	file, err := s.namedVersion(r)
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
	attach(w, actualName(file))
	_ = file.Result.WriteJudge(w) // only a visitor who has left makes this fail
	return nil
}

// The names below differ among a file's three downloads and among its versions, so that no download overwrites another.

func inputName(f store.File) string {
	stem, ext := savedAs(f, f.Path)
	return stem + ext
}

func actualName(f store.File) string {
	stem, _ := savedAs(f, f.Path)
	return stem + ".actual.ans"
}

func expectedName(f store.File) string {
	stem, ext := savedAs(f, f.ExpectedPath)
	if strings.EqualFold(stem+ext, inputName(f)) || strings.EqualFold(stem+ext, actualName(f)) {
		stem += ".expected"
	}
	return stem + ext
}

// savedAs returns the name of a download. It drops a suffix such as .gz, since the download is not compressed.
func savedAs(f store.File, stored string) (stem, ext string) {
	stem, ext = mirror.CutExt(path.Base(mirror.Safe(stored)))
	if _, nth := label.Unnumbered(stored); nth > 1 {
		stem += fmt.Sprint("~", nth)
	}
	if !f.Current {
		stem += fmt.Sprint(".v", f.Version)
	}
	return stem, ext
}

// attach makes a browser save the response, whatever it holds, and never show or run it.
//
// As RFC 6266 advises, a name that is not plain ASCII is sent both as filename and as filename*. Package mime would
// send only filename*, which curl cannot read, or leave a % in filename, which browsers decode.
func attach(w http.ResponseWriter, name string) {
	name = strings.NewReplacer(`\\`, "_", `\`, "_").Replace(name)
	plain := strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' || r == '"' || r == '%' {
			return '_'
		}
		return r
	}, name)
	disposition := `attachment; filename="` + plain + `"`
	if plain != name {
		disposition += "; filename*=UTF-8''" + strings.ReplaceAll(url.QueryEscape(name), "+", "%20")
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", disposition)
}
