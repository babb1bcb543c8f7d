package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func (u *user) copyExamples() {
	for _, dir := range []string{"examples/maze", "examples/game"} {
		test.Check(u.T, os.CopyFS(filepath.Join(u.dir, dir), os.DirFS(filepath.Join("..", "..", dir))))
	}
}

func TestReadmeCommandsWorkWithNothingConfigured(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	u.copyExamples()
	readme := blocks(t, filepath.Join("..", "README.md"))

	first := readme["Install, run, test"]
	u.run(0, first[1]).shows(`6 matches, 0 mismatches`).shows(regexp.QuoteMeta(first[2]) + `$`)
	u.run(0, readme["Everyday use"][0]).shows(`^Maze #1:\n2 Cycles`).shows(`0 new, 0 changed, 6 unchanged`)
	u.sql(`select batch, count(*) from history where verdict = 'match' group by 1 order by 1`).
		prints("batch,count", "examples,12", "nightly,6")
	u.run(0, `puzzleq run fixed.zip --strict`).shows(`6 matches, 0 mismatches`)

	u.run(0, blocks(t, "export.md")["Exporting"][0]).shows(`^maze/diamonds.in\nmaze/diamonds.ans\n`)
	u.run(0, `diff -r corrected examples && cmp answers/game/spiral.ans examples/game/spiral.ans`)
}

func TestReadmeListsEveryPageAndNoLinkIsBroken(t *testing.T) {
	t.Parallel()
	root := filepath.Join("..", "..")
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	test.Check(t, err)
	readme, err := os.ReadFile(filepath.Join(root, "README.md"))
	test.Check(t, err)
	for _, page := range pages {
		if link := "(docs/" + filepath.Base(page) + ") |"; !strings.Contains(string(readme), link) {
			t.Errorf("the README's table lacks %s", page)
		}
	}
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		test.Check(t, err)
		for _, link := range regexp.MustCompile(`\]\(([\w./]+)(#[\w-]+)?\)`).FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
