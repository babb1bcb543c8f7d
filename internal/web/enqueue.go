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
	// maxUploads bounds the uploads that are read at once, and so their memory. Further uploads wait.
	maxUploads = 8
	// maxSilence is how long an upload may send nothing. A stalled upload keeps others from writing to its batch.
	maxSilence = time.Minute
)

var errNoUploads = &problem{http.StatusForbidden, "Uploads are turned off", "This site was started with --max-upload 0, so nothing was stored."}

func (s *site) tooLarge() *problem {
	return &problem{http.StatusRequestEntityTooLarge, "This upload is too large", fmt.Sprintf(
		"This site takes at most %s at a time. Compress the files, use puzzleq enqueue, or raise --max-upload.", size(s.maxUpload))}
}

// An uploadForm sends files to Batch. If Batch is empty, the form asks for a name.
type uploadForm struct {
	Batch    string
	Limit    int64
	TooLarge string // the message for an upload over Limit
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
	d, err := s.receive(w, r)
	if err != nil {
		return err
	}
	if d.DryRun {
		t := d.Tally
		return tell(w, r, d.Fields(), "A dry run", fmt.Sprintf("Nothing was stored. Of the inputs, %s would be new, %s changed and %s unchanged.",
			number(t.New), number(t.Changed), number(t.Unchanged)))
	}
	s.log.Info("enqueued an upload", "batch", d.Name, "new", d.Tally.New, "changed", d.Tally.Changed)
	if d.FoundNothing() && d.Tally.Unreadable > 0 {
		skip := d.Tally.Faults[slices.IndexFunc(d.Tally.Faults, func(s store.Skip) bool { return s.Unreadable })]
		return &problem{http.StatusBadRequest, "This upload cannot be read", skip.Path + " " + skip.Reason + "."}
	}
	receipt := receiptFor(d.files, d.Tally)
	if d.dropped {
		d.Run, d.Batch.State = 0, store.Finished
		return tell(w, r, d.Fields(), "No batch was made", receipt.Text)
	}
	began := time.Now()
	if err = s.await(r, d.Name, d.Run, d.wait); err == nil {
		d.Batch, err = s.db.Count(r.Context(), d.Name, store.Extent{LeftBy: d.Run})
	}
	if err != nil {
		p := *s.explain(r.Request, err)
		p.Detail += fmt.Sprintf(" The upload is stored in the batch %q.", d.Name)
		return &p
	}
	d.Waited, d.Elapsed = !d.Batch.Busy(), d.Elapsed+time.Since(began)
	s.receipts.keep(d.Name, d.Run, receipt)
	conclude(w, r.Request, d.Fields(), link("/batch", "name", d.Name, "done", optional(d.Run)))
	return nil
}

// tell responds to an upload that has no batch page to redirect to: a dry run, or one that made no batch.
func tell(w http.ResponseWriter, r *request, outcome []record.Field, heading, detail string) error {
	if wantsJSON(r.Request) {
		writeJSON(w, http.StatusOK, outcome)
		return nil
	}
	return &problem{http.StatusOK, heading, detail}
}

// A delivery is the outcome of an upload.
type delivery struct {
	record.Report
	files   int           // how many were received, counting those inside archives
	dropped bool          // the upload's new batch stayed empty, and was deleted
	wait    time.Duration // how long the sender wants to wait for the batch
}

// receive stores an upload.
func (s *site) receive(w http.ResponseWriter, r *request) (d delivery, err error) {
	began := time.Now()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.running, cancel)()
	body, stop := newTimedBody(s.running, http.MaxBytesReader(w, r.Body, s.maxUpload), http.NewResponseController(w), maxSilence)
	defer stop()
	defer func() {
		if err != nil {
			err = s.explainUpload(d, body.err, err)
		}
	}()
	files, err := upload.Open(r.Request, body)
	if err != nil {
		return d, err
	}
	if d.wait, err = parseWait(files.Parameters.Get("wait")); err != nil {
		return d, err
	}
	options, err := files.Options("wait")
	if err != nil {
		return d, err
	}
	options.Caller.Via, options.Logger, d.DryRun = viaPage.Via, s.log, options.DryRun
	options.Wait = func(_ context.Context, run int) error { d.Run = run; return nil }
	options.DropEmpty, options.Reading = true, func(files int) { d.files = files }
	// Take a turn only when reading begins, so that an upload that waits for its batch does not block other uploads.
	leave := func() {}
	defer func() { leave() }()
	files.Begin = func() (err error) {
		leave, err = s.uploading.take(ctx)
		return err
	}
	err = s.withRedis(func(url string) error {
		options.RedisURL = url
		summary, err := enqueue.Run(ctx, s.db, options)
		d.Name, d.Tally, d.dropped, d.Elapsed = summary.Batch, &summary.Tally, summary.Dropped, time.Since(began)
		return err
	})
	return d, err
}

// explainUpload words a failed upload for its sender. It prefers bodyErr, the connection's error, since that causes err.
func (s *site) explainUpload(d delivery, bodyErr, err error) error {
	var p *problem
	mistake, isMistake := errors.AsType[upload.Mistake](err)
	switch _, isTooLarge := errors.AsType[*http.MaxBytesError](bodyErr); {
	case isTooLarge:
		p = s.tooLarge()
	case s.running.Err() != nil:
		p = &problem{http.StatusServiceUnavailable, "The site is stopping", "Send the upload again when it is back."}
	case bodyErr != nil:
		s.log.Warn("an upload broke off", "batch", d.Name, "error", bodyErr)
		p = &problem{http.StatusBadRequest, "The upload broke off", "None of it was stored. Send it again."}
	case isMistake:
		p = &problem{http.StatusBadRequest, "This upload is not right", string(mistake)}
	case errors.Is(err, source.ErrNotAlone):
		p = badRequest("An archive in the form field \"file\" must come alone. To send several, name each field \"files\".")
	case errors.Is(err, store.ErrLost):
		p = &problem{http.StatusConflict, "The upload was stopped", "Its batch was cancelled, or taken over by another process."}
	default:
		return err
	}
	if d.Name != "" && !d.DryRun && !d.dropped {
		p.Detail += fmt.Sprintf(" The batch %q shows as interrupted.", d.Name)
	}
	return p
}
