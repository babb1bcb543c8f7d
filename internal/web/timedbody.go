package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

// A timedBody is a request body that fails when its sender is silent for too long or its context ends.
// It keeps the error in err.
type timedBody struct {
	io.Reader
	ctx     context.Context
	control *http.ResponseController
	silence time.Duration
	err     error
}

// newTimedBody wraps body. Call stop when the reading is over.
func newTimedBody(ctx context.Context, body io.Reader, control *http.ResponseController, silence time.Duration) (b *timedBody, stop func() bool) {
	b = &timedBody{Reader: body, ctx: ctx, control: control, silence: silence}
	return b, context.AfterFunc(ctx, func() { b.allow(0) })
}

func (b *timedBody) Read(p []byte) (int, error) {
	if b.err != nil {
		return 0, b.err
	}
	if b.allow(b.silence); b.ctx.Err() != nil {
		b.allow(0)
	}
	n, err := b.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	} else {
		_ = b.control.SetReadDeadline(time.Time{})
	}
	return n, err
}

func (b *timedBody) allow(silence time.Duration) {
	_ = b.control.SetReadDeadline(time.Now().Add(silence)) // fails only on a closed connection
}
