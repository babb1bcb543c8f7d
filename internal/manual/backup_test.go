package manual

import (
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

// abandonPack leaves the first pack with the lapsed claim of a worker that never comes back.
func (u *user) abandonPack() {
	u.psql(`insert into _puzzleq.claim (pack_id, token, worker, deadline)
		select id, gen_random_uuid(), 'gone', now() from _puzzleq.pack where state = 'open' order by first_file limit 1`)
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
	named, private := page["Your own servers"], page["Private servers"]
	original.run(0, original.atServer(named[0]))
	second, third := newUser(t, "", ""), newUser(t, testenv.DirectDatabaseURL(t), "")
	second.dir, third.dir = original.dir, original.dir
	second.run(0, `puzzleq status`)
	second.run(0, private[1])
	second.run(0, answers).prints(want)
	second.sql(`select batch, longest from mazes where path = 'a.in' order by 1, 2`).prints("batch,longest", "claimed,4", "queued,0", "queued,16")
	second.sql(`select batch, outcome, counted from attempts where path = 'a.in' order by 1, attempt`).
		prints("batch,outcome,counted", "claimed,lost,false", "claimed,solved,true", "queued,solved,true")

	// New batches, files and bytes must get ids that the restored ones do not have.
	second.write(map[string]string{"later/b.in": "\n" + oneCycle})
	second.run(0, `puzzleq enqueue later`)
	second.run(0, `rm puzzleq.dump; puzzleq local backup puzzleq.dump`)
	third.run(0, third.atServer(named[1])+`puzzleq worker --drain`)
	third.run(0, answers).prints(want)
	third.sql(`select count(*), sum(solved) from batches where state = 'finished' and name not like 'v_'`).prints("count,sum", "3,3")
	third.run(1, third.atServer(named[1])).says(`"_puzzleq" already exists`)

	queues := map[string]bool{}
	for _, u := range []*user{original, second, third} {
		queues[u.sql(`select id from _puzzleq.installation`).stdout] = true
	}
	if len(queues) != 3 {
		t.Errorf("the three installations have the queue names %v", queues)
	}
}

// atServer puts the user's URL into a recipe.
func (u *user) atServer(recipe string) string {
	return regexp.MustCompile(`url=\S+`).ReplaceAllLiteralString(recipe, "url='"+u.databaseURL+"'")
}

const listFiles = `ls -lA | awk 'NR > 1 { print substr($1, 1, 10), $NF }' | grep -v '^d'`

func TestRecipeMakesAPrivateDumpOrFailsLoudly(t *testing.T) {
	t.Parallel()
	u := newUser(t, testenv.DirectDatabaseURL(t), testenv.RedisURL(t))
	u.write(map[string]string{"tests/a.in": oneCycle})
	u.run(0, `puzzleq run tests`)
	dump := blocks(t, "backup.md")["Your own servers"][0]
	u.run(0, `umask 022; `+u.atServer(dump))
	u.databaseURL += "&work_mem=8MB"
	u.run(1, `set +e; `+u.atServer(dump)).says("work_mem")
	u.run(0, `pg_restore --file=- puzzleq.dump | grep -c 'a\.in'`).prints("1")
	u.run(0, listFiles).prints("-rw------- puzzleq.dump")
}

func TestPrivateBackupLosesAndLeaksNothing(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	u.write(map[string]string{"tests/a.in": oneCycle, "bin/pg_dump": "#!/bin/sh\nexit 1\n"})
	u.run(2, `puzzleq local backup b.dump`).says("holds no puzzleq database")
	u.run(2, `puzzleq local start; puzzleq local backup b.dump`).says("holds no puzzleq database")
	u.run(0, `puzzleq run tests; puzzleq local stop`)
	u.run(0, `umask 022; chmod +x bin/pg_dump; PATH=$PWD/bin:$PATH PGSSLMODE=require PGOPTIONS=-bad puzzleq local backup b.dump`)
	u.run(2, `puzzleq local backup b.dump`).says("--force")
	u.run(2, `puzzleq local backup tests --force`).says("not a regular file")
	u.run(2, `PUZZLEQ_DATABASE_URL=postgres:///other puzzleq local backup c.dump`).says("another is named")
	u.run(0, `puzzleq local backup b.dump --force; cp b.dump tests/whole`)
	// A limit on file size stands in for a full disk.
	u.run(3, `ulimit -f 8; puzzleq local backup b.dump --force`).says("pg_dump")
	u.run(0, `cmp b.dump tests/whole; `+listFiles).prints("-rw------- b.dump")

	u.run(2, `puzzleq local restore b.dump`).says("not empty")
	u.sql(`select path from files`).prints("path", "a.in")

	fresh := newUser(t, "", "")
	fresh.dir = u.dir
	fresh.run(2, `puzzleq local restore absent.dump`).says("absent.dump")
	fresh.run(2, `puzzleq local restore tests/a.in`).says("is not a backup")
	fresh.run(2, `pg_dump -Fc -f tests/other "$(puzzleq local url)"; puzzleq local restore tests/other`).says("not of a puzzleq database")
	for _, mine := range []string{"table mine as select 7", "view mine as table files"} {
		fresh.run(2, `puzzleq status; psql -c "create $1" "$(puzzleq local url)"; puzzleq local restore b.dump`, mine).says("not empty")
		fresh.run(0, `psql -c "drop ${1% as *}" "$(puzzleq local url)"`, mine)
	}
	fresh.run(2, `head -c $(($(wc -c < b.dump) - 200)) b.dump > tests/cut; puzzleq local restore tests/cut`).says("is damaged")
	fresh.sql(`select count(*) from batches`).prints("count", "0")
	fresh.run(0, `puzzleq local restore b.dump`)
	fresh.sql(`select path, verdict from files`).prints("path,verdict", "a.in,unchecked")
}
