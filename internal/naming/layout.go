package naming

import (
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A target is an input that the name of an expected answer points at. It need not exist.
type target struct {
	key  string
	path string // the input's likely label, in the letter case of the expected answer
	rank int    // of the layout; the lowest wins
}

// A layout is one way to name an expected answer after its input.
type layout struct {
	rank  int
	ext   string // of the expected answer
	steps []step // from its name to the input's
}

// A step returns all the ways to rewrite a name, which may be none.
type step func(name string) []string

// otherExt stands for every extension that no layout names.
const otherExt = "*"

// layouts is in order of rank.
var layouts = []layout{
	{0, ".ans", []step{extToIn}},                            // 1.ans for 1.in
	{1, ".out", []step{extToIn}},                            // 1.out for 1.in
	{2, ".a", []step{dropExt}},                              // 01.a for 01, as Polygon has it
	{3, ".ans", []step{swapFolder, extToIn, swapFileOrNot}}, // out/out1.ans for in/in1.in, out/1.ans for in/1.in
	{4, ".out", []step{swapFolder, swapFile}},               // out/1.out for in/1.in
	{4, otherExt, []step{swapFolder, swapFile}},             // output/output1.txt for input/input1.txt
	{5, ".ans", []step{swapFile, extToIn}},                  // out1.ans for in1.in
	{6, ".out", []step{swapFile}},                           // out1.out for in1.in
	{6, otherExt, []step{swapFile}},                         // out1.txt for in1.txt
	{7, otherExt, []step{swapFolder}},                       // out/1.txt for in/1.txt
}

// isExpectedExt reports whether an extension in lower case marks an expected answer.
func isExpectedExt(ext string) bool {
	return slices.ContainsFunc(layouts, func(l layout) bool { return l.ext == ext })
}

// targets lists, best first, the inputs that a file would be the expected answer of.
func targets(name string, nth int) []target {
	ext := strings.ToLower(path.Ext(name))
	if !isExpectedExt(ext) {
		ext = otherExt
	}
	var found []target
	for _, l := range layouts {
		if l.ext != ext {
			continue
		}
		for _, input := range rewrite(name, l.steps) {
			key := label.Of(label.Fold(input), nth)
			if !slices.ContainsFunc(found, func(t target) bool { return t.key == key }) {
				found = append(found, target{key: key, path: label.Of(input, nth), rank: l.rank})
			}
		}
	}
	return found
}

// rewrite returns every name that the steps lead to.
func rewrite(name string, steps []step) []string {
	names := steps[0](name)
	if len(steps) == 1 {
		return names
	}
	var all []string
	for _, name := range names {
		all = append(all, rewrite(name, steps[1:])...)
	}
	return all
}

func extToIn(name string) []string {
	ext := path.Ext(name)
	return []string{strings.TrimSuffix(name, ext) + "." + inLike(ext[1:])}
}

// dropExt turns 01.a into 01. It returns nothing for a name such as 1.txt.a, whose rest is not named like an input.
func dropExt(name string) []string {
	name = strings.TrimSuffix(name, path.Ext(name))
	if _, folder, base := split(name); base == "" || !mayBeInput(folder, base) {
		return nil
	}
	return []string{name}
}

func swapFile(name string) []string {
	dir, base := path.Split(name)
	names := swaps(base)
	for i, swapped := range names {
		names[i] = dir + swapped
	}
	return names
}

func swapFileOrNot(name string) []string { return append(swapFile(name), name) }

func swapFolder(name string) []string {
	above, folder, base := split(name)
	names := swaps(folder)
	for i, swapped := range names {
		names[i] = above + swapped + "/" + base
	}
	return names
}
