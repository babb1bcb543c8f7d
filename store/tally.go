package store

// A Tally accounts for every file that one reading of the sources met.
type Tally struct {
	New, Changed, Unchanged int64 // inputs; a changed expected answer changes its input
	Answers                 int64 // files used as expected answers
	Skipped                 []SkipCount
	Unreadable              int64
	Resumed                 int64 // cancelled files that were queued again
	Left                    int64 // paths that stay in the batch, though they were not met as inputs
	Removed                 int64 // paths that were taken out of the batch
	OtherProblems           int64 // inputs that look like those of other problems
	// Unpaired counts the skipped files that are in the judge format and found no input, or that have two readings.
	Unpaired      int64
	FirstUnpaired string
	// Faults has the unreadable and the unpaired files, and OldFaults those of earlier readings that this one did not look for.
	Faults, OldFaults []Skip
	// MissingPaths has those of Left that the source lacks, and RemovedPaths those of Removed, in order.
	MissingPaths, RemovedPaths []string
	// Moves has those of New and Changed whose bytes have left another path.
	Moves []Move
}

// A Move is an input that has left one path and appeared at another.
type Move struct {
	From, To string
	// Pure says that nothing else about its test has changed, so that it is outside the [Filter.Scope] of the run.
	Pure bool
}

// A SkipCount is the files that were passed over for one reason.
type SkipCount struct {
	Reason    string
	Files     int64
	FirstPath string
}

// A Skip is a file that was passed over.
type Skip struct {
	Path       string
	Reason     string
	Unreadable bool
	Advice     string // what to do about an unpaired file
}
