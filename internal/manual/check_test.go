package manual

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

// compile makes ./a.out a solution of The Game, with a mistake unless that is "".
func (u *user) compile(mistake string) {
	script := "#!/bin/sh\nexec '" + testenv.Contestant(u.T) + "' game " + mistake + "\n"
	u.run(0, `printf %s "$1" > a.out && chmod +x a.out`, script)
}

func TestCheckingAProgram(t *testing.T) {
	u := parallelUser(t)
	u.copyExamples()
	readme, page := blocks(t, filepath.Join("..", "README.md"))["Check a program"], blocks(t, "check.md")

	u.compile("stays-inside")
	lines := strings.Split(strings.TrimSpace(readme[0]), "\n")
	u.run(1, lines[len(lines)-1]).shows(regexp.QuoteMeta(readme[1]) + `$`)

	u.compile("")
	u.run(0, readme[0]).shows(`3 accepted`).shows(`300 accepted`)
	u.run(0, `puzzleq run examples && puzzleq results examples --out v1 && cp -r v1 v2`)
	u.run(0, page["Checking a program"][0]).shows(`500 accepted`).shows(`v2 +6 +0 +0`)
	u.run(0, page["Generated inputs"][0]).shows(`2,000 matches`)
	u.run(0, `puzzleq check tests/game-0001.in large.zip --strict`).shows(`11 matches`)
}
