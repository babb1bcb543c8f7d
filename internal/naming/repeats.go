package naming

import "github.com/puzzleq/puzzleq/internal/label"

// repeats knows the names that an archive has more than once, as after tar -u.
// Unpacking leaves the last of each, so the last input takes the last expected
// answer. Earlier inputs keep the expected answer of their own number. The zero value knows none.
type repeats struct {
	count map[string]int
	// last and first link the indexes of the first and the last expected answer of a name.
	last, first map[int]int
}

func (r *repeats) note(path string) {
	if name, nth := label.Unnumbered(path); nth > 1 {
		if r.count == nil {
			r.count = map[string]int{}
		}
		r.count[name] = max(r.count[name], nth)
	}
}

// unpackedName returns a path without its number, and whether it is the last of that name.
func (r *repeats) unpackedName(path string) (name string, last bool) {
	name, nth := label.Unnumbered(path)
	return name, nth == max(r.count[name], 1)
}

// asUnpacked takes the number off an input that is the last of its name.
func (r *repeats) asUnpacked(in Input) (_ Input, last bool) {
	name, last := r.unpackedName(in.Path)
	if last && name != in.Path {
		in.Path = name
		in.Key, _ = label.Unnumbered(in.Key)
	}
	return in, last
}

func (r *repeats) link(all *pages[expected]) {
	if r.count == nil {
		return
	}
	firsts := map[string]int{}
	for index := range all.len {
		e := all.at(index)
		if r.count[e.path] > 0 {
			firsts[e.path] = index
		}
	}
	r.last, r.first = map[int]int{}, map[int]int{}
	for index := range all.len {
		e := all.at(index)
		name, last := r.unpackedName(e.path)
		if first, found := firsts[name]; found && last {
			r.last[first], r.first[index] = index, first
		}
	}
}

func (r *repeats) lastOf(index int) int  { return follow(r.last, index) }
func (r *repeats) firstOf(index int) int { return follow(r.first, index) }

func follow(links map[int]int, index int) int {
	if linked, found := links[index]; found {
		return linked
	}
	return index
}
