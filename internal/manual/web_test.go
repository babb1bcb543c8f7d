package manual

import (
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// curl prints the status of a request.
func (u *user) curl(args string) output {
	u.Helper()
	testenv.Program(u.T, "curl")
	return u.run(0, `curl --noproxy '*' -sS -o body -w '%{http_code}\n' `+args)
}

func TestPageMakesItsOwnToken(t *testing.T) {
	u := parallelUser(t)
	u.env = append(u.env, "PUZZLEQ_TOKEN=")
	site, log := u.serve(`puzzleq serve`)
	u.curl(site).prints("401")
	u.curl(`--data-binary '0 0' ` + site + `/enqueue`).prints("401")
	u.curl(`-H "Authorization: Bearer $(puzzleq local token)" ` + site).prints("200")
	link := regexp.MustCompile(`http://[^"\s]+`).FindString(log.String())
	u.curl(`-L -c cookies '` + link + `'`).prints("200")
	u.curl(`-b cookies ` + site).prints("200")
	u.run(0, `find "$PUZZLEQ_HOME/token" -perm 600 | wc -l | tr -d ' '`).prints("1")
}

func TestTokenOfTheUserIsLongAndStaysOutOfTheLog(t *testing.T) {
	u := parallelUser(t)
	const token = "0123456789abcdef"
	for _, short := range []string{token[1:], "  " + token[2:]} {
		u.run(2, `PUZZLEQ_TOKEN=$1 puzzleq serve --addr 127.0.0.1:0`, short).says("fewer than 16 characters")
	}
	u.env = append(u.env, "PUZZLEQ_TOKEN="+token)
	site, log := u.serve(`puzzleq serve`)
	u.curl(`-H "Authorization: Bearer $(puzzleq local token)" ` + site).prints("200")
	if strings.Contains(log.String(), token) {
		t.Errorf("the log is %s", log)
	}
}

func TestStoppedServersAreNamedWithTheWayOut(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	u.write(map[string]string{"a.in": oneCycle})
	site, log := u.serve(`puzzleq serve --worker`)
	awaitLog := func(text string) {
		test.Await(t, text, func() bool { return strings.Contains(log.String(), text) })
	}
	const login, remedy = `-H "Authorization: Bearer $(puzzleq local token)" `, " is not running; start it with: puzzleq local start"
	awaitLog("worker started")
	u.run(0, `puzzleq local stop`)
	u.curl(login + site).prints("503")
	u.run(0, `cat body`).shows(`id="problem"[^<]*puzzleq local start`)
	awaitLog("the private Postgres" + remedy)
	awaitLog("the private Redis" + remedy)

	u.run(0, `puzzleq local start`).says("Started the private Postgres.\nStarted the private Redis.")
	u.curl(login + `-H 'Accept: application/json' --data-binary @a.in '` + site + `/enqueue?wait=600'`).prints("200")
	u.run(0, `cat body`).shows(`"solved":1`)
	u.run(0, `puzzleq local start`).says("The private Redis was running already.")
}
