package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

// doneDeleting is the parameter done of the front page after a deletion, which leaves no run to name.
const doneDeleting = "deleted"

var errChangedSinceAsked = &problem{http.StatusConflict, "Nothing was deleted", "The batch has changed since you were asked to confirm. Look at it again before you delete it."}

type deletePage struct {
	frame
	store.Batch
	Seen string // its latest run, and how far that had come
}

func (s *site) askToDelete(w http.ResponseWriter, r *request) error {
	name, err := r.required("name")
	if err != nil {
		return err
	}
	p := &deletePage{frame: frame{Title: "Delete " + name}}
	// The run comes first, so that the page shows no less than it has left.
	if p.Seen, err = s.latestRun(r.Context(), name); err != nil {
		return err
	}
	if p.Batch, err = s.db.Batch(r.Context(), name); err != nil {
		return err
	}
	if wantsJSON(r.Request) {
		writeJSON(w, http.StatusOK, record.Pruned(p.Batch))
	} else {
		s.render(w, r.Request, http.StatusOK, "delete", p)
	}
	return nil
}

// delete spares a batch that is no longer the one that the visitor agreed to lose. A program is not asked, and names no run.
func (s *site) delete(ctx context.Context, r *request, batch string) ([]record.Field, string, error) {
	if r.Form.Has("path") {
		return nil, "", badRequest("Only a whole batch can be deleted. To remove some files, upload the ones to keep with the option sync.")
	}
	// Prune notices what is enqueued after this.
	b, err := s.db.Batch(ctx, batch)
	if err != nil {
		return nil, "", err
	}
	latest, err := s.latestRun(ctx, batch)
	if err != nil {
		return nil, "", err
	}
	if r.Form.Has("seen") && r.FormValue("seen") != latest {
		return nil, "", errChangedSinceAsked
	}
	if err := s.db.Prune(ctx, []store.Batch{b}); err != nil {
		return nil, "", err
	}
	s.log.Info("deleted a batch", "batch", batch, "files", b.Files)
	return record.Pruned(b), link("/", "done", doneDeleting), nil
}

// latestRun changes with each run, and with each file that a run under way stores. A batch from before runs were recorded has run 0.
func (s *site) latestRun(ctx context.Context, batch string) (string, error) {
	run, err := s.db.Run(ctx, batch, 0)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return fmt.Sprintf("%d_%d", run.ID, run.Added+run.Changed), err
}
