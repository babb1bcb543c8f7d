package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

const batchesPerPage = 50

type overviewPage struct {
	frame
	Batches      []store.Batch
	Newer, Older string // links to the previous and the next page
	Workers      []store.Worker
	Failures     []store.FailureCount
	Stall        *stall
	Upload       *uploadForm
}

func (s *site) overview(w http.ResponseWriter, r *request) error {
	pageNo, err := r.ordinal("page")
	if err != nil {
		return err
	}
	batches, err := s.db.Batches(r.Context())
	if err != nil {
		return err
	}
	status, err := record.ReadStatus(r.Context(), s.db, "", batches...)
	if err != nil {
		return err
	}
	if status.Workers = r.workers; wantsJSON(r.Request) {
		writeJSON(w, http.StatusOK, []record.Field{
			record.Of("batches", record.Nested(batches, status.Batch)), record.Of("workers", record.Nested(r.workers, record.Worker)),
		})
		return nil
	}
	p := &overviewPage{
		frame: frame{Title: "Batches"}, Workers: r.workers, Failures: status.Failures, Stall: s.stall(r, batches...),
		Upload: s.uploadForm(""),
	}
	if r.FormValue("done") == doneDeleting {
		p.Feedback.Text = "The batch was deleted."
	}
	p.turnTo(batches, pageNo)
	s.render(w, r.Request, http.StatusOK, "overview", p)
	return nil
}

// turnTo chooses one page of batches: the busy first, and then the newest.
// Ordering by activity instead would move rows from under the pointer.
func (p *overviewPage) turnTo(batches []store.Batch, pageNo int) {
	rank := func(b store.Batch) int {
		if b.Busy() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(batches, func(a, b store.Batch) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), b.CreatedAt.Compare(a.CreatedAt))
	})
	pages := slices.Collect(slices.Chunk(batches, batchesPerPage))
	if len(pages) == 0 {
		return
	}
	pageNo = min(max(pageNo, 1), len(pages))
	p.Batches = pages[pageNo-1]
	if pageNo > 1 {
		p.Newer = link("/", "page", optional(pageNo-1))
	}
	if pageNo < len(pages) {
		p.Older = link("/", "page", optional(pageNo+1))
	}
}
