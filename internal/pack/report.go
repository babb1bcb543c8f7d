package pack

import (
	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/internal/ledger"
)

// A Report says what a committed transaction has made of a pack's files.
type Report struct {
	Batch    string
	Pack     uuid.UUID
	Outcomes map[ledger.State]int
	Verdicts map[ledger.Verdict]int
	// Failures used up an attempt each, and Final says that it was the last.
	Failures []ledger.Failure
	Final    bool
}

func (c *closing) report() Report {
	r := Report{Batch: c.batchName, Pack: c.pack, Outcomes: map[ledger.State]int{}, Verdicts: map[ledger.Verdict]int{}, Failures: c.failures}
	for i := range c.outcomes {
		o := &c.outcomes[i]
		r.Outcomes[o.State()]++
		if o.State() == ledger.Solved {
			r.Verdicts[o.Verdict()]++
		}
	}
	r.Final = r.Outcomes[ledger.Failed] > 0
	return r
}
