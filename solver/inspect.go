package solver

import (
	"bytes"
	"context"
	"runtime"
	"time"

	"github.com/puzzleq/puzzleq/internal/textfile"
	"github.com/puzzleq/puzzleq/solver/internal/puzzle"
	"github.com/puzzleq/puzzleq/solver/internal/text"
)

// A Profile is what [Inspect] can tell about a file without solving it.
type Profile struct {
	// Kind is the kind that [Solve] would use, or empty if it would find none.
	Kind Kind
	// Puzzle says that the file is meant as a puzzle input, valid or not: after any title lines it opens with a
	// header "width height" and a grid, or it is only "0 0".
	Puzzle bool
	// Foreign says that the file is not a Puzzle, not an Answer, and not even a damaged puzzle: no rows of a maze or
	// a board were found in it.
	Foreign bool
	// Answer says that the file looks like an expected answer: it opens like the judge format of AnswerKind.
	Answer     bool
	AnswerKind Kind
	// OtherText says that the file is not blank, and does not look like an expected answer: it is a Puzzle, or none
	// of its first lines is in any kind's judge format.
	OtherText bool
	// Cases estimates how many cases a Puzzle or an Answer has.
	Cases int
	// Work is a rough estimate of the time that Solve takes on one core.
	Work time.Duration
	// Memory is an upper estimate of the bytes that Solve holds at once, when it uses up to one goroutine per core.
	// It includes the result, but not the file's own bytes.
	Memory int64
}

// baseMemory covers a job, its batches' bookkeeping and its warnings.
const baseMemory = 16 << 10

// Inspect tells what sort of file data is and estimates the cost of solving it, at a small fraction of that cost. The
// kind may be empty, as in [Options].
func Inspect(data []byte, kind Kind) Profile {
	decoded := textfile.Decode(data[:min(len(data), MaxFileSize)])
	p := Profile{Work: time.Duration(len(data) / 8), Memory: baseMemory + int64(textfile.DecodedSize(data))}
	f := file{scanner: text.NewScanner(context.Background(), decoded), kind: kind.definition()}
	f.scanner.IgnoreDeviations()
	var readable bool
	if p.Puzzle, readable = f.peek(); readable && len(data) <= MaxFileSize {
		p.addCases(&f)
	}
	if p.Kind = kindOf(f.kind); !p.Puzzle {
		p.AnswerKind = kindOf(judgeFormatOf(decoded))
		p.Answer = p.AnswerKind != ""
		p.Foreign = !p.Answer && !hasGrid(decoded)
	}
	if p.Answer {
		p.Cases = bytes.Count(decoded, []byte("#")) // only a heading has one
	}
	p.OtherText = p.Puzzle || !p.Answer && isOtherText(decoded)
	return p
}

// peek reads up to the first grid. It reports whether the file opens like a puzzle, and whether a first case can be read.
func (f *file) peek() (isPuzzle, readable bool) {
	s := &f.scanner
	var header text.Numbers
	if _, found := skipTitle(s, &header); !found {
		return false, false
	}
	headerErr := f.acceptHeader(&header)
	if f.done {
		return len(s.Warnings()) == 0, false
	}
	if f.kind == nil {
		var err error
		if f.kind, err = detect(s); err != nil {
			return false, false
		}
	}
	return opensWithRow(*s) || headerErr == nil && readsFirstCase(*f), headerErr == nil
}

func opensWithRow(s text.Scanner) bool {
	line, _ := s.NextFilled()
	return isAnyRow(&s, line)
}

// readsFirstCase reports whether the first case is a valid grid that opens with blank rows. That tells such a grid
// from mere numbers with blank lines between them.
func readsFirstCase(f file) bool {
	var c puzzle.Case
	return f.kind.BlankRows && f.kind.Read(&f.scanner, &c, f.width, f.height) == nil &&
		(!f.scanner.Ended() || len(c.Values) > 0)
}

// addCases adds the cost of every case that f has yet to read.
func (p *Profile) addCases(f *file) {
	var largest, solo, values, cases int64
	var work time.Duration
	cores := int64(1)
	for c := range f.survey() {
		cases++
		cost := f.kind.Cost(c.width, c.height, c.rows)
		if work += cost.Work; (work >= batchWork || cases > batchCases) && cores == 1 {
			cores = int64(runtime.GOMAXPROCS(0))
		}
		if isSolo(cost, c.rows) {
			solo = max(solo, cost.Memory+cost.Helpers(int(cores))*cost.PerHelper)
		} else {
			largest = max(largest, cost.Memory)
		}
		values += int64(4 * c.rows * len(f.kind.Columns))
	}
	p.Work, p.Cases = p.Work+work, int(cases)
	// Beside its largest grid, a batch holds others: at most a byte for each nanosecond of work. It may also keep the
	// memory of earlier batches' grids.
	kept := min(int64(work), int64(batchWork)+maxPooledBytes) + min(cases, batchCases)*caseSize
	p.Memory += solo + cores*(largest+kept) + valueCopies*values
}

const (
	// valueCopies allows for the old and the new copy of a growing buffer, both in a batch and in the result.
	valueCopies = 4
	// caseSize is the bytes of bookkeeping that a batch needs for each case, with room to grow.
	caseSize = 256
)
