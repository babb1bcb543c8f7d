package manual

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

// compile makes ./a.out a solution of The Game, with a mistake unless that is "".
func (u *user) compile(mistake string) {
	script := "#!/bin/sh\nexec '" + testenv.Contestant(u.T) + "' game " + mistake + "\n"
	u.run(0, `printf %s "$1" > a.out && chmod +x a.out`, script)
}

func TestCheckingAProgram(t *testing.T) {
	u := sampleUser(t)
	u.compile("")
	page := blocks(t, "check.md")
	u.run(0, page["Generated tests"][0]).shows(`300 accepted`)
	u.run(0, `puzzleq check more large.zip --strict`).shows(`110 matches`)
	u.run(0, `puzzleq results tests --out v1 && cp -r v1 v2 && puzzleq export tests tests --force`)
	u.run(0, page["Outputs written earlier"][0]).shows(`v2 +4 +0 +0`)
}
