package web

import (
	"bytes"
	"fmt"
	"io"
	"net/http"

	"github.com/puzzleq/puzzleq/internal/draw"
)

const svgType = "image/svg+xml"

// A painter writes one image of a chart.
type painter func(io.Writer, *draw.Chart, draw.Window) (mediaType string, err error)

func (s *site) picture(w http.ResponseWriter, r *request) error {
	return s.serveImage(w, r, func(image io.Writer, chart *draw.Chart, window draw.Window) (string, error) {
		return svgType, draw.SVG(image, chart.Picture, draw.Options{Window: window})
	})
}

func (s *site) sceneImage(w http.ResponseWriter, r *request) error {
	return s.serveImage(w, r, func(image io.Writer, chart *draw.Chart, window draw.Window) (string, error) {
		scene, err := chart.Scene(window)
		if err != nil {
			return "", err
		}
		return scene.MediaType(), scene.WriteImage(image)
	})
}

func (s *site) overviewImage(w http.ResponseWriter, r *request) error {
	return s.serveImage(w, r, func(image io.Writer, chart *draw.Chart, _ draw.Window) (string, error) {
		overview := chart.Overview()
		return overview.MediaType(), overview.WriteImage(image)
	})
}

func (s *site) serveImage(w http.ResponseWriter, r *request, paint painter) error {
	at, err := r.place()
	if err != nil {
		return err
	}
	window, err := draw.ParseWindow(r.FormValue("window"))
	if err != nil {
		return err
	}
	file, err := s.solvedFile(r)
	if err != nil {
		return err
	}
	if at.Case = max(at.Case, 1); at.Case > file.Cases {
		return noCase(file.Result, at.Case)
	}
	pairs := pairsOf(file.Result, at.Case)
	if at.Pair > pairs {
		return &problem{http.StatusNotFound, "Not found",
			fmt.Sprintf("There is no pair %d: case %d has %s.", at.Pair, at.Case, count(int64(pairs), "pair"))}
	}
	at.Pair = min(max(at.Pair, 1), pairs)

	var image bytes.Buffer
	var mediaType string
	err = s.withChart(r.Context(), file, at, func(chart *draw.Chart) (err error) {
		mediaType, err = paint(&image, chart, window)
		return err
	})
	if err != nil {
		return err
	}
	setPictureHeaders(w)
	w.Header().Set("Content-Type", mediaType)
	_, _ = image.WriteTo(w) // only a visitor who has left makes this fail
	return nil
}

func setPictureHeaders(w http.ResponseWriter) {
	w.Header().Set("Content-Type", svgType)
	w.Header().Set("Content-Security-Policy", picturePolicy)
}
