package naming

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// An adviser suggests what to do about an expected answer that no input took.
type adviser struct {
	tests []Test
	// unanswered indexes the inputs without an expected answer by their [hints]. A hint that several share maps to
	// nil.
	unanswered map[hint]*Entry
}

// A hint is what an expected answer may have in common with its input. A folder or number of "*" matches any.
type hint struct {
	kind           solver.Kind
	folder, number string
}

// hints returns the hints of an entry, the most specific first.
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

// likelyInput guesses which input an unused answer was meant for. It returns nil unless one of the answer's hints fits
// exactly one input.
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

// on returns the advice for an unused answer. input is the one that likeness found nearest, or nil.
func (a *adviser) on(answer, input *Entry) string {
	name, _ := label.Unnumbered(answer.Path)
	rule, exclude := "INPUT=ANSWER", "GLOB"
	if isLiteral(name) {
		if rule, exclude = "INPUT="+name, name; !strings.Contains(name, "/") {
			exclude = "./" + name // without "./" the glob would match in every folder
		}
		if input = cmp.Or(input, a.likelyInput(answer)); input != nil && isLiteral(input.Path) {
			rule = ruleFor(input.Path, name)
		}
	}
	return fmt.Sprintf("name its input with --answers '%s', or leave it out with --exclude '%s'", rule, exclude)
}

// isLiteral reports whether a label can be put unchanged into a rule, a glob and a shell's single quotes.
func isLiteral(name string) bool {
	return !strings.ContainsAny(name, `\*?[]{}='`) && !strings.Contains("/"+name, "/../")
}

// ruleFor returns an --answers rule that pairs the two names. It drops the leading folders that they share, and
// replaces a shared number with *.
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
