package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/runner"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// listedFiles is how many files check lists before it refers to CSV. That is more than run lists, since check stores nothing.
const listedFiles = 30

var outcomes = []check.Outcome{check.Accepted, check.Wrong, check.TooSlow, check.Crashed, check.NoOutput, check.NotTried}

// A checkSummary counts what a check has found, and keeps the first few of each sort for a person to read.
type checkSummary struct {
	*check.Check
	strict      bool
	elapsed     time.Duration
	interrupted bool

	batch store.Batch // the counts of the sources' files
	// kinds has each puzzle among the files, and says whether any solution was accepted for it.
	kinds     map[solver.Kind]bool
	generated int64
	scores    []score

	unchecked                            []string
	problems, others, warned, deviations firstLines
}

// A score is how one solution did.
type score struct {
	name        string
	outcomes    map[check.Outcome]int64
	passesClean int64
	slowest     listedTrial
	// The trials that the table lists, and how many it leaves out.
	ofTests, ofGenerated []listedTrial
	unlisted             int64
}

type listedTrial struct {
	solution, path string
	check.Trial
}

// firstLines keeps the lines about the first few files.
type firstLines struct {
	lines []string
	files int64
}

func (l *firstLines) add(line string) {
	if l.files++; l.files <= listedFiles {
		l.lines = append(l.lines, line)
	}
}

func (l firstLines) describe(p *page) {
	if l.files > 0 {
		p.line("")
	}
	for _, line := range l.lines {
		p.line("%s", line)
	}
	describeMore(p, l.files-listedFiles)
}

func describeMore(p *page, files int64) {
	if files > 0 {
		p.line("... and %s more; --format csv gives them all", humanize.Comma(files))
	}
}

func newCheckSummary(c *check.Check, strict bool) checkSummary {
	s := checkSummary{Check: c, strict: strict, kinds: map[solver.Kind]bool{}}
	for _, name := range c.Solutions() {
		s.scores = append(s.scores, score{name: name, outcomes: map[check.Outcome]int64{}})
	}
	return s
}

func (s *checkSummary) add(f check.File) {
	allTestsFit := s.Tally.New*int64(len(s.scores)) <= listedFiles
	for i, trial := range f.Trials {
		score := &s.scores[i]
		t := listedTrial{score.name, f.Path, trial}
		if score.count(t); f.Generated && trial.Fails() {
			score.list(&score.ofGenerated, t, problemsShown)
		} else if !f.Generated && (trial.Fails() || allTestsFit) {
			score.list(&score.ofTests, t, listedFiles)
		}
	}
	if f.Generated {
		s.generated++
		return
	}
	b := &s.batch
	b.Files++
	countIf(&b.Solved, f.State == store.Solved)
	countIf(&b.Invalid, f.State == store.Invalid)
	countIf(&b.OtherProblems, f.OtherProblem)
	countIf(&b.Matched, f.Verdict == store.Match)
	countIf(&b.Mismatched, f.Verdict == store.Mismatch)
	countIf(&b.Warned, len(f.Warnings) > 0)
	countIf(&b.Deviating, len(f.Deviations) > 0)
	switch {
	case f.OtherProblem:
		s.others.add(problemText(f.File))
	case f.State == store.Invalid || f.Verdict == store.Mismatch:
		s.problems.add(problemText(f.File))
	case f.Verdict == store.Unchecked && len(s.unchecked) < problemsShown:
		s.unchecked = append(s.unchecked, f.Path)
	}
	if f.Cases > 0 {
		s.kinds[f.Kind] = s.kinds[f.Kind] || slices.ContainsFunc(f.Trials, func(t check.Trial) bool { return t.Outcome == check.Accepted })
	}
	if s.strict && len(f.Deviations) > 0 {
		s.deviations.add(f.Path + ": " + strings.Join(f.Deviations, "; "))
	} else if len(f.Warnings) > 0 {
		s.warned.add(f.Path + ": warning: " + f.Warnings[0])
	}
}

func (s *score) count(t listedTrial) {
	s.outcomes[t.Outcome]++
	countIf(&s.passesClean, t.PassesClean)
	if t.Time > s.slowest.Time {
		s.slowest = t
	}
}

func (s *score) list(trials *[]listedTrial, t listedTrial, room int) {
	if len(*trials) < room {
		*trials = append(*trials, t)
	} else {
		s.unlisted++
	}
}

// counts is as [store.Store.Count] would give them after a run.
func (s *checkSummary) counts() store.Batch {
	b := s.batch
	if b.Unreadable, b.Unpaired = s.Tally.Unreadable, s.Tally.Unpaired; b.Matched+b.Mismatched > 0 {
		b.Unanswered = b.Solved - b.Matched - b.Mismatched
	}
	return b
}

