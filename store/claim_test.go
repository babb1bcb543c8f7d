package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func (f *fixture) claimOldest() *store.Claim {
	f.Helper()
	shift, err := f.db.BeginShift(f.Context(), "onlooker", 1)
	test.Check(f, err)
	tickets, err := shift.Waiting(f.Context())
	test.Check(f, err)
	claim, err := shift.Claim(f.Context(), tickets[0].Pack, tickets[0].Dispatch, func() {})
	test.Check(f, err)
	f.Cleanup(claim.Close)
	return claim
}

func TestManyPacksOfSmallFilesFitTheDefaultBudget(t *testing.T) {
	f := newFixture(t)
	f.enqueue("small", store.Policy{}, numbered(4000, 4000))
	claim := f.claimOldest()
	if packs := worker.DefaultMemory / claim.Memory; packs < 32 {
		t.Errorf("a pack claims %d bytes, so only %d can be solved at once", claim.Memory, packs)
	}
}

// Only its inputs bound a pack when it is made. A solution that ran away leaves huge expected answers to small inputs.
func TestLargeExpectedAnswersAreReadInTurn(t *testing.T) {
	const answers, answerSize = 10, 6 << 20
	f := newFixture(t)
	files := tree{}
	for i := range answers {
		files[fmt.Sprintf("in/%d.txt", i)] = oneCycle
		files[fmt.Sprintf("out/%d.txt", i)] = strings.Repeat(" ", answerSize+i) + []string{oneCycleAnswer, noCycleAnswer}[i%2]
	}
	f.enqueue("b", store.Policy{}, files)
	claim := f.claimOldest()
	if claim.Memory > answers*answerSize {
		t.Errorf("a claim takes %d bytes", claim.Memory)
	}
	_, _, err := claim.Record(t.Context(), nil)
	test.Check(t, err)
	f.drain()
	f.expect(`select string_agg(left(verdict, 2), ' ' order by path), max(attempts) from files`, "ma mi ma mi ma mi ma mi ma mi 1")
}

func TestCallbackOfALostClaimMayCallItsShift(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	f.enqueue("b", store.Policy{}, tree{"1.in": oneCycle})
	shift := test.Must(f.db.BeginShift(ctx, "caller", 1))
	ticket := test.Must(shift.Waiting(ctx))[0]
	var claim *store.Claim
	calls := 0
	claim = test.Must(shift.Claim(ctx, ticket.Pack, ticket.Dispatch, func() {
		calls++
		test.Check(t, shift.Renew(ctx))
		test.Must(shift.Recover(ctx))
		claim.Close()
		shift.End(ctx)
	}))
	test.Must(f.db.Cancel(ctx, "b"))
	test.Check(t, shift.Renew(ctx))
	equal(t, "calls", calls, 1)
}
