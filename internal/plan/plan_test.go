package plan_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/internal/source"
)

// contents maps the mark before a name to the file's content. With ! the file cannot be read, and with $ the source
// breaks off.
var contents = map[byte]string{
	'<': "2 1\n//\n0 0\n",
	'(': "2 2\n/\\\n\\/\n0 0\n",
	'>': "Maze #1:\nThere are no cycles.\n",
	')': "Maze #1:\n1 Cycles; the longest has length 4.\n",
	'?': "17\n",
	'=': "validator_flags: case_sensitive\n",
}

func planFor(stored plan.Batch, names string, options plan.Options) plan.Changes {
	var entries []*naming.Entry
	for marked := range strings.FieldsSeq(names) {
		f := source.File{Path: marked[1:], Data: []byte(contents[marked[0]]), Root: marked[0] == '$'}
		f.Name, f.Nth = label.Unnumbered(f.Path)
		f.Size = int64(len(f.Data))
		if len(f.Data) == 0 {
			f.Err = errors.New("is damaged")
		}
		entries = append(entries, new(source.Spec{Rules: options.Rules}.Look(f, false)))
	}
	return plan.Plan(stored, naming.Pair(entries, options.Rules), options)
}

// applied is what Postgres has after the changes.
func applied(before plan.Batch, c plan.Changes) plan.Batch {
	files, skips := map[string]plan.File{}, map[string]naming.Skip{}
	for _, f := range before.Files {
		files[f.Path] = f
	}
	for _, v := range c.Versions {
		f := plan.File{Label: plan.Label{Path: v.Input.Path, OtherProblem: v.OtherProblem}, Kind: v.Input.Kind, Size: v.Input.Size, Sum: v.Input.Sum, Comparison: v.Comparison}
		if v.Expected != nil {
			f.ExpectedPath, f.ExpectedSum = v.Expected.Path, v.Expected.Sum
		}
		files[f.Path] = f
	}
	for _, l := range c.Labels {
		f := files[l.Path]
		f.Label = l
		files[f.Path] = f
	}
	for _, path := range c.Removals {
		delete(files, path)
	}
	maps.Copy(skips, before.Skips)
	for _, skip := range c.Skips {
		skips[skip.Path] = skip
	}
	for _, path := range c.StaleSkips {
		delete(skips, path)
	}
	return plan.Batch{Files: slices.SortedFunc(maps.Values(files), func(a, b plan.File) int { return strings.Compare(a.Path, b.Path) }), Skips: skips}
}

func describe(c plan.Changes) string {
	var lines []string
	for _, v := range c.Versions {
		lines = append(lines, v.Input.Path+": "+string(v.Reason))
	}
	for _, l := range c.Labels {
		if l.Missing {
			lines = append(lines, l.Path+": missing")
		} else {
			lines = append(lines, l.Path+": stays with "+l.ExpectedPath)
		}
	}
	for _, v := range c.Mends {
		lines = append(lines, v.Input.Path+": mended")
	}
	for _, path := range c.Requeues {
		lines = append(lines, path+": queued")
	}
	for _, path := range c.Removals {
		lines = append(lines, path+": removed")
	}
	return strings.Join(lines, "; ")
}

func set(paths ...string) map[string]bool {
	all := map[string]bool{}
	for _, path := range paths {
		all[path] = true
	}
	return all
}

