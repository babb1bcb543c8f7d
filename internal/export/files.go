package export

import (
	"context"
	"fmt"
	"iter"
)

// WriteFiles writes files that come from no batch. Their names must already be safe and distinct. In a folder it never
// replaces a file, even with force, since no batch holds a copy of it. It may range over files twice.
func WriteFiles(ctx context.Context, to Destination, files iter.Seq2[string, []byte]) error {
	if to.force && to.inPlace {
		if err := writeTo(ctx, to.rehearse, files); err != nil {
			return err
		}
	}
	return to.explain(writeTo(ctx, to.open, files))
}

func writeTo(ctx context.Context, open func() (sink, error), files iter.Seq2[string, []byte]) error {
	out, err := open()
	if err != nil {
		return err
	}
	for name, data := range files {
		if err = addNew(ctx, out, name, data); err != nil {
			break
		}
	}
	if err == nil {
		err = out.finish()
	}
	if err != nil {
		out.abandon()
	}
	return err
}

func addNew(ctx context.Context, out sink, name string, data []byte) error {
	old, same, err := out.paths().Compare(name, writerOf(data))
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil || same:
		return err
	case old.Exists:
		return fmt.Errorf("%s %w with other content; move it away, or name another folder", name, ErrExists)
	}
	return out.add(name, writerOf(data))
}
