package naming

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

// contents maps the mark before a name in [pair] to the file's content.
var contents = map[byte]string{
	'<': "2 1\n//\n0 0\n",
	'[': "3 1\nX X\n1 1 3 1\n0 0 0 0\n0 0\n",
	'>': "Maze #1:\nThere are no cycles.\n",
	')': "Maze #1:\n1 Cycles; the longest has length 4.\n",
	']': "Board #1:\nPair 1: 1 segments.\n",
	'?': "17\n",
	'0': "0 0\n",
	'*': "3 2\n.X.\n.*.\n0 0\n",
	'/': "2 1\n//\n",
	'_': "",
}

// entriesOf makes the entries that reading would. Each name starts with a mark from contents.
func entriesOf(rules Rules, names []string) (entries []*Entry) {
	for _, marked := range names {
		path, data := marked[1:], []byte(contents[marked[0]])
		name, nth := label.Unnumbered(path)
		profile := solver.Inspect(data, "")
		d := rules.Decide(File{Name: name, Nth: nth, Data: data, Profile: profile})
		e := &Entry{
			Path: path, Sum: sha256.Sum256(data), Role: d.Role, Puzzle: profile.Puzzle,
			Foreign: profile.Foreign, Doubtful: d.Doubtful, Blank: len(data) == 0,
			Note: &Note{Kind: cmp.Or(profile.AnswerKind, profile.Kind), Reason: d.Reason},
		}
		if e.Whole = solver.IsWhole(data, ""); d.Role == AsExpected {
			e.Foreign = profile.OtherText
		}
		if d.Reason == NotIncluded {
			e.Unread = []string{path}
		}
		entries = append(entries, e)
	}
	return entries
}

// pair returns "input=expected" for each test with an answer, and "!expected" for each answer that the user is told
// of.
func pair(rules Rules, names []string) string {
	p := Pair(entriesOf(rules, names), rules)
	var lines []string
	for _, t := range p.Tests {
		if t.Expected != nil {
			lines = append(lines, t.Input.Path+"="+t.Expected.Path)
		}
	}
	for _, skip := range p.Skips {
		if skip.Advice != "" {
			lines = append(lines, "!"+skip.Path)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, " ")
}

func expectPairs(t *testing.T, rules Rules, cases map[string]string) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 0))
	for names, want := range cases {
		order := strings.Fields(names)
		for range 20 {
			rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			if got := pair(rules, order); got != want {
				t.Errorf("%v: got %q, want %q", order, got, want)
				break
			}
		}
	}
}

func TestBestNameWinsInAnyOrder(t *testing.T) {
	expectPairs(t, Rules{}, map[string]string{
		"<1.in >2.ans":                         "!2.ans",
		"<1.in >1.out >1.ans":                  "1.in=1.ans",
		"<a.in >A.ans":                         "a.in=A.ans",
		"<a.in <A.in >A.ans":                   "A.in=A.ans",
		"<a.in >A.ans >a.out":                  "a.in=A.ans",
		"<ab.in >Ab.ans >aB.ans":               "ab.in=Ab.ans",
		"<a.in <a.in.gz <A.in >a.ans":          "a.in.gz=a.ans a.in=a.ans",
		"<in/1.in <out/1.in >out/1.ans":        "out/1.in=out/1.ans",
		"<in/1.in >in/1.out >out/1.ans >1.ans": "in/1.in=in/1.out",
	})
}

