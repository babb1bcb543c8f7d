package enqueue_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/test"
)

// everyRow is all that the views say of a batch as it is now, but for versions, times and workers.
const everyRow = `
	SELECT concat_ws(' ', path, kind, state, verdict, expected_path, difference, error, cases, sha256, attempts, other_problem, missing)
	FROM files WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', path, case_no, cycles, longest) FROM mazes WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', path, case_no, pair_no, segments) FROM pairs WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', path, reason, unreadable) FROM skipped WHERE batch = $1
	UNION ALL SELECT concat_ws(' ', state, files, solved, invalid, matched, mismatched, unreadable, other_problems) FROM batches WHERE name = $1`

// rivals draws from names that compete for each other, each with any content.
func rivals(rng *rand.Rand) (files []file) {
	pick := func(words ...string) string { return words[rng.IntN(len(words))] }
	for name := range strings.FieldsSeq("a.in A.in a.IN b.in 01 02 in/1.txt in/1.in in/in2.txt in3.txt layout.txt notes.txt c.inp c.dat d.01") {
		files = append(files, file{name, pick(ring, open, board, garbage)})
	}
	for name := range strings.FieldsSeq("a.ans A.ans a.out A.OUT b.out c.ans 01.a 02.a out/1.txt out/1.ans in/1.out out/out2.txt in/out2.txt out3.txt c.sol d.01.a") {
		files = append(files, file{name, pick(ringAnswer, openAnswer, boardAnswer, "", "42\n")})
	}
	return slices.DeleteFunc(files, func(file) bool { return rng.IntN(4) == 0 })
}

// layTraps makes a run fail as it writes to the table that its note names.
func (s *site) layTraps() {
	test.Must(s.conn.Exec(s.Context(), `
		CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
		    IF EXISTS (SELECT FROM _puzzleq.batch b JOIN _puzzleq.run r ON r.batch_id = b.id AND r.started_at = b.scanned_at
		               WHERE strpos(current_setting('application_name'), b.producer::text) > 0 AND r.note = TG_TABLE_NAME)
		    THEN RAISE 'trapped'; END IF;
		    RETURN NULL;
		END $$`))
	for _, table := range trapped {
		test.Must(s.conn.Exec(s.Context(), `CREATE TRIGGER trap AFTER INSERT ON _puzzleq.`+table+` EXECUTE FUNCTION trap()`))
	}
}

// trapped has a table for each step of applying a plan.
var trapped = []string{"file", "phase", "skip", "unreadable"}

// runKilled stops at a random step of applying its plan, if it comes to that step.
func (s *site) runKilled(rng *rand.Rand, files []file) {
	options := s.options("-")
	options.Stdin, options.Caller.Note = strings.NewReader(tarOf(files...)), trapped[rng.IntN(len(trapped))]
	if _, err := enqueue.Run(s.Context(), s.db, options); err != nil && !strings.Contains(err.Error(), "trapped") {
		s.Fatal(err)
	}
}

// runBroken reads a tar that is cut off within some header.
func (s *site) runBroken(rng *rand.Rand, files []file) {
	whole := tarOf(files[:1+rng.IntN(len(files))]...)
	options := s.options("-")
	options.Stdin = strings.NewReader(whole[:len(whole)-1000])
	s.enqueue(options)
}

func TestAnyOrderCutOffAnywhereEndsInTheSameRows(t *testing.T) {
	s := newSite(t)
	s.layTraps()
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			files := rivals(rng)
			clean, rough := s.forBatch(t, fmt.Sprint("clean ", seed)), s.forBatch(t, fmt.Sprint("rough ", seed))
			clean.runTar(files...)
			shuffled := func() []file {
				rng.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
				return files
			}
			for range rng.IntN(4) {
				[]func(*rand.Rand, []file){rough.runKilled, rough.runBroken}[rng.IntN(2)](rng, shuffled())
			}
			rough.runTar(shuffled()...)
			rough.expect(everyRow, clean.query(everyRow)...)
		})
	}
}

func TestPairsInNoOrderFillSeveralPacks(t *testing.T) {
	s := newSite(t)
	var files []file
	for i := range pack.MaxFiles + 1 {
		files = append(files, file{fmt.Sprint(i, ".in"), ring}, file{fmt.Sprint(i, ".ans"), ringAnswer})
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	s.same("summary", "4001 new, 4001 answers", brief(s.runTar(files...)))
	s.expect(`SELECT count(*)::text FROM history WHERE batch = $1 AND verdict = 'match' AND expected_path = replace(path, '.in', '.ans')`, "4001")
}
