package store

// A Tally says what one run did with every file that it found in its sources.
type Tally struct {
	New, Changed, Unchanged int64 // inputs; one whose expected answer changed counts as Changed
	Answers                 int64 // files used as expected answers
	Skipped                 []SkipCount
	Unreadable              int64 // files and archives that could not be read to the end
	Resumed                 int64 // cancelled files that were queued again
	Left                    int64 // paths that stay in the batch, though the run did not read them as inputs
	Removed                 int64 // paths that were taken out of the batch
	OtherProblems           int64 // inputs that look like those of other puzzles
	// Unpaired counts the skipped files that [Batch.Unpaired] describes, and FirstUnpaired is the path of the first.
	Unpaired      int64
	FirstUnpaired string
	// Faults lists the files that Unreadable and Unpaired count. OldFaults lists such files from earlier runs that
	// this run did not look for.
	Faults, OldFaults []Skip
	// MissingPaths lists the paths counted in Left that are no longer in the source, and RemovedPaths the paths
	// counted in Removed. Both are sorted.
	MissingPaths, RemovedPaths []string
	// Moves lists the inputs counted in New and Changed that have moved here from another path.
	Moves []Move
}

// A Move is an input that has left one path and appeared at another.
type Move struct {
	From, To string
	// Pure says that only the path has changed. Such a file is outside the [Filter.Scope] of the run.
	Pure bool
}

// A SkipCount counts the files that were skipped for one reason.
type SkipCount struct {
	Reason    string
	Files     int64
	FirstPath string
}

// A Skip is a file of a source that was not stored, with the reason.
type Skip struct {
	Path       string
	Reason     string
	Unreadable bool
	Advice     string // what the user can do about it; set only for a file that [Batch.Unpaired] counts
}