func TestPlan(t *testing.T) {
	sync := plan.Options{Sync: true}
	for _, c := range []struct {
		name, before, now string
		options           plan.Options
		want              string
	}{
		{"nothing changed", "<1.in >1.ans", ">1.ans <1.in", sync, ""},
		{"new", "<1.in", "<1.in <2.in", sync, "2.in: new"},
		{"input edited", "<1.in >1.ans", "(1.in )1.ans", sync, "1.in: input changed"},
		{"answer edited", "<1.in >1.ans", "<1.in )1.ans", sync, "1.in: answer changed"},
		{"answer added", "<1.in", "<1.in >1.ans", sync, "1.in: answer changed"},
		{"answer deleted", "<1.in >1.ans", "<1.in", sync, "1.in: answer changed"},
		{"answer renamed", "<1.in >1.out", "<1.in >1.ans", sync, "1.in: stays with 1.ans"},
		{"comparison changed", "<data/1.in >data/1.ans", "<data/1.in >data/1.ans =problem.yaml", sync, "data/1.in: answer changed"},
		{"settings unreadable", "<data/1.in >data/1.ans =problem.yaml", "<data/1.in >data/1.ans !problem.yaml", sync, ""},
		{"input deleted, answer edited", "<1.in >1.ans", ")1.ans", plan.Options{}, "1.in: missing"},
		{"no longer an input", "?01 >01.a <2.in", "?01 <2.in", sync, "01: removed"},

		{"answer unreadable", "<1.in >1.ans", "<1.in !1.ans >1.out", sync, ""},
		{"answer unreadable, and a better one", "<1.in >1.out", "<1.in !1.out )1.ans", sync, "1.in: answer changed"},
		{"answer unreadable, input edited", "<1.in >1.ans", "(1.in !1.ans", sync, ""},
		{"broke off", "<1.in >1.ans <2.in", "<1.in <3.in $x.tar", sync, "3.in: new"},
		{"broke off before a repeated answer", `<1.in >1.ans (1.in\#2 )1.ans\#2`, `<1.in >1.ans (1.in\#2 $x.tar`, sync, ""},
		{"broke off before an answer's input", "<1.txt )1.ans (1.in", "<1.txt )1.ans $x.tar", sync, ""},
		{"broke off before the answer that makes it ours", "?1.in <2.in", "?1.in <2.in $x.tar", plan.Options{Rules: naming.Rules{SkipOthers: true}}, ""},
		{"unreadable archive", "<a.zip/1.in <2.in <3.in", "!a.zip <2.in", sync, "3.in: removed"},
		{"no input at all", "<1.in", ">1.ans", sync, "1.in: missing"},
		{"one source without input", "<a/1.in <b/1.in <b/2.in", "<b/1.in", plan.Options{Sync: true, Sources: set("a", "b")},
			"a/1.in: missing; b/2.in: removed"},
		{"not included", "<1.in <2.in", "<1.in <2.in", plan.Options{Sync: true, Rules: naming.NewRules([]string{"1.*"}, nil)}, ""},
		{"another problem's", "?1.in ?1.ans <2.in", "?1.in ?1.ans <2.in", plan.Options{Rules: naming.Rules{SkipOthers: true}}, "1.in: removed"},

		{"answer being written", "<1.in >1.ans", "(1.in >1.ans <2.in >2.ans <3.in", plan.Options{Unsettled: set("1.ans", "2.ans")}, "3.in: new"},
		{"files may come back", "<1.in >1.ans <2.in", "<1.in", plan.Options{Sync: true, Incomplete: set("")}, ""},
	} {
		stored := applied(plan.Batch{}, planFor(plan.Batch{}, c.before, plan.Options{}))
		if got := describe(planFor(stored, c.now, c.options)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestUnchangedFilesThatNeedAWorker(t *testing.T) {
	const names = "<1.in <2.in <3.in <4.in <5.in"
	stored := applied(plan.Batch{}, planFor(plan.Batch{}, names, plan.Options{}))
	stored.Files[0].Setback, stored.Files[1].Setback, stored.Files[2].Setback = plan.Cancelled, plan.FailedOfDamage, plan.Misjudged
	stored.Files[3].Damaged = true
	for repeated, want := range map[bool]string{
		false: "3.in: retry; 2.in: mended; 4.in: mended; 1.in: queued; 2.in: queued; 4.in: queued",
		true:  "3.in: retry; 2.in: mended; 4.in: mended; 2.in: queued; 4.in: queued",
	} {
		if got := describe(planFor(stored, names, plan.Options{Repeated: repeated})); got != want {
			t.Errorf("repeated is %v: got %q, want %q", repeated, got, want)
		}
	}
}

func TestOversizedInputThatGrowsHasChanged(t *testing.T) {
	planOf := func(stored plan.Batch, size int64) plan.Changes {
		f := source.File{Path: "1.in", Name: "1.in", Nth: 1, Data: []byte(contents['<']), Size: size, TooLarge: true}
		return plan.Plan(stored, naming.Pair([]*naming.Entry{new(source.Spec{}.Look(f, false))}, naming.Rules{}), plan.Options{})
	}
	stored := applied(plan.Batch{}, planOf(plan.Batch{}, 130<<20))
	if same, grown := describe(planOf(stored, 130<<20)), describe(planOf(stored, 150<<20)); same != "" || grown != "1.in: input changed" {
		t.Errorf("the same size has the plan %q, and a larger one %q", same, grown)
	}
}

func randomSource(rng *rand.Rand, marks string) string {
	names := []string{"<anchor.in"}
	for name := range strings.FieldsSeq("1.in 1.ans 1.out A.in a.ans 01 01.a 2.dat 2.res in/3.txt out/3.txt data/4.in data/4.ans notes.txt") {
		if rng.IntN(4) > 0 {
			names = append(names, string(marks[rng.IntN(len(marks))])+name)
		}
	}
	return strings.Join(names, " ") + []string{"", " =problem.yaml"}[rng.IntN(2)]
}

func TestPropertiesOfRandomSeries(t *testing.T) {
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var batch plan.Batch
		for range 6 {
			names, options := randomSource(rng, "<(>)?!"), plan.Options{Sync: rng.IntN(2) == 0}
			broken := planFor(batch, names+" $x.tar", options)
			if len(broken.Removals)+len(broken.Tally.MissingPaths) > 0 {
				t.Fatalf("seed %d: a source that breaks off has the plan %q", seed, describe(broken))
			}
			for _, v := range broken.Versions {
				i := slices.IndexFunc(batch.Files, func(f plan.File) bool { return f.Path == v.Input.Path })
				// A test may lose its expected answer only if that file was read and is not its answer any more.
				if i >= 0 && v.Expected == nil && batch.Files[i].ExpectedPath != "" && !strings.Contains(names, batch.Files[i].ExpectedPath) {
					t.Fatalf("seed %d: a source that breaks off unpairs %s", seed, v.Input.Path)
				}
			}

			batch = applied(batch, planFor(batch, names, options))
			if again := planFor(batch, names, options); !again.Idle || len(again.Skips)+len(again.StaleSkips) > 0 {
				t.Fatalf("seed %d: the same source again has the plan %q, %v, %v", seed, describe(again), again.Skips, again.StaleSkips)
			}
		}

		names, sync := randomSource(rng, "<(>)?"), plan.Options{Sync: true}
		got, want := applied(batch, planFor(batch, names, sync)), applied(plan.Batch{}, planFor(plan.Batch{}, names, sync))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d, %s (-in a new batch +after earlier runs):\n%s", seed, names, diff)
		}
	}
}

func TestMoves(t *testing.T) {
	busy := plan.Options{Repeated: true, Incomplete: map[string]bool{"": true}}
	for _, test := range []struct {
		name, before, after string
		options             plan.Options
		want                string // * marks a pure move
	}{
		{name: "renamed", before: "<a.in >a.ans", after: "<b.in >b.ans", want: "a.in>b.in*"},
		{name: "with another answer", before: "<a.in >a.ans", after: "<b.in )b.ans", want: "a.in>b.in"},
		{name: "without its answer", before: "<a.in >a.ans", after: "<b.in >a.ans", want: "a.in>b.in"},
		{name: "copied", before: "<a.in", after: "<a.in <b.in"},
		{name: "edited", before: "<a.in", after: "(b.in"},
		{name: "into two", before: "<a.in", after: "<b.in <c.in", want: "a.in>b.in*"},
		{name: "swapped", before: "<1.in (2.in", after: "(1.in <2.in", want: "2.in>1.in* 1.in>2.in*"},
		{name: "over another test", before: "<1.in (2.in", after: "<2.in", want: "1.in>2.in"},
		{name: "copies keep their names", before: "<x/1.in <y/2.in", after: "<a/2.in <b/1.in", want: "y/2.in>a/2.in* x/1.in>b/1.in*"},
		{name: "copies keep their answers", before: "<1.in >1.ans <2.in )2.ans", after: "<3.in )3.ans <4.in >4.ans", want: "2.in>3.in* 1.in>4.in*"},
		{name: "the old path is only unread", before: "<a.in", after: "!a.in <b.in"},
		{name: "in a busy watch", before: "<a.in", after: "<b.in", options: busy, want: "a.in>b.in*"},
	} {
		var got []string
		stored := applied(plan.Batch{}, planFor(plan.Batch{}, test.before, plan.Options{}))
		for _, m := range planFor(stored, test.after, test.options).Tally.Moves {
			if got = append(got, m.From+">"+m.To); m.Pure {
				got[len(got)-1] += "*"
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestBusyWatchTakesNoCopyOfAMovedFileForAMove(t *testing.T) {
	busy := plan.Options{Repeated: true, Incomplete: map[string]bool{"": true}}
	stored := applied(plan.Batch{}, planFor(plan.Batch{}, "<a.in", plan.Options{}))
	stored = applied(stored, planFor(stored, "<b.in", busy))
	stored.MovedAway = map[string]bool{"a.in": true}
	if moves := planFor(stored, "<b.in <c.in", busy).Tally.Moves; len(moves) > 0 {
		t.Errorf("got %v", moves)
	}
}
