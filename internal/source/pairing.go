package source

import (
	"path"
	"slices"
	"strings"
)

// The ranks of a Target. Where the file name is swapped, a .ans file takes
// the rank and any other file the one after it.
const (
	rankAns = iota
	rankOut
	rankPolygon
	rankBothSwapped
	_
	rankNameSwapped
	_
	rankFolderSwapped
)

// describeName fills in what an escaped name says about a file's role.
func describeName(e *Entry, name string, nth int) {
	name = trimCompression(name)
	folded := fold(name)
	e.Key = label(folded, nth)
	folder, base := folderAndBase(folded)
	ext := path.Ext(base)
	e.ArchiveName = isArchiveExtension(ext)
	e.AnswerName = ext == ".ans" || ext == ".out" || ext == ".a"
	e.InputName = !e.AnswerName && (ext == ".in" || strings.HasPrefix(base, "input"))
	e.Pairable = e.InputName || pairable(folder, base)
	if e.AnswerName || !e.InputName && (strings.Contains(base, "out") || strings.Contains(folder, "out")) {
		e.AnswerTo = targets(name, nth)
	}
}

func folderAndBase(name string) (folder, base string) {
	dir, base := path.Split(name)
	_, folder = path.Split(strings.TrimSuffix(dir, "/"))
	return folder, base
}

func pairable(folder, base string) bool {
	return path.Ext(base) == "" || len(findWord(base, "in")) > 0 || len(findWord(folder, "in")) > 0
}

// targets lists the inputs that a file of this name would answer.
func targets(name string, nth int) []Target {
	var found []Target
	add := func(guess string, rank int) {
		key := label(fold(guess), nth)
		if !slices.ContainsFunc(found, func(t Target) bool { return t.Key == key }) {
			found = append(found, Target{Key: key, Path: label(guess, nth), Rank: rank})
		}
	}
	dir, base := path.Split(name)
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	names, notAns, isAnswer := swaps(base), 1, true
	switch strings.ToLower(ext) {
	case ".ans":
		input := stem + "." + inLike(ext[1:])
		add(dir+input, rankAns)
		names, notAns = append(swaps(input), input), 0
	case ".out":
		add(dir+stem+"."+inLike(ext[1:]), rankOut)
	case ".a":
		if stem != "" && pairable(folderAndBase(dir+stem)) {
			add(dir+stem, rankPolygon)
		}
		names = nil
	default:
		isAnswer = false
	}

	above, folder := path.Split(strings.TrimSuffix(dir, "/"))
	folders := swaps(folder)
	for _, swappedFolder := range folders {
		for _, swappedName := range names {
			add(above+swappedFolder+"/"+swappedName, rankBothSwapped+notAns)
		}
	}
	for _, swappedName := range names {
		add(dir+swappedName, rankNameSwapped+notAns)
	}
	if !isAnswer {
		for _, swappedFolder := range folders {
			add(above+swappedFolder+"/"+base, rankFolderSwapped)
		}
	}
	return found
}

// swaps returns element with "out" turned into "in": everywhere, and, since
// the word may belong to a title as in layout_out.txt, at either end alone.
func swaps(element string) []string {
	places := findWord(element, "out")
	switch len(places) {
	case 0:
		return nil
	case 1:
		return []string{swapAt(element, places)}
	}
	return []string{swapAt(element, places), swapAt(element, places[len(places)-1:]), swapAt(element, places[:1])}
}

func swapAt(element string, places []int) string {
	var swapped strings.Builder
	copied := 0
	for _, at := range places {
		swapped.WriteString(element[copied:at])
		swapped.WriteString(inLike(element[at:]))
		copied = at + len("out")
	}
	swapped.WriteString(element[copied:])
	return swapped.String()
}

// inLike spells "in" with the case of the first two letters of word.
func inLike(word string) string {
	const lowerBit = 'a' - 'A'
	return string([]byte{'I' | word[0]&lowerBit, 'N' | word[1]&lowerBit})
}

// findWord returns where "in" or "out" occurs in element, except in the middle
// of a longer word such as "routes". With "put" after it, it counts anywhere.
func findWord(element, word string) []int {
	var places []int
	for at := 0; at+len(word) <= len(element); at++ {
		if !startsWith(element[at:], word) {
			continue
		}
		end := at + len(word)
		if !letterAt(element, at-1) || !letterAt(element, end) || startsWith(element[end:], "put") {
			places = append(places, at)
		}
	}
	return places
}

func startsWith(text, word string) bool {
	return len(text) >= len(word) && strings.EqualFold(text[:len(word)], word)
}

func letterAt(text string, i int) bool {
	return i >= 0 && i < len(text) && (text[i]|('a'-'A'))-'a' <= 'z'-'a'
}