func TestExpectedBeatsOutput(t *testing.T) {
	expectPairs(t, Rules{}, map[string]string{
		"<input.txt >output.txt )expected_output.txt":       "input.txt=expected_output.txt",
		"<input.txt >output.txt _expected_output.txt":       "input.txt=expected_output.txt",
		"<input.txt >output.txt )answer.txt":                "input.txt=answer.txt",
		"<in1.txt >out1.txt )ans1.txt":                      "in1.txt=ans1.txt",
		"<1.in >1.out )1.expected":                          "1.in=1.expected",
		"<1.in >1.out )1.expected.out":                      "1.in=1.expected.out",
		"<1.in >1.out )expected/1.out":                      "1.in=expected/1.out",
		"<1.dat >out/1.out )expected/1.out":                 "1.dat=expected/1.out",
		"<input/1.txt >output/1.txt )expected_output/1.txt": "input/1.txt=expected_output/1.txt",
		"<1.in >1.out >1.expected )1.answer":                "!1.answer !1.expected 1.in=1.out",
		// Either may be the expected one, so they must agree.
		"<1.in >1.out )answers/1.ans":   "!answers/1.ans 1.in=1.out",
		"<1.in >1.out >answers/1.ans":   "1.in=1.out",
		"<in/1.in >in/1.out )out/1.ans": "!out/1.ans in/1.in=in/1.out",
		"<1.in >1.out )1.correct":       "!1.correct 1.in=1.out",
		"<1.in >1.ans )1.expected":      "!1.expected 1.in=1.ans",
		"<01 >01.a )01.expected":        "!01.expected 01=01.a",
		// These names mark an answer less clearly than the one that the layout chose.
		"<1.in >1.ans )1.out )1.sol":                  "1.in=1.ans",
		"<answers/1.in >answers/1.out )answers/1.res": "answers/1.in=answers/1.out",
		"<input.txt >output.txt ?answers.txt":         "input.txt=output.txt",
	})
	expectPairs(t, test.Must(Rules{}.WithAnswers([]string{"*.in=*.out"})), map[string]string{"<1.in >1.out )1.expected": "1.in=1.out"})
}

func TestRulesIgnoreComposition(t *testing.T) {
	expectPairs(t, test.Must(Rules{}.WithAnswers([]string{"\u00e9*.q=cle\u0301/*.md"})), map[string]string{
		"<e\u03011.q >cl\u00e9/1.md": "e\u03011.q=cl\u00e9/1.md",
	})
}

func TestAdviceProposesARuleThatPairs(t *testing.T) {
	for names, want := range map[string]string{
		"<t/one.in >t/eins.ans <t/two.in >t/two.ans": "'one.in=eins.ans', or leave it out with --exclude 't/eins.ans'",
		"<q/7.dat <q/8.dat >key/r7.txt >key/r8.txt":  "'q/*.dat=key/r*.txt', or leave it out with --exclude 'key/r7.txt'",
		"<1.dat >1.sol )1.ok":                        "'*.dat=*.ok', or leave it out with --exclude './1.ok'",
		"<1.in >1.log":                               "'*.in=*.log', or leave it out with --exclude './1.log'",
		"<a.in <b.in >c.ans":                         "'INPUT=c.ans', or leave it out with --exclude './c.ans'",
		"<a.in >it's.ans":                            "'INPUT=ANSWER', or leave it out with --exclude 'GLOB'",
	} {
		got := Pair(entriesOf(Rules{}, strings.Fields(names)), Rules{}).Skips[0].Advice
		if got != "name its input with --answers "+want {
			t.Errorf("%s: got %q, want %q", names, got, want)
		}
		if rule := strings.Split(got, "'")[1]; !strings.HasPrefix(rule, "INPUT") {
			if pairs := pair(test.Must(Rules{}.WithAnswers([]string{rule})), strings.Fields(names)); strings.Contains(pairs, "!") {
				t.Errorf("%s: the rule %s leaves %s", names, rule, pairs)
			}
		}
	}
}

func TestForeignAnswerMarksAllButAWholePuzzle(t *testing.T) {
	rules := Rules{SkipOthers: true}
	for names, ours := range map[string]bool{
		"*1.in ?1.ans": false, "/1.in ?1.ans": false, "*1.dat ?1.ans": false,
		"01.in 01.ans": false, "0in/1.txt 0out/1.txt": false, "0input1.txt 0output1.txt": false, "01.dat 01.ans": false,
		"<1.in ?1.ans": true, "<in/1.txt 0out/1.txt": true, "*1.in": true, "*1.in _1.ans": true, "*1.in ]1.ans": true, "01.in _1.ans": true,
	} {
		if tests := Pair(entriesOf(rules, strings.Fields(names)), rules).Tests; (len(tests) == 1) != ours || len(tests) > 1 {
			t.Errorf("%s: got %d tests, and ours is %v", names, len(tests), ours)
		}
	}
}

