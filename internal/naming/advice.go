package naming

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// An adviser proposes what to do about unpaired expected answers.
type adviser struct {
	tests []Test
	// unanswered has the inputs without an expected answer by their [hints]. A hint that several share has nil.
	unanswered map[hint]*Entry
}

// A hint is what an expected answer may have in common with its input. Of folder and number, * stands for any.
type hint struct {
	kind           solver.Kind
	folder, number string
}

// hints lists the most telling first.
func hints(e *Entry) []hint {
	folder, base := path.Split(e.Path)
	number := strings.TrimLeft(lastNumber(base), "0")
	return []hint{{e.Kind, folder, number}, {e.Kind, "*", number}, {e.Kind, folder, "*"}, {e.Kind, "*", "*"}}
}

func lastNumber(name string) string {
	const digits = "0123456789"
	name = name[:strings.LastIndexAny(name, digits)+1]
	return name[len(strings.TrimRight(name, digits)):]
}

// likelyInput returns nil unless one input stands out.
func (a *adviser) likelyInput(answer *Entry) *Entry {
	if a.unanswered == nil {
		a.unanswered = map[hint]*Entry{}
		for _, t := range a.tests {
			if t.Expected != nil || t.OtherProblem {
				continue
			}
			for _, h := range hints(t.Input) {
				_, shared := a.unanswered[h]
				if a.unanswered[h] = t.Input; shared {
					a.unanswered[h] = nil
				}
			}
		}
	}
	for _, h := range hints(answer) {
		if input := a.unanswered[h]; input != nil {
			return input
		}
	}
	return nil
}

// on takes the input that likeness has thought of, or nil.
func (a *adviser) on(answer, input *Entry) string {
	name, _ := label.Unnumbered(answer.Path)
	rule, exclude := "INPUT=ANSWER", "GLOB"
	if isLiteral(name) {
		if rule, exclude = "INPUT="+name, name; !strings.Contains(name, "/") {
			exclude = "./" + name // or it would match in every folder
		}
		if input = cmp.Or(input, a.likelyInput(answer)); input != nil && isLiteral(input.Path) {
			rule = ruleFor(input.Path, name)
		}
	}
	return fmt.Sprintf("pair it with --answers '%s', or leave it out with --exclude '%s'", rule, exclude)
}

// isLiteral reports whether a label means itself in a rule, in a glob and between a shell's quotes.
func isLiteral(name string) bool {
	return !strings.ContainsAny(name, `\*?[]{}='`) && !strings.Contains("/"+name, "/../")
}

// ruleFor leaves out the folders that the two share, and has * for a number that they share.
func ruleFor(input, answer string) string {
	for {
		folder, rest, found := strings.Cut(input, "/")
		if !found || !strings.HasPrefix(answer, folder+"/") {
			break
		}
		input, answer = rest, answer[len(folder)+1:]
	}
	if number := lastNumber(path.Base(input)); number != "" && number == lastNumber(path.Base(answer)) {
		star := func(name string) string {
			at := strings.LastIndex(name, number)
			return name[:at] + "*" + name[at+len(number):]
		}
		input, answer = star(input), star(answer)
	}
	return input + "=" + answer
}
