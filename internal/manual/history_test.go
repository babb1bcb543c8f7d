package manual

import (
	"strings"
	"testing"
)

func TestDiff(t *testing.T) {
	u := parallelUser(t)
	u.storeEditions()
	const header = "path,change,case_no,pair_no,old,new,old_state,new_state,old_verdict,new_verdict,old_version,new_version,moved_from"
	u.run(1, `puzzleq diff v1 --format csv`).prints(header,
		`maze/2.in,changed,1,,no cycles,"1 cycle, longest 4",solved,solved,unchecked,mismatch,1,2,`,
		`slow.in,added,,,,,,failed,,,,1,`)
	u.run(0, `puzzleq diff v2`).prints().says("No differences.")
	u.run(0, `puzzleq diff v1 v1 --format csv`).prints(header)
	u.run(2, `puzzleq diff v1 v3`).prints().says("The batches are: v1, v2")

	u.write(map[string]string{"v2/game/1.in": strings.Replace(sampleBoard, "XXX X", "XX  X", 1)})
	u.run(0, `puzzleq enqueue v2`)
	u.run(1, `puzzleq diff v2`).shows(`game/1.in +changed +unchecked +queued`).says("v2 is not finished")
	u.run(0, `puzzleq worker --drain`)
	u.run(1, `puzzleq diff v1 v2 --format csv`).prints(header,
		`copy.in,removed,,,,,solved,,unchecked,,1,,`,
		`cut.in,changed,,,,,invalid,solved,,unchecked,1,1,`,
		`game/1.in,changed,1,1,4 segments,1 segment,solved,solved,unchecked,unchecked,1,2,`,
		`game/1.in,changed,1,3,impossible,2 segments,solved,solved,unchecked,unchecked,1,2,`,
		`maze/2.in,changed,1,,"1 cycle, longest 4",no cycles,solved,solved,mismatch,unchecked,2,1,`,
		`new.in,added,,,,,,solved,,unchecked,,1,`,
		`slow.in,removed,,,,,failed,,,,1,,`)
	u.run(1, `puzzleq diff v2 --format json`).shows(`"case_no":1,"pair_no":3,"old":"impossible","new":"2 segments"`)
}

func TestPrune(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"a.in": oneCycle})
	u.run(0, `for name in new old other; do puzzleq enqueue a.in --name $name; done
		puzzleq worker --drain; puzzleq enqueue a.in --name waiting`)
	u.psql(`update _puzzleq.batch set scanned_at = scanned_at - interval '100 days' where name <> 'other';
		update _puzzleq.pack set finished_at = finished_at - interval '100 days'
		where batch_id in (select id from _puzzleq.batch where name <> 'new')`)
	left := func(names ...string) {
		t.Helper()
		u.sql(`select name from batches order by 1`).prints(append([]string{"name"}, names...)...)
	}

	u.run(2, `puzzleq prune old`).says("puzzleq prune --batch old")
	u.run(2, `puzzleq prune --yes`).says("older-than")
	u.run(2, `puzzleq prune --older-than 0d --yes`).says("positive")
	u.run(2, `puzzleq prune --batch "" --yes`).says("no batch")
	u.run(2, `puzzleq prune --batch old --batch odd --yes`).says(`no batch "odd"`)
	u.run(2, `echo y | puzzleq prune --batch old`).says("--yes")
	u.run(0, `puzzleq prune --older-than 90d --dry-run --yes --format csv`).shows(`\Abatch,state,files,active_at\nold,finished,1,.*\n\z`)
	u.run(0, `puzzleq prune --older-than 15w --yes`).says("No batch matches.")
	u.run(0, `puzzleq prune --older-than 90d --batch new --yes`).says("No batch matches.")
	left("new", "old", "other", "waiting")

	u.run(0, `puzzleq prune --older-than 90d --yes`).says("Deleted 1 batch.")
	u.run(0, `puzzleq prune --batch waiting --batch other --batch other -y`).says("Deleted 2 batches.")
	left("new")
	u.run(0, `puzzleq show new a.in --input`).prints(strings.TrimSuffix(oneCycle, "\n"))

	// This is how far a prune gets before it can be interrupted to any effect.
	u.psql(`update _puzzleq.batch set name = null`)
	u.run(2, `puzzleq prune --batch new --dry-run`)
	u.sql(`select count(*) from _puzzleq.file`).prints("count", "1")
	u.run(2, `puzzleq prune --batch new --yes`).says(`no batch "new"`)
	u.sql(`select count(*) from _puzzleq.file`).prints("count", "0")
}
