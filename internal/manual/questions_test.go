package manual

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestQuestions(t *testing.T) {
	u := parallelUser(t)
	u.storeEditions()
	// Each is a pattern for the rows after the header.
	answers := map[string]string{
		"Which lines of the expected answers are wrong?":          `maze/2.in,1,,There are no cycles.,1 Cycles; the longest has length 4.`,
		"Is the archive getting better?":                          `1,.*\n3,second edition,0,1,4,1,0\n.*,0,1,4,1,1`,
		"How do the files depart from the contest's format?":      "spacing,2,copy.in",
		"What failed, and why?":                                   "v1,timeout,1,slow.in",
		"What did last night's run change?":                       "slow.in,new,failed",
		"When did this file start to mismatch, and in whose run?": `maze/2.in,2,[^,]+,input changed,3,[^,]+@[^,]*,second edition,false`,
		"What were the answers on a given day?":                   "maze/1.in,unchecked,1,2,16\nmaze/1.in,unchecked,2,0,0\nmaze/2.in,mismatch,1,1,4\nthin.in,unchecked,1,0,0",
		"Which files are duplicates?":                             "2,copy.in,game/1.in\n2,maze/2.in,slow.in",
		"Does a test set cover the edge cases?":                   "2,1,1,0",
	}
	for heading, queries := range blocks(t, "sql.md") {
		if strings.HasSuffix(heading, "?") {
			u.sql(aboutV1(queries[0])).shows(`\A.+\n` + answers[heading] + `\n\z`)
			delete(answers, heading)
		}
	}
	for heading := range answers {
		t.Errorf("the page has no query under %q", heading)
	}
}

// aboutV1 turns a query of the manual to the batch v1, which has every kind of problem, and to today.
var aboutV1 = strings.NewReplacer("'tests'", "'v1'", "2026-03-01", "today").Replace

func TestPageListsEveryView(t *testing.T) {
	u := parallelUser(t)
	page, err := os.ReadFile("../../docs/sql.md")
	test.Check(t, err)
	rows := regexp.MustCompile("(?m)^\\| `(\\w+)` \\|.*`(.+)` \\|$").FindAllStringSubmatch(string(page), -1)
	u.sql(`select count(*) from pg_views where schemaname = 'public'`).prints("count", fmt.Sprint(len(rows)))
	for _, row := range rows {
		u.sql("select " + row[2] + " from " + row[1]).prints(strings.ReplaceAll(row[2], " ", ""))
	}
}

func TestAnalystLogin(t *testing.T) {
	if os.Getenv("PUZZLEQ_TEST_PGBOUNCER") != "" {
		t.Skip("the pooler knows only one login")
	}
	owner := parallelUser(t)
	owner.storeEditions()
	// Roles belong to the server, which outlives one run of this test.
	role := fmt.Sprint("analyst_", rand.Uint32())
	address, err := url.Parse(owner.databaseURL)
	test.Check(t, err)
	address.User = url.UserPassword(role, "choose one")
	analyst := newUser(t, address.String(), "")

	recipe := strings.ReplaceAll(blocks(t, "sql.md")["A login for an analyst"][0], "analyst", role)
	create, grants, _ := strings.Cut(recipe, "\n")
	owner.psql(create)
	analyst.run(3, `puzzleq status`).says("needs USAGE on the schema _puzzleq")
	owner.psql(grants)

	for script, status := range map[string]int{
		`puzzleq status`: 0, `puzzleq status v1 --wait`: 1, `puzzleq results --format json`: 0, `puzzleq results v1 --problems`: 0,
		`puzzleq show v1 maze/2.in --draw`: 0, `puzzleq show v1 slow.in --input`: 0, `puzzleq diff v1`: 1, `puzzleq diff v1 v2`: 1,
		`puzzleq sql "select * from history order by batch, path, version"`: 0, `puzzleq sql ""`: 0, `puzzleq prune --batch v1 --dry-run`: 0,
		`puzzleq results v1 --run last`: 0, `puzzleq results v1 --as-of 2999-01-01`: 0, `puzzleq diff v1 --since 1`: 1,
		`puzzleq prune --versions-older-than 1ms --dry-run`: 0,
	} {
		want := owner.run(status, script).shows(`\S`).stdout
		analyst.run(status, script).prints(strings.TrimSuffix(want, "\n"))
	}
	for heading, queries := range blocks(t, "sql.md") {
		if query := aboutV1(queries[0]); strings.HasSuffix(heading, "?") {
			analyst.sql(query).prints(strings.TrimSuffix(owner.sql(query).stdout, "\n"))
		}
	}
	analyst.run(0, `puzzleq local status --format csv`).shows(`redis,false`)

	const everything = `select * from history order by batch, path, version`
	before := owner.sql(everything).stdout
	for _, script := range []string{
		`puzzleq retry v1`, `puzzleq retry v2 --all`, `puzzleq cancel v1`, `puzzleq prune --batch v1 --yes`,
		`puzzleq prune --versions-older-than 1ms --yes`,
	} {
		analyst.run(3, script).says("this database login lacks the permission")
	}
	owner.sql(everything).prints(strings.TrimSuffix(before, "\n"))

	// What a later release's migration does.
	owner.psql(`create table _puzzleq.later as select 7 as n; create view later as select n from _puzzleq.later`)
	analyst.sql(`select * from later natural join _puzzleq.later l`).prints("n", "7")
	owner.psql(`delete from _puzzleq.migration where version_id = (select max(version_id) from _puzzleq.migration)`)
	analyst.run(3, `puzzleq status`).says("run any command once with the login that owns")
}
