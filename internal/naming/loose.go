package naming

import (
	"fmt"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// Home finds, for expected answers that came without their folders, the test that each one's name fits.
// It returns the path that such an answer would have there. One that fits several tests is skipped instead.
func (r Rules) Home(answers []*Entry, tests []Test) (paths map[*Entry]string, ambiguous []Skip) {
	byKey := map[string][]*Entry{}
	for _, a := range answers {
		base := path.Base(a.Path)
		for _, key := range r.Serves("", base, func(string) bool { return false }) {
			byKey[key] = append(byKey[key], a)
		}
	}
	homes := map[*Entry][]Names{}
	for i := range tests {
		for a, home := range r.homesAt(&tests[i], byKey) {
			homes[a] = append(homes[a], Names{tests[i].Input.Path, home})
		}
	}
	paths = map[*Entry]string{}
	for a, fits := range homes {
		if len(fits) == 1 {
			paths[a] = fits[0].Answer
			continue
		}
		advice := fmt.Sprintf("it fits both %s and %s; send it under its whole path, such as %s", fits[0].Input, fits[1].Input, fits[0].Answer)
		ambiguous = append(ambiguous, Skip{Path: a.Path, Reason: severalInputs, Advice: advice})
	}
	return paths, ambiguous
}

// homesAt returns the answers that fit one test, each with its path there: that of the
// test's own expected answer, or one that a rule names, or else one beside the input.
func (r Rules) homesAt(t *Test, byKey map[string][]*Entry) map[*Entry]string {
	homes := map[*Entry]string{}
	settle := func(a *Entry, home string) {
		if _, settled := homes[a]; !settled && strings.HasSuffix(label.Fold("/"+home), label.Fold("/"+a.Path)) {
			homes[a] = home
		}
	}
	name, _ := t.Input.name()
	var known []string
	if t.Expected != nil {
		known = append(known, t.Expected.Path)
	}
	for _, rule := range r.answers {
		if wanted, ok := rule.apply(name); ok {
			known = append(known, wanted)
		}
	}
	for _, home := range known {
		for _, a := range byKey[byRule+label.Fold(path.Base(home))] {
			settle(a, home)
		}
	}
	folder, base := path.Split(name)
	for _, key := range (Rules{}).Seeks(base, 1) {
		for _, a := range byKey[key] {
			beside := *a
			if beside.Path = folder + path.Base(a.Path); Pair([]*Entry{t.Input, &beside}, Rules{}).Answers > 0 {
				settle(a, beside.Path)
			}
		}
	}
	return homes
}