func TestLayoutsOfJudgesAndTools(t *testing.T) {
	var all, pairs []string
	for i, layout := range []string{
		"maze.inp maze.out", "Test01/MAZE.INP Test01/MAZE.OUT", "705.txt 705.ans", "001.dat 001.ans", "tests/001.dat tests/001.res",
		"in/g1/1.txt out/g1/1.txt", "input/g1/input1.txt output/g1/output1.txt", "input/a/b/1.in output/a/b/1.out",
		"example.01 example.01.a", "tests/1.txt tests/1.txt.a", "01.tst 01.ans", "01 01.out", "01.t 01.a",
		"maze.1.in maze.1.out", "maze.in.1 maze.ans.1", "maze_1.in maze_1.ans", "sample-1.in sample-1.out", "test1.in test1.ans",
		"input.1 answer.1", "input1.txt answer1.txt", "input1.txt expected1.txt", "1_input.txt 1_expected_output.txt",
		"1.input 1.output", "1.in 1.sol", "1.in 1.ok", "1.in 1.in.out", "1.in 1.expected", "I.1 O.1", "maze.i01 maze.o01",
		"inputs/1.txt answers/1.txt", "tests/1.txt expected/1.txt", "1.in output/1.out", "in/1.in ans/1.ans", "in.zip/1.txt ans.zip/1.txt",
		"maze.txt maze_out.txt", "MazeInput.txt MazeAnswer.txt", "1.dat.gz 1.ans.xz", "judge.data judge.out", "stdin.txt stdout.txt",
		"input.txt accepted_output.txt", "input.txt expectedoutput.txt", "mazeinput.txt mazeanswer.txt", "a.in1 a.ou1", "i1.txt o1.txt",
		"1.in 01.out", "1.i 1.o", "1.in 1.gold", "input.txt input.txt.gold", "1.in 1.unheard",
		"maze.01 maze.01a", "tests/01 tests/01A", "\u00e9.in e\u0301.ans", "E\u0301/1.dat \u00e9/1.res",
	} {
		input, answer, _ := strings.Cut(layout, " ")
		expectPairs(t, Rules{}, map[string]string{"<" + input + " >" + answer: input + "=" + answer})
		folder := string(rune('a'+i/26)) + string(rune('a'+i%26)) + "x/"
		all, pairs = append(all, "<"+folder+input, ">"+folder+answer), append(pairs, folder+input+"="+folder+answer)
	}
	slices.Sort(pairs)
	expectPairs(t, Rules{}, map[string]string{strings.Join(all, " "): strings.Join(pairs, " ")})
}

func TestLikenessPairsOnlyTheOneSensibleReading(t *testing.T) {
	expectPairs(t, Rules{}, map[string]string{
		// These can be paired in two ways.
		"<1.txt <1.dat >1.ans":              "!1.ans",
		"<1.dat >1.ans )1.out":              "1.dat=1.ans",
		"<1.dat >1.sol )1.ok":               "!1.ok !1.sol",
		"<1.dat >1.sol >1.ok":               "1.dat=1.ok",
		"<1.txt [1.dat >1.ans":              "1.txt=1.ans",
		"<1.txt ?1.dat >1.ans":              "1.txt=1.ans",
		"<1.in <1.txt >1.ans":               "1.in=1.ans",
		"<1.in <1.txt >1.ans >1.out":        "1.in=1.ans",
		"<a/1.txt <b/1.txt >a/1.ans":        "a/1.txt=a/1.ans",
		"<a/1.txt >b/1.ans":                 "!b/1.ans",
		"<in/1.txt >out/g1/1.txt":           "!out/g1/1.txt",
		"<1-2.dat <12.dat >12.ans":          "12.dat=12.ans",
		"<maze.01 <maze.02 >maze.ans":       "!maze.ans",
		"<q/1.dat >key/r1.txt":              "!key/r1.txt",
		"<1.in >1.ans >1.sol >1.ans.txt":    "1.in=1.ans",
		"<in/g/1.txt >out/g/1.txt )g/1.res": "in/g/1.txt=out/g/1.txt",
		"<1.dat >1.stdout )1.unheard":       "!1.stdout !1.unheard",
		"<1.dat >1.stdout )1.gold":          "1.dat=1.gold",
		"<1.in >results/1.out )1.right":     "1.in=1.right",
		"<maze.txt ?maze.inp ?maze.out":     "!maze.out",
		// A solution's own output is nobody's expected answer.
		"<1.in >1.log":            "!1.log",
		"<input1.txt >input1.log": "!input1.log",
		"<1.dat )1.res >1.actual": "1.dat=1.res",
		"<1.in >1.ans )1.my":      "1.in=1.ans",
		// A second answer of another kind belongs elsewhere.
		"<input1.txt >output1.txt [g/1.txt ]Answer/1.txt": "!Answer/1.txt input1.txt=output1.txt",
		// One of the two files must belong to Slash Maze or The Game.
		"<input.txt ?answers.txt": "",
		"<maze.in ?maze.o":        "",
		"?1.dat ?1.ans":           "",
		"<1.dat ?1.ans":           "1.dat=1.ans",
		"<1.dat _1.ans":           "1.dat=1.ans",
		"?1.dat >1.ans":           "1.dat=1.ans",
		"01.dat ?1.ans":           "",
		"01.dat _1.ans":           "1.dat=1.ans",
		"<1.dat ?1.sol":           "",
		"<1.dat ?1.out.md5":       "",
		"?1.log >1.ans":           "!1.ans",
		"<maze.txt ?maze.so":      "",
	})
}

