package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
)

// After an early response, a client may keep sending for lingerTime, with pauses of at most lingerSilence.
const lingerTime, lingerSilence = 10 * time.Minute, 10 * time.Second

// lingering lets a response reach a client that is still sending. Closing a connection with unread bytes resets it,
// and most clients read nothing until they have sent everything. So the whole response is sent first, and then the
// rest of the request is read and dropped.
func (s *site) lingering(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The response to a GET may be too large to buffer.
		if r.ContentLength == 0 || r.Method == http.MethodGet {
			next.ServeHTTP(w, r)
			return
		}
		answer, body, inner := &heldAnswer{ResponseWriter: w}, &watchedBody{ReadCloser: r.Body}, *r
		inner.Body = body
		next.ServeHTTP(answer, &inner)
		if inner.MultipartForm != nil {
			_ = inner.MultipartForm.RemoveAll() // as the server does for its own request
		}
		if body.whole {
			answer.send()
			return
		}
		control := http.NewResponseController(w)
		_ = control.EnableFullDuplex() // fails only if the connection is already duplex
		w.Header().Set("Connection", "close")
		if answer.send(); control.Flush() == nil {
			s.dropRest(r.Body, control)
		}
	})
}

func (s *site) dropRest(body io.Reader, control *http.ResponseController) {
	ctx, cancel := context.WithTimeout(s.running, lingerTime)
	defer cancel()
	rest, stop := newTimedBody(ctx, body, control, lingerSilence)
	defer stop()
	_, _ = io.Copy(io.Discard, rest) // however it ends, the connection is closed next
}

// A heldAnswer buffers a response to send it with its length, so that the client sees its end on an open connection.
type heldAnswer struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (a *heldAnswer) WriteHeader(status int)      { a.status = status }
func (a *heldAnswer) Write(p []byte) (int, error) { return a.body.Write(p) }

// Unwrap is for [http.ResponseController].
func (a *heldAnswer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func (a *heldAnswer) send() {
	a.Header().Set("Content-Length", strconv.Itoa(a.body.Len()))
	a.ResponseWriter.WriteHeader(cmp.Or(a.status, http.StatusOK))
	_, _ = a.body.WriteTo(a.ResponseWriter) // only a client that has left makes this fail
}

// A watchedBody notes whether it was read to its end.
type watchedBody struct {
	io.ReadCloser
	whole bool
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.whole = b.whole || errors.Is(err, io.EOF)
	return n, err
}
