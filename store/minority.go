package store

// Almost every solved file is either matched or unchecked, so an index on the verdict would
// cost an entry a file. Instead a pack's minority names its files of the rarer of the two.

// matchIsRarer is the rule, as a condition on a row of counts. A tie goes to the matched.
func matchIsRarer(row string) string {
	return `(2 * ` + row + `.matched <= ` + row + `.solved - ` + row + `.mismatched)`
}

// minority applies matchIsRarer to a pack that is being recorded.
func (r *recording) minority() (ids []int64) {
	rarer := Unchecked
	if 2*r.matched <= r.solved-r.mismatched {
		rarer = Match
	}
	for _, o := range r.outcomes {
		if o.current && o.verdict == rarer {
			ids = append(ids, o.id)
		}
	}
	return ids
}

// inMinority is the condition that the minority of pack p is the shortest way to the chosen files.
func (f Filter) inMinority() string {
	switch {
	case f.Warned: // their index is shorter
	case f.Verdict == Match:
		return matchIsRarer("p")
	case f.Verdict == Unchecked:
		return `(NOT ` + matchIsRarer("p") + `)`
	}
	return `false`
}
