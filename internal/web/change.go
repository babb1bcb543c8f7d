package web

import (
	"context"
	"net/http"
	"strconv"

	"github.com/puzzleq/puzzleq/store"
)

var viaPage = store.Caller{Via: "page"}

func (s *site) retry(w http.ResponseWriter, r *request) error {
	batch, err := r.required("batch")
	if err != nil {
		return err
	}
	cause, err := oneOf(r, "cause", store.Causes())
	if err != nil {
		return err
	}
	options := store.RetryOptions{Cause: cause, Paths: r.Form["path"], Caller: viaPage}
	files, err := s.requeue(r.Context(), batch, options)
	if err != nil {
		return err
	}
	s.log.Info("queued files again", "batch", batch, "files", files)
	queued := strconv.FormatInt(files, 10)
	next := link("/batch", "name", batch, "queued", queued)
	if len(options.Paths) == 1 {
		next = link("/file", "batch", batch, "path", options.Paths[0], "queued", queued)
	}
	redirect(w, next)
	return nil
}

func (s *site) cancel(w http.ResponseWriter, r *request) error {
	batch, err := r.required("batch")
	if err != nil {
		return err
	}
	files, err := s.db.CancelWith(r.Context(), batch, store.CancelOptions{Paths: r.Form["path"], Caller: viaPage})
	if err != nil {
		return err
	}
	s.log.Info("cancelled files", "batch", batch, "files", files)
	redirect(w, link("/batch", "name", batch, "cancelled", strconv.FormatInt(files, 10)))
	return nil
}

// steer serves a button whose effect the batch's page shows by itself.
func (s *site) steer(done string, change func(ctx context.Context, batch string, caller store.Caller) error) handler {
	return func(w http.ResponseWriter, r *request) error {
		batch, err := r.required("batch")
		if err != nil {
			return err
		}
		if err := change(r.Context(), batch, viaPage); err != nil {
			return err
		}
		s.log.Info(done, "batch", batch)
		redirect(w, link("/batch", "name", batch))
		return nil
	}
}

// redirect ends a POST, so that reloading the next page repeats nothing.
func redirect(w http.ResponseWriter, next string) {
	w.Header().Set("Location", next)
	w.WriteHeader(http.StatusSeeOther)
}

// feedback says what the button that led here did. Only a number travels in the
// link, so nobody can put words of their own on the page.
func (r *request) feedback() string {
	if files, err := strconv.ParseUint(r.FormValue("queued"), 10, 63); err == nil {
		if files == 0 {
			return "Nothing was left to retry."
		}
		return "Queued " + count(int64(files), "file") + " again."
	}
	if files, err := strconv.ParseUint(r.FormValue("cancelled"), 10, 63); err == nil {
		if files == 0 {
			return "No file was left to cancel."
		}
		return "Cancelled " + count(int64(files), "file") + "."
	}
	return ""
}
