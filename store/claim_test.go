package store_test

import (
	"testing"

	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func TestManyPacksOfSmallFilesFitTheDefaultBudget(t *testing.T) {
	f := newFixture(t)
	f.enqueue("small", store.Policy{}, numbered(2000, 2000))
	shift, err := f.db.BeginShift(f.Context(), "onlooker", 1)
	must(t, err)
	tickets, err := shift.Waiting(f.Context())
	must(t, err)
	claim, err := shift.Claim(f.Context(), tickets[0].Pack, tickets[0].Dispatch, func() {})
	must(t, err)
	defer claim.Close()
	if packs := worker.DefaultMemory / claim.Memory; packs < 32 {
		t.Errorf("a pack claims %d bytes, so only %d can be solved at once", claim.Memory, packs)
	}
}