func (s *checkSummary) foundNothing() bool { return s.HasSources() && s.Tally.New == 0 }

func (s *checkSummary) hasProblems() bool {
	b := s.counts()
	return s.foundNothing() || runner.BatchFails(b, s.strict) || !s.acceptsAll()
}

func (s *checkSummary) acceptsAll() bool {
	return !slices.ContainsFunc(s.scores, func(score score) bool { return score.outcomes[check.Accepted] < int64(s.Files()) })
}

// solvesOneKindOnly reports that the tests are of several kinds, and that nothing was accepted for one of them.
func (s *checkSummary) solvesOneKindOnly() bool {
	return len(s.scores) > 0 && len(s.kinds) > 1 && slices.Contains(slices.Collect(maps.Values(s.kinds)), false)
}

func (s *checkSummary) generatedText() string {
	return fmt.Sprintf("%s; the same command with --seed %d repeats them", count(int64(s.Random.Files), "file"), s.Random.Seed)
}

func (s *checkSummary) leftText() string {
	switch left := int64(s.Files()) - s.batch.Files - s.generated; {
	case left == 0:
		return ""
	case s.interrupted:
		return count(left, "file") + ", because the check was interrupted"
	default:
		return count(left, "generated file") + ", because the program was too slow on an earlier one"
	}
}

func (s *checkSummary) writeTo(w io.Writer) error {
	var p page
	if b := s.counts(); s.HasSources() {
		p.item("Inputs", fmt.Sprintf("%s, in %.2f s", count(s.Tally.New, "file"), s.elapsed.Seconds()))
		describeRest(&p, &s.Tally)
		describeCounts(&p, b, s.strict)
		if b.Unanswered > 0 {
			p.item("Unchecked", unansweredText(b.Unanswered, s.unchecked, s.strict))
		}
	}
	if s.Random.Files > 0 {
		p.item("Generated", s.generatedText())
	}
	p.item("Not tried", s.leftText())
	if len(s.Program.Args) > 0 {
		s.scores[0].describe(&p)
	}
	var faults firstLines
	for _, fault := range s.Tally.Faults {
		faults.add(faultText(fault))
	}
	for _, lines := range []firstLines{s.problems, s.others, faults, s.warned, s.deviations} {
		lines.describe(&p)
	}
	s.describeTrials(&p)
	return p.writeTo(w)
}

func (s *score) describe(p *page) {
	var parts []string
	for _, outcome := range outcomes {
		if n := s.outcomes[outcome]; n > 0 || outcome == check.Accepted {
			parts = append(parts, humanize.Comma(n)+" "+inWords(outcome))
		}
	}
	p.item("Program", strings.Join(parts, ", "))
	p.itemIf("", s.passesClean, " of the failures passed when tried again in the contest's exact format")
	if s.slowest.Time > 0 {
		p.item("Slowest", fmt.Sprintf("%.3f s (%s)", s.slowest.Time.Seconds(), s.slowest.path))
	}
}

func inWords(outcome check.Outcome) string { return strings.ReplaceAll(string(outcome), "_", " ") }

func (s *checkSummary) describeTrials(p *page) {
	var trials []listedTrial
	var unlisted int64
	for _, score := range s.scores {
		trials, unlisted = slices.Concat(trials, score.ofTests, score.ofGenerated), unlisted+score.unlisted
	}
	section(p, "", trials, func(t listedTrial) []record.Field {
		path, outcome, detail := record.Text("path", t.path), record.Text("outcome", inWords(t.Outcome)), record.Text("detail", t.Detail)
		if len(s.Outputs) > 0 {
			return []record.Field{record.Text("outputs", t.solution), path, record.Text("output", t.OutputPath), outcome, detail}
		}
		if last := lastLines(t.Stderr, 1); t.Outcome == check.Crashed && last != "" {
			detail = record.Text("detail", t.Detail+"; stderr ends: "+shorten(strings.TrimSpace(last)))
		}
		return []record.Field{path, outcome, record.Of("seconds", secondsOf(t.Time)), detail}
	})
	if describeMore(p, unlisted); len(s.Outputs) > 0 {
		section(p, "", s.scores, func(s score) []record.Field {
			fields := []record.Field{record.Text("outputs", s.name)}
			for _, outcome := range []check.Outcome{check.Accepted, check.Wrong, check.NoOutput} {
				fields = append(fields, record.Int(inWords(outcome), s.outcomes[outcome]))
			}
			return fields
		})
	}
}
