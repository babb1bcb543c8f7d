package naming

import (
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestAUsersRulesComeFirst(t *testing.T) {
	for rules, cases := range map[string]map[string]string{
		"q/*.dat=key/r*.txt": {
			"<q/1.dat >key/r1.txt":          "q/1.dat=key/r1.txt",
			"?q/1.dat ?key/r1.txt":          "q/1.dat=key/r1.txt",
			"<x/Q/1.DAT >x/key/R1.txt.gz":   "x/Q/1.DAT=x/key/R1.txt.gz",
			"<q/1.dat >key/r1.txt >q/1.ans": "q/1.dat=key/r1.txt",
			"<q/1.dat >q/1.ans":             "q/1.dat=q/1.ans",
			"<q/a/1.dat >key/ra/1.txt":      "!key/ra/1.txt",
		},
		"*.in=*.out":              {"<1.in >1.ans >1.out": "1.in=1.out"},
		"*.in=*.b *.in=*.a":       {"<1.in >1.a >1.b <2.in >2.a": "1.in=1.b 2.in=2.a"},
		"q/**/*.dat=key/**/*.txt": {"<q/1.dat >key/1.txt <q/a/b/1.dat >key/a/b/1.txt": "q/1.dat=key/1.txt q/a/b/1.dat=key/a/b/1.txt"},
		"*-*.in=*/*.key":          {"<a-1.in >a/1.key": "a-1.in=a/1.key"},
		"*.in=same.txt":           {"<1.in <2.in >same.txt": "1.in=same.txt 2.in=same.txt"},
		"1.in=2.ans":              {"<1.in <2.in >2.ans": "1.in=2.ans"},
		"*=*.key":                 {"<1.in >1.in.key": "1.in=1.in.key"},
		"t[1]+.*=k(1).*":          {"<t[1]+.x >k(1).x": "t[1]+.x=k(1).x"},
	} {
		expectPairs(t, test.Must(Rules{}.WithAnswers(strings.Fields(rules))), cases)
	}
}

func TestARuleRescuesWhatItSpellsOut(t *testing.T) {
	rules := test.Must(Rules{}.WithAnswers([]string{"*.in=*.md", "q/*=key/*"}))
	if named, other := rules.Clutter("", "1.md"), rules.Clutter("", "key/gen.py"); named != "" || other != skipCode {
		t.Errorf("got the reasons %q and %q", named, other)
	}
}

func TestBadRulesAreExplained(t *testing.T) {
	for rule, want := range map[string]string{
		"*.in":          "INPUT=ANSWER",
		"=*.ans":        "INPUT=ANSWER",
		"a=b=c":         "one =",
		"1.in=*.ans":    "each * on the right",
		"*.in=**/*.ans": "each ** on the right",
		"*.in=*.IN":     "its own answer",
		"in/=out/":      "must name files",
		"*.in=../*.ans": "cannot use ..",
	} {
		if _, err := (Rules{}).WithAnswers([]string{rule}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}
