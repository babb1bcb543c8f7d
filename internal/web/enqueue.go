package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/web/upload"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// maxUploads bounds the files that are in memory at once. Further uploads wait.
	maxUploads = 8
	// maxSilence is how long an upload may send nothing, while it keeps others from its batch.
	maxSilence = time.Minute
)

var errNoUploads = &problem{http.StatusForbidden, "Uploads are turned off", "This site was started with --max-upload 0, so nothing was stored."}

func (s *site) tooLarge() *problem {
	return &problem{http.StatusRequestEntityTooLarge, "This upload is too large", fmt.Sprintf(
		"This site takes at most %s at a time. Compress the files, use puzzleq enqueue, or raise --max-upload.", size(s.maxUpload))}
}

// An uploadForm sends files to a batch, or without one asks for its name.
type uploadForm struct {
	Batch    string
	Limit    int64
	TooLarge string // what to say of an upload over that
}

// uploadForm returns nil if uploads are turned off.
func (s *site) uploadForm(batch string) *uploadForm {
	if s.maxUpload == 0 {
		return nil
	}
	return &uploadForm{batch, s.maxUpload, s.tooLarge().Detail}
}

func (s *site) enqueue(w http.ResponseWriter, r *request) error {
	switch {
	case s.maxUpload == 0:
		return errNoUploads
	case r.ContentLength > s.maxUpload:
		return s.tooLarge()
	}
	report, wait, err := s.receive(w, r)
	if err != nil {
		return err
	}
	if report.DryRun {
		if wantsJSON(r.Request) {
			writeJSON(w, http.StatusOK, report.Fields())
			return nil
		}
		t := report.Tally
		return &problem{http.StatusOK, "A dry run", fmt.Sprintf("Nothing was stored. Of the inputs, %s would be new, %s changed and %s unchanged.",
			number(t.New), number(t.Changed), number(t.Unchanged))}
	}
	s.log.Info("enqueued an upload", "batch", report.Name, "new", report.Tally.New, "changed", report.Tally.Changed)
	began := time.Now()
	if err = s.await(r, report.Name, report.Run, wait); err == nil {
		report.Batch, err = s.db.Count(r.Context(), report.Name, store.Extent{LeftBy: report.Run})
	}
	if err != nil {
		p := *s.explain(r.Request, err)
		p.Detail += fmt.Sprintf(" The upload is stored in the batch %q.", report.Name)
		return &p
	}
	if report.FoundNothing() && report.Tally.Unreadable > 0 {
		skip := report.Tally.Faults[slices.IndexFunc(report.Tally.Faults, func(s store.Skip) bool { return s.Unreadable })]
		return &problem{http.StatusBadRequest, "This upload cannot be read", skip.Path + " " + skip.Reason + "."}
	}
	report.Waited, report.Elapsed = !report.Batch.Busy(), report.Elapsed+time.Since(began)
	conclude(w, r.Request, report.Fields(), link("/batch", "name", report.Name, "done", optional(report.Run)))
	return nil
}

// receive stores an upload, and also returns how long the sender wants to wait for the batch.
func (s *site) receive(w http.ResponseWriter, r *request) (report record.Report, wait time.Duration, err error) {
	began := time.Now()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.running, cancel)()
	body, stop := newTimedBody(s.running, http.MaxBytesReader(w, r.Body, s.maxUpload), http.NewResponseController(w), maxSilence)
	defer stop()
	defer func() {
		if err != nil {
			err = s.explainUpload(report, body.err, err)
		}
	}()
	files, err := upload.Open(r.Request, body)
	if err != nil {
		return report, 0, err
	}
	if wait, err = parseWait(files.Parameters.Get("wait")); err != nil {
		return report, 0, err
	}
	options, err := files.Options("wait")
	if err != nil {
		return report, 0, err
	}
	options.Caller.Via, options.Logger, report.DryRun = viaPage.Via, s.log, options.DryRun
	options.Wait = func(_ context.Context, run int) error { report.Run = run; return nil }
	// One that still waits for its batch must not keep others from theirs.
	leave := func() {}
	defer func() { leave() }()
	files.Begin = func() (err error) {
		leave, err = s.uploading.take(ctx)
		return err
	}
	err = s.withRedis(func(url string) error {
		options.RedisURL = url
		summary, err := enqueue.Run(ctx, s.db, options)
		report.Name, report.Tally, report.Elapsed = summary.Batch, &summary.Tally, time.Since(began)
		return err
	})
	return report, wait, err
}

// explainUpload puts a fault of the connection before the errors that it has caused.
func (s *site) explainUpload(report record.Report, bodyErr, err error) error {
	var p *problem
	mistake, isMistake := errors.AsType[upload.Mistake](err)
	switch _, isTooLarge := errors.AsType[*http.MaxBytesError](bodyErr); {
	case isTooLarge:
		p = s.tooLarge()
	case s.running.Err() != nil:
		p = &problem{http.StatusServiceUnavailable, "The site is stopping", "Send the upload again when it is back."}
	case bodyErr != nil:
		s.log.Warn("an upload broke off", "batch", report.Name, "error", bodyErr)
		p = &problem{http.StatusBadRequest, "The upload broke off", "None of it was stored. Send it again."}
	case isMistake:
		p = &problem{http.StatusBadRequest, "This upload is not right", string(mistake)}
	case errors.Is(err, source.ErrNotAlone):
		p = badRequest("An archive in the field file must come alone. Send several in fields named files.")
	case errors.Is(err, store.ErrLost):
		p = &problem{http.StatusConflict, "The upload was stopped", "Its batch was cancelled, or taken over by another process."}
	default:
		return err
	}
	if report.Name != "" && !report.DryRun {
		p.Detail += fmt.Sprintf(" The batch %q shows as interrupted.", report.Name)
	}
	return p
}
