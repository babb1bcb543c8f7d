package naming

import (
	"cmp"
	"iter"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A sense is what a word in a name says about its file.
type sense uint8

const (
	ofNothing sense = iota // the word is part of a test's own name
	ofAnyTest
	ofInput
	// The senses of answers, from the least to the most trusted as the expected one.
	ofResult
	ofOutput
	ofSolution
	ofAnswer
)

// isPlain reports whether a word marks an answer whatever the file holds. The other words for answers, such as
// "solution" and "result", also name source code, build products and notes.
func (s sense) isPlain() bool { return s == ofOutput || s == ofAnswer }

func senseOf(word string) sense {
	switch strings.ToLower(word) {
	case "test", "tests", "tst", "testcase", "testcases", "case", "cases", "data", "dat", "txt", "judge", "zip", "tar", "tgz", "gz", "rar":
		return ofAnyTest
	case "in", "ins", "inp", "input", "inputs", "stdin":
		return ofInput
	case "res", "result", "results":
		return ofResult
	case "ou", "out", "outs", "oup", "outp", "output", "outputs", "stdout":
		return ofOutput
	case "sol", "solution", "solutions", "ok", "cor", "corr", "correct", "accepted", "exp", "diff":
		return ofSolution
	case "ans", "answer", "answers", "expect", "expected":
		return ofAnswer
	}
	return ofNothing
}

// senseOfExt is senseOf for an extension. It adds letters and words that elsewhere in a name may mean a contest's task
// or division.
func senseOfExt(ext string) sense {
	switch strings.ToLower(ext) {
	case "t":
		return ofAnyTest
	case "i":
		return ofInput
	case "o":
		return ofResult
	case "a", "gold", "golden", "key", "right", "ref", "std", "cmp":
		return ofSolution
	}
	return senseOf(ext)
}

// isOwnOutputExt reports whether an extension is one that people give to the output of a solution under test.
func isOwnOutputExt(ext string) bool {
	switch strings.ToLower(ext) {
	case "log", "tmp", "temp", "my", "mine", "myout", "actual", "got", "user", "usr", "wa", "wrong", "debug", "err":
		return true
	}
	return false
}

// The levels of an outline, each of which leaves out more of a name.
const (
	wholeName = iota
	withoutExt
	withoutRoles // without the words of inputs and answers
	withoutRolesOrExt
	bare // also without words such as "test", and without leading zeros
	levels
)

// An outline is a name in ever simpler forms, one for each level. An input and an expected answer are alike if they
// have a form in common: out/test01.txt and in/1.dat both have the bare form "1".
type outline struct {
	forms [levels]string
	// plainWords counts the words that plainly mark an answer; see [sense.isPlain]. answerWords counts only those like
	// "answer" or "expected", and not those like "output".
	plainWords, answerWords int
	// trust is the highest sense in the last path element or extension that has a word for answers.
	trust sense
	// ext is the sense of the extension. A number, or none at all, is ofAnyTest.
	ext sense
}

// outlineOf takes a name without a compression suffix, or a folder's with its final slash.
func outlineOf(name string) (o outline) {
	name = label.Compose(name)
	stem, ext := cutWordExt(name)
	if o.ext = senseOfExt(ext); ext == "" {
		o.ext = ofAnyTest
	}
	var kept, barest form
	for element := range strings.SplitSeq(stem, "/") {
		trust := ofNothing
		for word, s := range words(element) {
			if s <= ofAnyTest {
				kept.add(word)
			}
			if s == ofNothing {
				barest.add(cmp.Or(strings.TrimLeft(word, "0"), "0"))
			}
			trust = o.note(s, trust)
		}
		kept.endElement()
		barest.endElement()
	}
	o.note(o.ext, ofNothing)
	o.forms = [levels]string{name, stem, string(kept.text), string(kept.text), string(barest.text)}
	if ext != "" && o.ext <= ofAnyTest {
		o.forms[withoutRoles] += "." + ext
	}
	return o
}

// note counts a word, and returns the highest sense of its element so far.
func (o *outline) note(s, highest sense) sense {
	if s.isPlain() {
		o.plainWords++
	}
	if s == ofAnswer {
		o.answerWords++
	}
	if s >= ofResult && s > highest {
		o.trust, highest = s, s
	}
	return highest
}

// mayBeInput and mayBeAnswer test the extension, to rule out names such as 1.log and 1.out.md5.
func (o *outline) mayBeInput() bool  { return o.ext == ofAnyTest || o.ext == ofInput }
func (o *outline) mayBeAnswer() bool { return o.ext == ofAnyTest || o.ext >= ofResult }

// cutAnswerLetter turns maze.01a into maze.01.
func cutAnswerLetter(name string) (input string, found bool) {
	last := len(name) - 1
	if last < 1 || name[last]|lowerBit != 'a' || !isDigit(name[last-1]) {
		return name, false
	}
	return name[:last], true
}

// saysExpected reports whether the answer's name has more words like "answer" or "expected" than the input's.
func saysExpected(answer, input string) bool {
	return outlineOf(label.TrimCompression(answer)).answerWords > outlineOf(label.TrimCompression(input)).answerWords
}

// cutWordExt splits off an extension that is all letters. One with a digit may number a test, and stays in the stem.
func cutWordExt(name string) (stem, ext string) {
	ext = strings.TrimPrefix(path.Ext(name), ".")
	if ext == "" || strings.ContainsFunc(ext, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return name, ""
	}
	return name[:len(name)-len(ext)-1], ext
}

// words cuts a file's or folder's name at separators, around numbers and marks, and in camelCase.
func words(element string) iter.Seq2[string, sense] {
	return func(yield func(string, sense) bool) {
		letter := roleLetter(element)
		for start := 0; start < len(element); {
			word := unglue(element[start : start+wordLength(element[start:])])
			s := senseOf(word)
			if start == letter {
				s = senseOfExt(word)
			}
			if start += len(word); !strings.Contains("._- ", word) && !yield(word, s) {
				return
			}
		}
	}
}

// unglue returns the first of two words that are written as one, as in mazeinput or expectedoutput.
func unglue(word string) string {
	const longest = 64 // keeps the cost linear
	if len(word) > longest || senseOf(word) != ofNothing {
		return word
	}
	for at := range len(word) {
		for _, role := range [...]string{"input", "output", "answer", "expected"} {
			if startsWith(word[at:], role) {
				return word[:cmp.Or(at, len(role))]
			}
		}
	}
	return word
}

// roleLetter returns the place of the i or o in i1, I.1 and maze.o01, or -1.
func roleLetter(element string) int {
	rest := strings.ToLower(strings.TrimRight(element, "0123456789"))
	switch {
	case len(rest) == len(element):
	case rest == "i" || rest == "o" || rest == "i." || rest == "o.":
		return 0
	case strings.HasSuffix(rest, ".i") || strings.HasSuffix(rest, ".o"):
		return strings.LastIndexByte(element, '.') + 1
	}
	return -1
}

func wordLength(text string) int {
	previous, size := utf8.DecodeRuneInString(text)
	for i, r := range text[size:] {
		sameWord := unicode.IsLetter(previous) && unicode.IsLetter(r) && (!unicode.IsLower(previous) || !unicode.IsUpper(r))
		if !sameWord && (!unicode.IsDigit(previous) || !unicode.IsDigit(r)) {
			return size + i
		}
		previous = r
	}
	return len(text)
}

// A form builds one form of an outline by joining words. It puts a separator only between two numbers and between path
// elements, and leaves out an element without words.
type form struct {
	text  []byte
	ended bool
}

func (f *form) endElement() { f.ended = len(f.text) > 0 }

func (f *form) add(word string) {
	switch {
	case f.ended:
		f.text = append(f.text, '/')
	case len(f.text) > 0 && isDigit(f.text[len(f.text)-1]) && isDigit(word[0]):
		f.text = append(f.text, '-')
	}
	f.text, f.ended = append(f.text, word...), false
}

func isDigit(c byte) bool { return c-'0' <= 9 }
