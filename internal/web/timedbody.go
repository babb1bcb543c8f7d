package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

// A timedBody gives up on a sender that is silent, or when its context ends. It remembers why it has failed.
type timedBody struct {
	io.Reader
	ctx     context.Context
	control *http.ResponseController
	silence time.Duration
	err     error
}

// newTimedBody also returns what to call when the reading is over.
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
	_ = b.control.SetReadDeadline(time.Now().Add(silence)) // only a connection that is closed refuses that
}
