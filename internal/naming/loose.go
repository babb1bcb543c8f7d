package naming

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// Home places expected answers that were uploaded without their folders. For each one it finds the test that its name
// fits, and returns the path that the answer would have there. An answer that fits several tests is skipped instead.
func (r Rules) Home(answers []*Entry, tests []Test) (paths map[*Entry]string, ambiguous []Skip) {
	byKey := map[homeKey][]*Entry{}
	for _, a := range answers {
		folder, base := path.Split(a.Path)
		for _, key := range r.Serves("", base, func(string) bool { return false }) {
			at := homeKey{label.Fold(folder), key}
			byKey[at] = append(byKey[at], a)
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
		advice := fmt.Sprintf("it fits both %s and %s; upload it with its folders in its name, such as %s", fits[0].Input, fits[1].Input, fits[0].Answer)
		ambiguous = append(ambiguous, Skip{Path: a.Path, Reason: severalInputs, Advice: advice})
	}
	return paths, ambiguous
}

// A homeKey is a key from [Rules.Serves], plus any folders that the answer was uploaded with. The folder of the
// answer's new path must end in those.
type homeKey struct{ folder, key string }

// homesAt returns the answers that fit one test, each with its new path. That is the path of the test's present
// expected answer, or one that a rule names, or else one in the input's folder.
func (r Rules) homesAt(t *Test, byKey map[homeKey][]*Entry) map[*Entry]string {
	homes := map[*Entry]string{}
	unsettled := func(folder, key string) (answers []*Entry) {
		for tail, more := label.Fold(folder), true; more; _, tail, more = strings.Cut(tail, "/") {
			answers = append(answers, byKey[homeKey{tail, key}]...)
		}
		return slices.DeleteFunc(answers, func(a *Entry) bool { return homes[a] != "" })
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
		folder, base := path.Split(home)
		for _, a := range unsettled(folder, byRule+label.Fold(base)) {
			homes[a] = home
		}
	}
	folder, base := path.Split(name)
	for _, key := range (Rules{}).Seeks(base, 1) {
		for _, a := range unsettled(folder, key) {
			beside := *a
			if beside.Path = folder + path.Base(a.Path); Pair([]*Entry{t.Input, &beside}, Rules{}).Answers > 0 {
				homes[a] = beside.Path
			}
		}
	}
	return homes
}
