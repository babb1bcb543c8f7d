package manual

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

const cutShort = "2 2\n/\\\n"

func TestHistoryPage(t *testing.T) {
	u := sampleUser(t)
	u.run(0, `puzzleq export tests tests --force; puzzleq run tests`)
	page := blocks(t, "history.md")
	// The last command is a diff that finds changes.
	u.run(1, page["Looking back"][1]).shows(`(?s)Runs\n.* 2  run .*game/1.in +game +solved +match .*game/1.in +game +solved +mismatch .*Version +1 of 2.*maze/2.in +added`)
	u.run(0, page["Deleting old versions"][0]).says("No version")
}

func TestFollowingAFolder(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"t/a.in": oneCycle, "t/bad.in": cutShort})
	u.run(1, `puzzleq run t`)
	u.run(0, `mv t/bad.in .; puzzleq run t`).shows(`Missing +1 no longer in the source \(bad.in\); not counted below. To remove such files, run again with --sync`)
	u.run(0, `puzzleq results t --missing --format csv`).shows(`\Abatch,.*\nt,bad.in,.*\n\z`)
	u.run(0, `puzzleq show t bad.in`).shows(`Missing +it is no longer in the source`)
	u.run(0, `puzzleq run t --sync --dry-run`).shows(`Removed +1 would be removed.*\n +bad.in\n`)
	u.run(0, `puzzleq run t --sync --format json`).shows(`"files":1,.*"removed_paths":\["bad.in"\],"run":3`)
	u.run(0, `puzzleq show t bad.in`).shows(`Removed +from the batch at`)
	u.run(1, `puzzleq diff t --format csv`).shows(`\nbad.in,removed,`)
	u.run(1, `mv bad.in t; puzzleq run t --sync --note "$1"`, "back\x1b[2J")
	u.run(0, `puzzleq show t bad.in`).shows(`Reason +restored\nRun +4, run by .*: back\\x1b\[2J\n(?s:.*) 1  new .*\n.* 4  restored`)
	u.run(1, `puzzleq diff t --since 3 --format csv`).shows(`\Apath.*\nbad.in,added,.*\n\z`)
	u.run(0, `puzzleq diff t --since 1`).says("No differences.")
	u.run(1, `mkdir empty; puzzleq run empty --name t --sync`).says("no input at all")
	u.sql(`select count(*) from files`).prints("count", "2")
}

func TestScopeOfARun(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"t/a.in": oneCycle, "t/old.in": cutShort})
	u.run(1, `puzzleq run t --scope run`)
	u.run(0, `puzzleq run t --scope run`).shows(`Scope +0 files`)
	u.write(map[string]string{"t/b.in": noCycle})
	u.run(0, `puzzleq run t --scope run --format json`).shows(`"files":1,.*"solved":1,"invalid":0`).says("results t --run 3")
	u.write(map[string]string{"t/a.ans": noCycleAnswer})
	u.run(1, `puzzleq run t --scope run`).shows(`Solved +1: 0 matches, 1 mismatch.*\n\na.in: maze 1: .*\n\z`)
	u.run(0, `puzzleq results t --run last --format csv`).shows(`\Abatch.*\nt,a.in,maze,solved,mismatch,.*\n\z`)
	u.run(0, `puzzleq results --run 1 --format csv`).shows(`\nt,a.in,maze,solved,unchecked,.*\nt,old.in,`)

	u.write(map[string]string{"t/slow.in": noCycle})
	u.run(1, `puzzleq run t --scope run --timeout 1ns --max-attempts 1`).shows(`Failed +1\n`)
	u.run(0, `puzzleq retry t --wait --scope run --note again`).shows(`Scope +1 file.*\nSolved +1:`)
	u.run(0, `puzzleq results t --run last --format csv`).shows(`\Abatch.*\nt,slow.in,maze,solved,.*\n\z`)

	// Nobody has heard of the bad file that this run stores before it is interrupted.
	u.write(map[string]string{"t/unheard.in": cutShort})
	waiting := u.command(`exec puzzleq enqueue t --wait --scope run`)
	test.Check(t, waiting.Start())
	test.Await(t, "the run's seal", func() bool { return u.sql(`select count(unchanged) from runs`).stdout == "count\n6\n" })
	test.Check(t, waiting.Process.Signal(os.Interrupt))
	_ = waiting.Wait()
	u.run(1, `puzzleq run t --scope run`).shows(`1 of them from the runs just before, which were interrupted or have the same --note\nInvalid +1\n\nunheard.in:.*\n\z`)
	u.run(0, `puzzleq run t --scope run; puzzleq cancel t --note stop`)
	u.sql(`select id, command, finished_at is null as open, changed, note from runs where id > 5 order by id`).
		prints("id,command,open,changed,note", "6,retry,false,1,again", "7,enqueue,true,0,", "8,run,false,0,", "9,run,false,0,", "10,cancel,false,0,stop")
}

