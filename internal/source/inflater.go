package source

import (
	"bufio"
	"io"

	"github.com/klauspost/compress/flate"
)

// An inflater expands one member of a zip after another. The library's own would make a new buffer for each.
type inflater struct {
	io.Reader
	packed *bufio.Reader
	idle   *freeList[inflater]
}

// inflate is a [zip.Decompressor].
func (d *decoders) inflate(packed io.Reader) io.ReadCloser {
	f := d.inflaters.take()
	if f == nil {
		buffer := bufio.NewReader(packed)
		return &inflater{Reader: flate.NewReader(buffer), packed: buffer, idle: &d.inflaters}
	}
	f.packed.Reset(packed)
	_ = f.Reader.(flate.Resetter).Reset(f.packed, nil) // It never fails.
	return f
}

func (f *inflater) Close() error {
	f.packed.Reset(nil) // lets go of the zip
	f.idle.put(f)
	return nil
}