func TestNewestMemberOfAnArchiveCounts(t *testing.T) {
	expectPairs(t, Rules{}, map[string]string{
		`<1.in >1.ans )1.ans\#2`:                    `1.in=1.ans\#2`,
		`<1.in >1.ans >1.ans\#2 )1.ans\#3`:          `1.in=1.ans\#3`,
		`<1.in <1.in\#2 >1.ans )1.ans\#2`:           `1.in=1.ans 1.in\#2=1.ans\#2`,
		`<1.in <1.in\#2 >1.ans`:                     `1.in=1.ans 1.in\#2=1.ans`,
		`<1.in <1.in\#2 >1.ans >1.ans\#2 )1.ans\#3`: `1.in=1.ans 1.in\#2=1.ans\#3`,
		`<1.dat >1.ans )1.ans\#2`:                   `1.dat=1.ans\#2`,
	})
}

func TestAnswerOfAnUnwantedInputIsLeftAlone(t *testing.T) {
	expectPairs(t, NewRules([]string{"1.txt"}, nil), map[string]string{
		"<1.txt <1.in >1.ans":  "",
		"<1.txt <2.dat >2.ans": "",
	})
}

func TestEveryEntryIsAccountedForOnceInAnyOrder(t *testing.T) {
	names := strings.Fields(`a.in A.in a.in\#2 b.in.gz 01 02 in/1.txt in/1.in in3.txt notes.txt c.inp c.dat d.01 q/7.dat
		a.ans a.ans\#2 A.OUT b.out c.ans 01.a 02.a out/1.txt out/1.ans out3.txt c.sol c.log d.01.a key/7.txt`)
	marks := slices.Sorted(maps.Keys(contents))
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		rules := test.Must(Rules{SkipOthers: seed%2 == 0}.WithAnswers([]string{"q/*.dat=key/*.txt"}))
		var marked, paths []string
		for _, name := range names {
			if rng.IntN(3) > 0 {
				marked, paths = append(marked, string(marks[rng.IntN(len(marks))])+name), append(paths, name)
			}
		}
		entries := entriesOf(rules, marked)
		p := Pair(entries, rules)

		var met []string
		answers := map[string]bool{}
		for _, t := range p.Tests {
			if met = append(met, t.Input.Path); t.Expected != nil {
				answers[t.Expected.Path] = true
			}
		}
		for _, skip := range p.Skips {
			met = append(met, skip.Path)
		}
		met = slices.Sorted(slices.Values(slices.AppendSeq(met, maps.Keys(answers))))
		if slices.Sort(paths); !slices.Equal(met, paths) || p.Answers != len(answers) {
			t.Fatalf("%v: the tests and skips have %v, with %d answers", marked, met, p.Answers)
		}
		rng.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		if again := Pair(entries, rules); !reflect.DeepEqual(p, again) {
			t.Fatalf("%v: another order gives %+v, and not %+v", marked, again, p)
		}
	}
}

func TestLayoutsIgnoreCaseAndCompression(t *testing.T) {
	expectPairs(t, Rules{}, map[string]string{
		"?Dir/A.IN ?dir/a.ans": "Dir/A.IN=dir/a.ans",
		"?É.in ?é.OUT":         "É.in=é.OUT",
		"?1.in.gz ?1.ans.xz":   "1.in.gz=1.ans.xz",
	})
}

func TestOverlongNamesPair(t *testing.T) {
	side := strings.Repeat("Long", 1000)
	entries := entriesOf(Rules{}, []string{"?" + side + "1" + side + ".in", "?" + side + "2" + side + ".in", "?" + side + "1" + side + ".ans"})
	for _, e := range entries {
		e.Name, e.Path = e.Path, label.Of(e.Path, 1)
	}
	for _, got := range Pair(entries, Rules{}).Tests {
		if (got.Expected != nil) != (got.Input == entries[0]) {
			t.Error("the expected answer does not go to exactly its input")
		}
	}
}
