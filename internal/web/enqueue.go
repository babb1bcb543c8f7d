package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/record"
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

func (s *site) enqueue(w http.ResponseWriter, r *request) error {
	switch {
	case s.maxUpload == 0:
		return errNoUploads
	case r.ContentLength > s.maxUpload:
		return s.tooLarge()
	}
	select {
	case s.uploading <- struct{}{}:
	case <-r.Context().Done():
		return r.Context().Err()
	}
	body := &uploadBody{Reader: http.MaxBytesReader(w, r.Body, s.maxUpload), control: http.NewResponseController(w)}
	report, wait, err := s.receive(r, body)
	if <-s.uploading; err != nil {
		return s.explainUpload(report, body.err, err)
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
	if report.Batch, err = s.await(r, report.Name, wait); err != nil {
		return err
	}
	report.Waited, report.Elapsed = !report.Batch.Busy(), report.Elapsed+time.Since(began)
	conclude(w, r.Request, report.Fields(), link("/batch", "name", report.Name, "done", optional(report.Run)))
	return nil
}

// receive also returns how long the sender wants to wait for the batch.
func (s *site) receive(r *request, body io.Reader) (report record.Report, wait time.Duration, err error) {
	began := time.Now()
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
	err = s.withRedis(func(url string) error {
		options.RedisURL = url
		summary, err := enqueue.Run(r.Context(), s.db, options)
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
	case bodyErr != nil:
		s.log.Warn("an upload broke off", "batch", report.Name, "error", bodyErr)
		p = &problem{http.StatusBadRequest, "The upload broke off", "Send it again, and it goes on from there."}
	case isMistake:
		p = &problem{http.StatusBadRequest, "This upload is not right", string(mistake)}
	case errors.Is(err, store.ErrLost):
		p = &problem{http.StatusConflict, "The upload was stopped", "Its batch was cancelled, or taken over by another process."}
	default:
		return err
	}
	if report.Name != "" && !report.DryRun {
		p.Detail += fmt.Sprintf(" The batch %q keeps what it has received, and shows as interrupted.", report.Name)
	}
	return p
}

// An uploadBody gives up on a sender that is silent, and remembers why it has failed.
type uploadBody struct {
	io.Reader
	control *http.ResponseController
	err     error
}

func (b *uploadBody) Read(p []byte) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	// Only a connection that is closed refuses a deadline.
	_ = b.control.SetReadDeadline(time.Now().Add(maxSilence))
	n, err := b.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	} else {
		_ = b.control.SetReadDeadline(time.Time{})
	}
	return n, err
}
