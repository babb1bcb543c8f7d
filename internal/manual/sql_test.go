package manual

import (
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestSQLSources(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"q.sql": "\uFEFF-- from Notepad\r\nselect 1 as n;\r\n", "wide.sql": "\xff\xfes\x00"})
	for _, source := range []string{`"select 1 as n"`, `--file q.sql`, `< q.sql`, `- < q.sql`, `-f - < q.sql`} {
		u.run(0, `puzzleq sql --format csv `+source).prints("n", "1")
	}
	u.run(2, `puzzleq sql --file wide.sql`).says("not UTF-8")
	u.run(2, `puzzleq sql --file absent.sql`).says("absent.sql")
	u.run(2, `puzzleq sql select 1`).says("in quotes")
	u.run(0, `puzzleq sql`).shows(`(?m)^mazes: One row per maze.*\n  batch +text +Name of the batch`)
	u.run(0, `puzzleq sql --format json`).shows(`{"view":"pairs","column":"segments","type":"integer","comment":"Fewest`)
}

func TestSQLFormats(t *testing.T) {
	u := parallelUser(t)
	const query = `select -1 as n, 1e20 + 0.10 as n, 'NaN'::float8 as nan, null as nothing, true as yes, '=1+1' as "@text",
		array[1, null] as list, '{"a": 1}'::jsonb as doc, timestamptz '2024-02-29 10:00:00.5Z' as at`
	u.run(0, `puzzleq sql --format json "$1"`, query).prints(`{"n":-1,"n_2":100000000000000000000.10,"nan":"NaN","nothing":null,` +
		`"yes":true,"@text":"=1+1","list":[1,null],"doc":{"a":1},"at":"2024-02-29T10:00:00.5Z"}`)
	u.sql(query).prints(`n,n,nan,nothing,yes,'@text,list,doc,at`,
		`-1,100000000000000000000.10,NaN,,true,'=1+1,"[1,null]","{""a"": 1}",2024-02-29T10:00:00.5Z`)
	u.run(0, `puzzleq sql "$1"`, `values ('迷路迷路', 1), (e'a\x1b', 22)`).
		prints("column1   column2", "--------  -------", "迷路迷路        1", `a\x1b          22`)
	u.sql(`select path from files`).prints("path")
	u.run(0, `puzzleq sql --format json "select path from files"`).prints()
}

func TestSQLErrors(t *testing.T) {
	u := parallelUser(t)
	for statement, message := range map[string]string{
		"select 1,\r\n\t'迷路' frm files":           "line 2, column 11: syntax error at or near \"files\"\n   '迷路' frm files\n              ^\n",
		"select 1 from\n":                         "line 2, column 1: syntax error at end of input",
		"select * from maze":                      "List the views and their columns with: puzzleq sql",
		"select 1; select 2":                      "one statement at a time",
		"delete from _puzzleq.file":               "only reads",
		"delete from files":                       "only reads",
		"update mazes set cycles = 0":             "only reads",
		"insert into batches (name) values ('b')": "only reads",
		"copy (select 1) to stdout":               "--format csv",
		"select $1::int":                          "in place of $1",
	} {
		u.run(2, `puzzleq sql "$1"`, statement).prints().says(message)
	}
	u.run(2, `puzzleq sql --format csv "select 2 / (2 - n) as n from generate_series(1, 2) n"`).prints("n", "2").says("division by zero")
	u.run(3, `puzzleq sql "select pg_cancel_backend(pg_backend_pid()), pg_sleep(60)"`).says("canceling statement")
}

// awaitQueries waits until so many other statements are running in the user's database.
func (u *user) awaitQueries(count string) {
	u.Helper()
	const running = `select count(*) from pg_stat_activity where datname = current_database() and query like '--long%' and state = 'active'`
	test.Await(u.T, count+" long queries", func() bool { return u.sql(running).stdout == "count\n"+count+"\n" })
}

func TestSQLStopsOnTheServer(t *testing.T) {
	u := parallelUser(t)
	const endless = "--long\nselect generate_series(1, 1e15::bigint) as n"
	for _, format := range []string{"table", "csv", "json"} {
		out := u.run(0, `{ puzzleq sql --format $1 -- "$2"; echo "status $?" >&2; } | head -n 3`, format, endless).shows(`1`)
		if out.stderr != "status 0\n" {
			t.Errorf("%s into a closed pipe: %q", format, out.stderr)
		}
	}
	u.awaitQueries("0")

	var stderr strings.Builder
	cmd := u.command(`exec puzzleq sql -- "$1"`, "--long\nselect pg_sleep(600)")
	cmd.Stderr = &stderr
	test.Check(t, cmd.Start())
	u.awaitQueries("1")
	test.Check(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("after Ctrl-C: %v\n%s", err, &stderr)
	}
	u.awaitQueries("0")
}
