package naming

import (
	"path"
	"slices"
	"strings"
)

// A habit is the change that turns one input's name into its expected answer's. It can be applied to other inputs.
type habit struct {
	folder, stem edit
	fromExt      string
	toExt        string
}

func habitOf(p Names) habit {
	inFolder, inStem, inExt := parts(p.Input)
	outFolder, outStem, outExt := parts(p.Answer)
	h := habit{folder: editBetween(elements(inFolder), elements(outFolder)), fromExt: inExt, toExt: outExt}
	if added, found := strings.CutPrefix(outStem, inStem); found {
		h.stem = edit{to: added}
	} else if added, found := strings.CutSuffix(outStem, inStem); found {
		h.stem = edit{to: added, first: true}
	} else {
		h.stem = editBetween(pieces(inStem), pieces(outStem))
	}
	return h
}

// apply returns the answer's name for an input, or "" if the habit does not fit the input's folder. exact says that
// the input's stem and extension also had everything that the habit replaces.
func (h habit) apply(input string) (answer string, exact bool) {
	folder, stem, ext := parts(input)
	folder, known := h.folder.apply(elements(folder))
	if !known {
		return "", false
	}
	stem, exact = h.stem.apply(pieces(stem))
	exact = exact && strings.EqualFold(ext, h.fromExt)
	if h.fromExt != h.toExt {
		ext = h.toExt
	}
	return folder + stem + ext, exact
}

// parts cuts a/b/1.in into a/b/, 1 and .in.
func parts(name string) (folder, stem, ext string) {
	folder, base := path.Split(name)
	stem, _ = cutWordExt(base)
	return folder, stem, base[len(stem):]
}

func elements(folder string) []string {
	all := strings.SplitAfter(folder, "/")
	return all[:len(all)-1]
}

// pieces cuts a stem into its words and separators.
func pieces(stem string) (all []string) {
	for stem != "" {
		word := unglue(stem[:wordLength(stem)])
		all, stem = append(all, word), stem[len(word):]
	}
	return all
}

// An edit replaces one run of whole elements or words.
type edit struct {
	from, to string
	first    bool // replace the first match instead of the last
}

func editBetween(before, after []string) edit {
	var head, tail int
	for head < min(len(before), len(after)) && before[head] == after[head] {
		head++
	}
	for head+tail < min(len(before), len(after)) && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	first := tail > 0 && (head == 0 || head+tail == len(before))
	if first {
		head = 0 // an edit has no position, so an insertion must include the text before it
	}
	return edit{strings.Join(before[head:len(before)-tail], ""), strings.Join(after[head:len(after)-tail], ""), first}
}

// apply joins the units, with the edit made. If the edit matches nowhere, the text is unchanged and applied is false.
func (e edit) apply(units []string) (text string, applied bool) {
	text = strings.Join(units, "")
	bounds := make([]int, len(units)+1)
	for i, unit := range units {
		bounds[i+1] = bounds[i] + len(unit)
	}
	starts := slices.Clone(bounds)
	if !e.first {
		slices.Reverse(starts)
	}
	for _, start := range starts {
		if _, whole := slices.BinarySearch(bounds, start+len(e.from)); whole && strings.HasPrefix(text[start:], e.from) {
			return text[:start] + e.to + text[start+len(e.from):], true
		}
	}
	return text, false
}
