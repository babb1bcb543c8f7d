package intake

import (
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/spool"
	"github.com/puzzleq/puzzleq/solver"
)

// rosterPage is how many bytes of a roster are written and read together.
const rosterPage = 64 << 10

// A roster lists the inputs that a scan has met, and how each is stored. The seal pairs them
// from here, and reads from Postgres only those that need a change. The zero value is empty.
type roster struct {
	spool spool.Spool
	pages []spool.Extent
	last  record
	// inMemory says that there is no room on disk, so that last takes all the rest.
	inMemory bool
	// unlisted has the ids of further inputs, which the seal must read.
	unlisted []int64
}

func (r *roster) add(in *Input, as storedAs) {
	r.last.putNames(in.Path, in.Key)
	r.last.putText(string(in.Profile.Kind))
	r.last.putFlag(in.Profile.Foreign)
	r.last.putNumber(as.id)
	r.last.putHash(as.pairing)
	r.last.putNumber(as.expectedBlob)
	if len(r.last) < rosterPage || r.inMemory {
		return
	}
	if r.inMemory = spool.Scarce(); r.inMemory {
		return
	}
	at, err := r.spool.Put(r.last)
	if r.inMemory = err != nil; err == nil {
		r.pages, r.last = append(r.pages, at), r.last[:0]
	}
}

func (r *roster) each(visit func(naming.Input, storedAs)) error {
	read := func(page record) {
		for len(page) > 0 {
			var in naming.Input
			in.Path, in.Key = page.names()
			in.Kind, in.Foreign = solver.Kind(page.text()), page.flag()
			visit(in, storedAs{id: page.number(), pairing: page.hash(), expectedBlob: page.number()})
		}
	}
	for _, at := range r.pages {
		page, err := r.spool.Get(at)
		if err != nil {
			return err
		}
		read(page)
	}
	read(r.last)
	return nil
}