func TestRetrySaysBeforeItWaitsThatNothingMatches(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"t/a.in": oneCycle})
	u.run(0, `puzzleq enqueue t; puzzleq retry t --wait 2>&1`).shows(`No failed or cancelled file matches.*\nNo worker is alive`)
}

func TestPrintedTimesCanBePasted(t *testing.T) {
	u := parallelUser(t)
	u.env = append(u.env, "TZ=America/St_Johns", "PGTZ=Asia/Tokyo")
	u.write(map[string]string{"t/a.in": oneCycle})
	u.run(1, `puzzleq run t --timeout 1ns --max-attempts 1`)
	times := regexp.MustCompile(`\d{4}-\d\d-\d\d [\d:.]+[+-][\d:]+`)
	ours := times.FindAllString(u.run(0, `puzzleq status t`).stdout, -1)[1]
	u.sql(`select id from runs where date_trunc('second', finished_at) = '`+ours+`'`).prints("id", "1")
	// The table has cut off the fraction of a second, and must still lead to the version that it describes.
	shown := u.run(0, `puzzleq show t a.in`).shows(`\nAttempt +timeout, on worker \S+ at [\d-]+ [\d:]+[+-][\d:]+\n\z`).stdout
	enqueued := times.FindString(shown)
	u.run(0, `puzzleq results t --as-of "$1"`, enqueued).shows(`a.in +maze`)
	u.run(1, `puzzleq diff t --since "$1" --until "$1"`, enqueued).shows(`a.in +added`)

	psqls := times.FindString(u.run(0, `psql "$PUZZLEQ_DATABASE_URL" -c 'select finished_at from runs'`).stdout)
	u.run(0, `puzzleq retry t --wait`)
	u.run(0, `puzzleq show t a.in`).shows(`\nAttempts\n.*\n.*\n.* timeout .*\n.* solved `)
	u.sql(`select id from runs where finished_at = '`+psqls+`'`).prints("id", "1")
	u.run(0, `puzzleq results t --as-of "$1"`, psqls).shows(`a.in +maze +failed`)
	u.run(1, `puzzleq diff t --since "$1"`, psqls).shows(`a.in +changed +failed +unchecked`)
	u.run(0, `puzzleq results t --as-of 1d`).says("No files match.")

	for flags, message := range map[string]string{
		"results t --as-of yesterday": "such as 2026-03-01", "results t --run 9": "puzzleq status t", "results t --run first": "last, previous or note:TEXT",
		"diff t --since first": "or the id of a run", "diff t t --since 1": "leave out t", "run t --scope night": "batch, run",
		"run t --root t/a.in": "must be a folder", `run t --note "$(printf '\377')"`: "UTF-8",
	} {
		u.run(2, `puzzleq `+flags).says(message)
	}
}

