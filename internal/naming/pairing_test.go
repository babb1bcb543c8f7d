package naming

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// pair takes names, of which an input that is missing from the source starts with "-". It returns "input=expected" for each pair.
func pair(names []string) string {
	var p Pairing
	inputs := map[string]Input{}
	for _, name := range names {
		name, missing := strings.CutPrefix(name, "-")
		if t := traitsOf(name, 1); t.expected {
			p.Offer(name, t.targets)
		} else {
			inputs[name] = NewInput(name, t.key, missing)
		}
	}
	for _, in := range inputs {
		p.Meet(in)
	}
	var pairs []string
	for name, in := range inputs {
		if index, found := p.Choose(in); found {
			pairs = append(pairs, name+"="+p.Path(index))
		}
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func TestPairingInAnyOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for names, want := range map[string]string{
		"1.in 2.ans":                       "",
		"1.in 1.out 1.ans":                 "1.in=1.ans",
		"a.in A.ans":                       "a.in=A.ans",
		"a.in A.in A.ans":                  "A.in=A.ans",
		"a.in A.ans a.out":                 "a.in=A.ans",
		"ab.in Ab.ans aB.ans":              "ab.in=Ab.ans",
		"a.in a.in.gz A.in a.ans":          "a.in.gz=a.ans a.in=a.ans",
		"-a.in a.ans":                      "a.in=a.ans",
		"-a.in A.in a.ans":                 "A.in=a.ans",
		"in/1.in out/1.in out/1.ans":       "out/1.in=out/1.ans",
		"in/1.in in/1.out out/1.ans 1.ans": "in/1.in=in/1.out",
	} {
		order := strings.Fields(names)
		for range 20 {
			rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			if got := pair(order); got != want {
				t.Fatalf("%v: got %q, want %q", order, got, want)
			}
		}
	}
}

func TestRepeatedOfferIsIgnored(t *testing.T) {
	var p Pairing
	if first, second := p.Offer("1.ans", targets("1.ans", 1)), p.Offer("1.ans", targets("1.ans", 1)); !first || second {
		t.Errorf("the offers were taken: %v, %v", first, second)
	}
}
