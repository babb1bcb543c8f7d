package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

const root = "../.."

// pages lists the README and the manual.
func pages(t *testing.T) []string {
	found, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	test.Check(t, err)
	return append(found, filepath.Join(root, "README.md"))
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	test.Check(t, err)
	return string(text)
}

// copySamples gives the user the tutorial's files, and the folder examples.
func (u *user) copySamples() {
	test.Check(u.T, os.CopyFS(u.dir, os.DirFS(filepath.Join(root, "docs", "tutorial"))))
	for _, dir := range []string{"examples/maze", "examples/game"} {
		test.Check(u.T, os.CopyFS(filepath.Join(u.dir, dir), os.DirFS(filepath.Join(root, dir))))
	}
}

// sampleUser has run the tutorial's tests once.
func sampleUser(t *testing.T) *user {
	u := parallelUser(t)
	u.copySamples()
	u.run(1, `puzzleq run tests`)
	return u
}

func TestReadmeListsEveryPageAndNoLinkIsBroken(t *testing.T) {
	t.Parallel()
	readme := read(t, filepath.Join(root, "README.md"))
	for _, page := range append(pages(t), filepath.Join(root, "CHANGELOG.md")) {
		if filepath.Base(filepath.Dir(page)) == "docs" && !strings.Contains(readme, "(docs/"+filepath.Base(page)+") |") {
			t.Errorf("the README's tables lack %s", page)
		}
		for _, link := range regexp.MustCompile(`\]\(([\w./]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if text, err := os.ReadFile(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !regexp.MustCompile(`(?mi)^#+ \W?`+strings.ReplaceAll(link[2], "-", `\W+`)+`\W?$`).Match(text) {
				t.Errorf("%s: %s has no heading for #%s", page, target, link[2])
			}
		}
	}
}

// The README and the page on puzzles set an input beside its answer.
func TestPuzzlesHaveTheAnswersBesideThem(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	const answerColumn = 12
	text := read(t, filepath.Join(root, "README.md")) + read(t, filepath.Join(root, "docs", "puzzles.md"))
	shown := regexp.MustCompile("(?ms)^```\n(\\d+ \\d+ +\\w+ #1:\n.*?)^```").FindAllStringSubmatch(text, -1)
	if len(shown) != 3 {
		t.Fatalf("found %d puzzles", len(shown))
	}
	for _, puzzle := range shown {
		var input, answer []string
		for line := range strings.Lines(puzzle[1]) {
			input = append(input, strings.TrimSpace(line[:min(len(line), answerColumn)]))
			if len(line) > answerColumn {
				answer = append(answer, strings.TrimSpace(line[answerColumn:]))
			}
		}
		u.run(0, `printf '%s\n' "$@" | puzzleq solve --strict`, input...).prints(append(answer, "")...)
	}
}

func TestTutorialCleansUp(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	page := blocks(t, "tutorial.md")
	start := `mkdir home; export HOME=$PWD/home; cd "$1"; ` + page["Tutorial"][0]
	u.run(0, start+`puzzleq enqueue tests; puzzleq enqueue tests --name many.tar; `+page["Clean up"][0], test.Must(filepath.Abs(root))).says("Deleted 2 batches.\nStopped")
}

func TestOwnRuleForAnswers(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"homework/questions/task7.txt": noCycle, "homework/keys/solution_7.txt": noCycleAnswer})
	u.run(0, blocks(t, "answers.md")["How an expected answer is found"][0]).shows(`1 match,`)
}

func TestExporting(t *testing.T) {
	u := sampleUser(t)
	u.run(0, blocks(t, "export.md")["Mending tests"][1]).shows(`^game/1.in\ngame/1.ans\n`)
	u.run(0, `diff -r corrected tests && cmp answers/game/1.ans tests/game/1.ans && puzzleq run tests --strict`)
}

func TestRetryingAndSteering(t *testing.T) {
	u := parallelUser(t)
	u.copySamples()
	page := blocks(t, "batches.md")
	u.run(0, `puzzleq enqueue tests; `+page["Pausing, hurrying and cancelling"][0])
	u.sql(`select paused, priority, queued, cancelled from batches`).prints("paused,priority,queued,cancelled", "false,high,2,2")
	for line := range strings.Lines(page["Retrying"][0]) {
		status := 0
		if strings.Contains(line, "retry tests") {
			status = 1 // the sample tests have a mismatch
		}
		u.run(status, line)
	}
	u.sql(`select version, count(*) from history where state = 'solved' group by 1 order by 1`).prints("version,count", "1,4", "2,4")
}

func TestGoProgram(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	u.copySamples()
	page := blocks(t, "go.md")["Calling from Go"]
	u.write(map[string]string{"main.go": page[0]})
	build := exec.CommandContext(t.Context(), "go", "build", "-o", filepath.Join(u.dir, "program"), filepath.Join(u.dir, "main.go"))
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	u.run(0, `./program`).prints(strings.TrimSuffix(page[1], "\n"))
	u.sql(`select batch, command, mismatched from runs`).prints("batch,command,mismatched", "tests,run,1")
}
