package web

import (
	"slices"
	"strings"
	"sync"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

// keptReceipts is ample for the uploads whose pages are still open.
const keptReceipts = 256

// receiptFor tells the sender of an upload what became of its files.
func receiptFor(files int, t *store.Tally) feedback {
	sentences := []string{"Received " + count(int64(files), "file") + "."}
	say := func(applies bool, sentence string) {
		if applies {
			sentences = append(sentences, sentence)
		}
	}
	tests := effect(store.Run{Added: t.New, Changed: t.Changed, Removed: t.Removed, Unchanged: t.Unchanged})
	found := t.New+t.Changed+t.Unchanged > 0
	say(!found, "Found no puzzle to solve or to check.")
	say(found || t.Removed > 0, "Tests: "+tests+".")
	say(len(t.Moves) > 0, "Recognised "+count(int64(len(t.Moves)), "file")+" as moved.")
	say(t.Answers > 0, "Used "+count(t.Answers, "expected answer")+".")
	say(t.Resumed > 0, "Queued "+count(t.Resumed, "cancelled file")+" again.")
	say(len(t.MissingPaths) > 0, "Marked "+count(int64(len(t.MissingPaths)), "file")+" of the batch as missing from this upload.")

	named := record.FirstFew(t.Faults)
	for _, f := range named {
		say(f.Unreadable, f.Path+" "+f.Reason+".")
		say(!f.Unreadable, f.Path+" was not used: "+f.Reason+".")
	}
	say(t.Unpaired > 0, "Send each expected answer with its input, or give a rule for finding expected answers under Options.")
	say(len(t.Faults) > len(named), "Could not read or use "+count(int64(len(t.Faults)-len(named)), "more file")+".")
	// Unused answers also count as skipped, and were reported above.
	skipped := slices.DeleteFunc(slices.Clone(t.Skipped), func(s store.SkipCount) bool {
		return slices.ContainsFunc(t.Faults, func(f store.Skip) bool { return f.Reason == s.Reason })
	})
	for _, s := range skipped {
		say(s.Files == 1, "Skipped "+s.FirstPath+": "+s.Reason+".")
		say(s.Files > 1, "Skipped "+count(s.Files, "file")+", such as "+s.FirstPath+": "+s.Reason+".")
	}
	return feedback{Text: strings.Join(sentences, " "), Warns: !found || len(t.Faults)+len(t.MissingPaths) > 0}
}

// receipts keeps the latest receipts in memory, for the pages that uploads redirect to.
// A run's row has too little to rebuild a receipt from. It is safe for concurrent use.
type receipts struct {
	mu     sync.Mutex
	latest []keptReceipt
}

type keptReceipt struct {
	batch string
	run   int
	feedback
}

func (r *receipts) keep(batch string, run int, receipt feedback) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.latest = append(r.latest[max(len(r.latest)+1-keptReceipts, 0):], keptReceipt{batch, run, receipt})
}

func (r *receipts) find(batch string, run int) (receipt feedback, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, kept := range r.latest {
		if kept.batch == batch && kept.run == run {
			return kept.feedback, true
		}
	}
	return feedback{}, false
}
