package naming

import "github.com/puzzleq/puzzleq/internal/label"

// repeats tracks the names that an archive has more than once, as after tar -u. Unpacking would leave the last file of
// each name, so the last input takes the last expected answer. An earlier input takes the answer with its own number.
type repeats struct {
	count map[string]int
	// For a repeated expected answer, last maps the index of its first occurrence to that of its last. first is the
	// reverse.
	last, first map[int]int
}

func findRepeats(inputs, answers []*Entry) repeats {
	r := repeats{count: map[string]int{}, last: map[int]int{}, first: map[int]int{}}
	for _, entries := range [][]*Entry{inputs, answers} {
		for _, e := range entries {
			if name, nth := label.Unnumbered(e.Path); nth > 1 {
				r.count[name] = max(r.count[name], nth)
			}
		}
	}
	firsts := map[string]int{}
	for index, e := range answers {
		if r.count[e.Path] > 0 {
			firsts[e.Path] = index
		}
	}
	for index, e := range answers {
		name, last := r.unpackedName(e.Path)
		if first, found := firsts[name]; found && last {
			r.last[first], r.first[index] = index, first
		}
	}
	return r
}

// unpackedName returns a path without its number, and whether it is the last of that name.
func (r *repeats) unpackedName(path string) (name string, last bool) {
	name, nth := label.Unnumbered(path)
	return name, nth == max(r.count[name], 1)
}

func (r *repeats) lastOf(index int) int  { return follow(r.last, index) }
func (r *repeats) firstOf(index int) int { return follow(r.first, index) }

func follow(links map[int]int, index int) int {
	if linked, found := links[index]; found {
		return linked
	}
	return index
}
