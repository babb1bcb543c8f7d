package pack

import (
	"slices"
	"sync"

	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// maxHandedOver bounds the packs that wait in memory. A worker that is further behind is slow for other reasons.
const maxHandedOver = 4

// A Handover is a pack that has just been committed, with all that a worker would read back of it.
// It only saves time: it needs a claim like any other, and is not used if the pack has changed.
type Handover struct {
	Pack     [16]byte
	First    int64 // the id of its first member
	Versions []ledger.Version
	Data     [][]byte // at the same indexes; nobody may change it
}

// A tray is where producers leave packs for the shift that keeps to their batch in the same process.
type tray struct {
	bell chan struct{}

	mu    sync.Mutex
	packs []*Handover
}

// A trayKey finds the tray of a batch among what the users of one DB share. It is there for as long as its shift lasts.
type trayKey string

// HandOver leaves a pack for the worker in this process that keeps to the batch, if there is one.
func HandOver(db *postgres.DB, batch string, h *Handover) {
	if t := trayOf(db, batch); t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.packs = append(t.packs, h); len(t.packs) > maxHandedOver {
			t.packs = slices.Delete(t.packs, 0, 1)
		}
	}
}

// Ring tells that worker that the batch has new packs.
func Ring(db *postgres.DB, batch string) {
	if t := trayOf(db, batch); t != nil {
		select {
		case t.bell <- struct{}{}:
		default:
		}
	}
}

func trayOf(db *postgres.DB, batch string) *tray {
	found, _ := db.Shared().Load(trayKey(batch))
	t, _ := found.(*tray)
	return t
}

// Bell is ready after [Ring]. It is no method, since those of a Shift are public.
func Bell(s *Shift) <-chan struct{} { return s.tray.bell }

// take returns nil for a pack that was not handed over.
func (t *tray) take(pack [16]byte) (h *Handover) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.packs, func(h *Handover) bool { return h.Pack == pack }); i >= 0 {
		h = t.packs[i]
		t.packs = slices.Delete(t.packs, i, i+1)
	}
	return h
}
