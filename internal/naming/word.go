package naming

import "strings"

// lowerBit is set in a small ASCII letter, and clear in its capital.
const lowerBit = 'a' - 'A'

// swaps returns element with "out" turned into "in". With several matches it returns three names: with all swapped,
// only the last, and only the first. That is because "out" may be part of a title, as in layout_out.txt.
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
	return string([]byte{'I' | word[0]&lowerBit, 'N' | word[1]&lowerBit})
}

func hasWord(element, word string) bool { return len(findWord(element, word)) > 0 }

// findWord returns where "in" or "out" occurs in element, except in the middle
// of a longer word such as "routes". With "put" after it, it counts anywhere.
func findWord(element, word string) []int {
	var places []int
	for at := 0; at+len(word) <= len(element); at++ {
		if element[at]|lowerBit != word[0] || !startsWith(element[at:], word) {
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
	return i >= 0 && i < len(text) && (text[i]|lowerBit)-'a' <= 'z'-'a'
}
