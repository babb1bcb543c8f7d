package enqueue_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
)

// A model is the rules of running again, for inputs N.in with answers N.ans and N.out.
type model map[string]*modelFile

type modelFile struct {
	version                  int
	body, answer, answerPath string
}

func (m model) run(source map[string]string) (s enqueue.Summary) {
	for _, stem := range strings.Fields("a b c") {
		body, present := source[stem+".in"]
		old := m[stem]
		if !present && old == nil {
			continue
		}
		if !present {
			s.Left++
			continue
		}
		now := modelFile{body: body}
		for _, path := range []string{stem + ".out", stem + ".ans"} {
			if answer, ok := source[path]; ok {
				now.answer, now.answerPath = answer, path
			}
		}
		if _, used := source[now.answerPath]; used {
			s.Answers++
		}
		count := &s.Unchanged
		switch {
		case old == nil:
			now.version, count = 1, &s.New
		case old.body != now.body || old.answer != now.answer:
			now.version, count = old.version+1, &s.Changed
		default:
			now.version = old.version
		}
		*count++
		m[stem] = &now
	}
	return s
}

func (m model) rows() (rows []string) {
	right := map[string]string{ring: ringAnswer, open: openAnswer}
	for stem, f := range m {
		verdict := "mismatch"
		switch {
		case f.body == garbage:
			verdict = "invalid"
		case f.answer == "":
			verdict = "unchecked"
		case f.answer == right[f.body]:
			verdict = "match"
		}
		rows = append(rows, fmt.Sprintf("%s.in %d %s %s", stem, f.version, verdict, f.answerPath))
	}
	return rows
}

func TestRandomEditsAgreeWithTheModel(t *testing.T) {
	s := newSite(t)
	for seed := range uint64(3) {
		s := s.forBatch(t, fmt.Sprint("seed ", seed))
		rng := rand.New(rand.NewPCG(seed, 0))
		pick := func(words ...string) string { return words[rng.IntN(len(words))] }
		source, m := map[string]string{"a.in": ring}, model{}
		for step := 0; step < 15 && !t.Failed(); step++ {
			for range rng.IntN(6) {
				path, body := pick("a", "b", "c")+".in", pick(ring, open, garbage, "")
				if rng.IntN(3) > 0 {
					path, body = path[:1]+pick(".ans", ".out"), pick(ringAnswer, openAnswer, "", "")
				}
				if source[path] = body; body == "" {
					delete(source, path)
				}
			}
			files := []file{{"README", ""}}
			for _, path := range slices.Sorted(maps.Keys(source)) {
				files = append(files, file{path, source[path]})
			}
			rng.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })

			got := s.runTar(files...)
			met := got.New + got.Changed + got.Unchanged + got.Answers
			for _, skip := range got.Skipped {
				met += skip.Files
			}
			got.Skipped, got.OtherProblems, got.Unpaired = nil, 0, 0 // not in the model
			s.same("files accounted for", int64(len(files)), met)
			s.same(fmt.Sprintf("%s, step %d, %q", s.batch, step, files), brief(m.run(source)), brief(got))
			s.expect(`SELECT concat_ws(' ', path, version, coalesce(verdict, state), coalesce(expected_path, '')) FROM files WHERE batch = $1`,
				m.rows()...)
		}
	}
}
