package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

// doneDeleting is the value of the parameter done after a deletion. Other changes put their run's id there, but a
// deletion leaves no run.
const doneDeleting = "deleted"

var errChangedSinceAsked = &problem{http.StatusConflict, "Nothing was deleted", "The batch has changed since you were asked to confirm. Look at it again before you delete it."}

type deletePage struct {
	frame
	store.Batch
	Seen string // from latestRun; the form sends it back, so that delete can notice a change
}

func (s *site) askToDelete(w http.ResponseWriter, r *request) error {
	name, err := r.required("name")
	if err != nil {
		return err
	}
	p := &deletePage{frame: frame{Title: "Delete " + name}}
	// Read the run before the batch. A change between the two reads then makes delete refuse, and no file is lost unseen.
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

// delete refuses if the batch has changed since the visitor was asked to confirm.
// A program is not asked and sends no parameter seen, so its request is not checked.
func (s *site) delete(ctx context.Context, r *request, batch string) ([]record.Field, string, error) {
	if r.Form.Has("path") {
		return nil, "", badRequest("Only a whole batch can be deleted. To remove some files, upload the ones to keep with the option sync.")
	}
	// Prune refuses the batch if anything is enqueued after this read.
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

// latestRun returns a text that changes with each run of a batch, and with each file that a run in progress stores.
// A batch from before runs were recorded counts as having run 0.
func (s *site) latestRun(ctx context.Context, batch string) (string, error) {
	run, err := s.db.Run(ctx, batch, 0)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return fmt.Sprintf("%d_%d", run.ID, run.Added+run.Changed), err
}
