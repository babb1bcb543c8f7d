package linediff

import (
	"bytes"
	"fmt"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/rogpeppe/go-internal/diff"
)

// anchoredRounds is how many rounds use anchored before shortest takes over. The first splits the texts at the cases'
// headings, and the second at the lines that occur once within a case.
const anchoredRounds = 2

// narrow appends the changes within c, a range in which a and b differ. It combines two diff libraries, because
// anchored cannot match lines that repeat, and shortest cannot cross a long gap.
func narrow(changes []Change, a, b []string, c Change, round int) []Change {
	if c.Old.Len()*c.New.Len() <= 1 {
		return join(changes, c)
	}
	find := shortest
	if round < anchoredRounds {
		find = anchored
	}
	for _, part := range find(a[c.Old.First:c.Old.End], b[c.New.First:c.New.End]) {
		if part = part.shifted(c.Old.First, c.New.First); part == c && round >= anchoredRounds {
			return join(changes, c)
		}
		changes = narrow(changes, a, b, part, round+1)
	}
	return changes
}

// shortest is Myers's diff, limited to 50 edits from either end. Whatever lies between those becomes one change.
func shortest(a, b []string) (changes []Change) {
	for _, d := range lcs.DiffLines(a, b) {
		changes = join(changes, Change{Span{d.Start, d.End}, Span{d.ReplStart, d.ReplEnd}})
	}
	return changes
}

// anchored is a diff that matches the lines which occur once in each text, and then the equal lines around them.
func anchored(a, b []string) (changes []Change) {
	var i, j int
	_, hunks, _ := bytes.Cut(diff.Diff("", textOf(a), "", textOf(b)), []byte("+++ \n"))
	for line := range bytes.Lines(hunks) {
		switch line[0] {
		case '@':
			var oldLines, newLines int
			_, _ = fmt.Sscanf(string(line), "@@ -%d,%d +%d,%d", &i, &oldLines, &j, &newLines) // always this format
			// A hunk's lines count from 1, unless it has none.
			i, j = i-min(oldLines, 1), j-min(newLines, 1)
		case '-':
			changes = join(changes, Change{Span{i, i + 1}, Span{j, j}})
			i++
		case '+':
			changes = join(changes, Change{Span{i, i}, Span{j, j + 1}})
			j++
		default:
			i, j = i+1, j+1
		}
	}
	return changes
}

func textOf(lines []string) (text []byte) {
	for _, line := range lines {
		text = append(append(text, line...), '\n')
	}
	return text
}
