package manual

import (
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

// abandonPack claims a waiting pack for a worker that never comes back.
func (u *user) abandonPack() {
	db, err := store.Open(u.Context(), u.databaseURL)
	test.Check(u.T, err)
	defer db.Close()
	shift, err := db.BeginShift(u.Context(), "gone", 1)
	test.Check(u.T, err)
	tickets, err := shift.Waiting(u.Context())
	test.Check(u.T, err)
	claim, err := shift.Claim(u.Context(), tickets[0].Pack, tickets[0].Dispatch, func() {})
	test.Check(u.T, err)
	claim.Close()
	// A real restore comes later than the few seconds that a claim lasts.
	u.psql(`update _puzzleq.claim set deadline = now()`)
}

// The dump goes from named servers to private ones and back, which runs every
// command of the page. Each Redis is private, and so starts empty.
func TestRestoreKeepsAnswersAndFinishesWork(t *testing.T) {
	t.Parallel()
	original := newUser(t, testenv.DirectDatabaseURL(t), testenv.RedisURL(t))
	original.storeEditions()
	original.write(map[string]string{"claimed/a.in": oneCycle, "queued/a.in": sampleMaze})
	original.run(0, `puzzleq enqueue claimed; puzzleq enqueue queued`)
	original.abandonPack()
	const answers = `for view in history maze_history pair_history attempts; do
			puzzleq sql --format csv "select * from $view v where batch like 'v_' order by v"
		done
		puzzleq show v1 maze/2.in --input`
	want := strings.TrimSuffix(original.run(0, answers).stdout, "\n")

	page := blocks(t, "backup.md")
	named, private := page["Named servers"], page["Private servers"]
	original.run(0, named[0])
	second, third := newUser(t, "", ""), newUser(t, testenv.DirectDatabaseURL(t), "")
	second.dir, third.dir = original.dir, original.dir
	second.run(0, private[1])
	second.run(0, answers).prints(want)
	second.sql(`select batch, longest from mazes where path = 'a.in' order by 1, 2`).prints("batch,longest", "claimed,4", "queued,0", "queued,16")
	second.sql(`select batch, outcome, counted from attempts where path = 'a.in' order by 1, attempt`).
		prints("batch,outcome,counted", "claimed,lost,false", "claimed,solved,true", "queued,solved,true")

	// New batches, files and bytes must get ids that the restored ones do not have.
	second.write(map[string]string{"later/b.in": "\n" + oneCycle})
	second.run(0, `puzzleq enqueue later`)
	second.run(0, private[0])
	third.run(0, named[1])
	third.run(0, answers).prints(want)
	third.sql(`select count(*), sum(solved) from batches where state = 'finished' and name not like 'v_'`).prints("count,sum", "3,3")
	third.run(1, named[1]).says(`"_puzzleq" already exists`)
}
