package intake

import "encoding/binary"

// A record is numbers and texts end to end, on their way through a spool. They are read in the order of writing.
type record []byte

func (r *record) putNumber(n int64) { *r = binary.AppendVarint(*r, n) }

func (r *record) putHash(h uint64) { *r = binary.LittleEndian.AppendUint64(*r, h) }

func (r *record) putFlag(set bool) {
	if set {
		r.putNumber(1)
	} else {
		r.putNumber(0)
	}
}

func (r *record) putText(s string) {
	r.putNumber(int64(len(s)))
	*r = append(*r, s...)
}

// putNames spares the key where it is the path, as it mostly is.
func (r *record) putNames(path, key string) {
	r.putText(path)
	if r.putFlag(key != path); key != path {
		r.putText(key)
	}
}

func (r *record) take(n int) (taken []byte) {
	taken, *r = (*r)[:n:n], (*r)[n:]
	return taken
}

func (r *record) number() int64 {
	n, size := binary.Varint(*r)
	r.take(size)
	return n
}

func (r *record) hash() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }
func (r *record) flag() bool   { return r.number() != 0 }
func (r *record) text() string { return string(r.take(int(r.number()))) }

func (r *record) names() (path, key string) {
	if path = r.text(); r.flag() {
		return path, r.text()
	}
	return path, path
}