func TestQuestionsAfterAPrune(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"v1/maze/2.in": oneCycle, "v1/maze/2.ans": noCycleAnswer, "v1/gone.in": oneCycle})
	u.run(1, `puzzleq run v1`)
	u.run(1, `echo >> v1/maze/2.ans; rm v1/gone.in; puzzleq run v1 --sync`)
	u.run(0, `puzzleq prune --versions-older-than 1us --yes`)
	queries := blocks(t, "sql.md")
	u.sql(aboutV1(queries["What did last night's run change?"][0])).shows(`\n,more that was pruned,\n`)
	u.sql(aboutV1(queries["When did this file start to mismatch, and in whose run?"][0])).shows(`\nmaze/2.in,2,.*,true\n\z`)
}

func TestBlameFollowsAFileThatWasMoved(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"v1/old.in": noCycle, "v1/old.ans": noCycleAnswer, "v1/maze/2.in": sampleBoard})
	u.run(0, `puzzleq run v1`)
	u.write(map[string]string{"v1/old.in": oneCycle})
	u.run(1, `puzzleq run v1 --note guilty`)
	u.run(1, `mv v1/maze/2.in v1/maze/3.in; mv v1/old.in v1/maze/2.in; mv v1/old.ans v1/maze/2.ans; puzzleq run v1 --sync --note innocent`)
	u.sql(aboutV1(blocks(t, "sql.md")["When did this file start to mismatch, and in whose run?"][0])).shows(`\nold.in,2,.*,guilty,false\n\z`)
}

func TestPruneVersions(t *testing.T) {
	t.Parallel()
	u := newUser(t, testenv.DirectDatabaseURL(t), testenv.RedisURL(t)) // PgBouncer refuses PGOPTIONS
	u.write(map[string]string{"t/a.in": oneCycle, "t/gone.in": oneCycle, "other/a.in": oneCycle})
	u.run(0, `puzzleq run t; puzzleq run other; rm t/gone.in`)
	u.write(map[string]string{"t/a.in": noCycle, "other/a.in": noCycle})
	u.run(0, `puzzleq run t --sync; puzzleq run other`)
	then := strings.Fields(u.sql(`select finished_at from runs where id = 2`).stdout)[1]

	u.run(0, `puzzleq prune --versions-older-than 1h --yes`).says("No version")
	u.run(0, `puzzleq prune --versions-older-than 1us --dry-run --format csv`).prints("batch,versions", "other,1", "t,2")
	u.run(2, `puzzleq prune --versions-older-than 1us`).says("--yes")
	u.run(2, `puzzleq prune --versions-older-than 1us --older-than 1us --yes`)
	u.run(0, `puzzleq prune --versions-older-than 1us --batch t --yes`).says("Deleted 2 old versions.")
	u.sql(`select batch, path, version from history order by 1, 2, 3`).prints("batch,path,version", "other,a.in,1", "other,a.in,2", "t,a.in,2")
	u.sql(`select id from runs where pruned order by id`).prints("id", "1", "3")

	asOf := `puzzleq sql "select path, version from files_as_of('` + then + `')`
	for _, script := range []string{
		`puzzleq results t --as-of ` + then, `puzzleq diff t --since 1 --format csv`, `puzzleq show t a.in --version 1`,
		asOf + `"`, asOf + ` where path = 'gone.in'"`, asOf + ` join maze_history using (batch, path, version) where batch = 't'"`,
	} {
		u.run(2, script).prints().says("was pruned")
	}
	// With no pair to join, Postgres has no need to look at any file.
	u.run(0, `PGOPTIONS='-c enable_nestloop=off -c enable_mergejoin=off' `+asOf+` join pair_history using (batch, path, version)" || [ $? = 2 ]`).says("was pruned")
	u.run(0, asOf+` where batch = 'other'" --format csv`).prints("path,version", "a.in,1")
	u.run(0, `puzzleq results t --run 1`).says("were pruned")
	u.run(0, `puzzleq diff t`).says("were pruned")
	u.run(0, `puzzleq diff t --since 3; puzzleq show t a.in`).shows(`Version +2 of 2`)
}
