package maze

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/solver/internal/text"
)

func appendJudge(dst []byte, row []int32) []byte {
	if row[cyclesColumn] == 0 {
		return append(dst, "There are no cycles.\n"...)
	}
	dst = strconv.AppendInt(dst, int64(row[cyclesColumn]), 10)
	dst = append(dst, " Cycles; the longest has length "...)
	dst = strconv.AppendInt(dst, int64(row[longestColumn]), 10)
	return append(dst, ".\n"...)
}

func isJudgeLine(line []byte) bool {
	rest := bytes.TrimLeft(line, "0123456789 ")
	return bytes.HasPrefix(rest, []byte("there are no cycles")) || bytes.HasPrefix(rest, []byte("cycles;"))
}

func answerOf(row []int32) Answer {
	return Answer{Cycles: int(row[cyclesColumn]), Longest: int(row[longestColumn])}
}

func describe(row []int32) string { return inWords(answerOf(row)) }

func inWords(a Answer) string {
	if a.Cycles == 0 {
		return "no cycles"
	}
	return fmt.Sprintf("%s, longest %d", text.Count(a.Cycles, "cycle"), a.Longest)
}

func contrast(tokens []string, row []int32) (written, right string) {
	expected, ok := parseJudge(tokens)
	got := answerOf(row)
	switch {
	case !ok || expected == got:
		return "", ""
	case expected.Cycles == got.Cycles:
		return "length " + strconv.Itoa(expected.Longest), strconv.Itoa(got.Longest)
	case expected.Longest == got.Longest:
		return text.Count(expected.Cycles, "cycle"), strconv.Itoa(got.Cycles)
	}
	return inWords(expected), inWords(got)
}

func parseJudge(tokens []string) (Answer, bool) {
	if len(tokens) >= 4 && slices.Equal(tokens[:4], []string{"there", "are", "no", "cycles."}) {
		return Answer{}, true
	}
	if len(tokens) < 7 || !slices.Equal(tokens[1:6], []string{"cycles;", "the", "longest", "has", "length"}) {
		return Answer{}, false
	}
	cycles, cyclesErr := strconv.Atoi(tokens[0])
	longest, longestErr := strconv.Atoi(strings.TrimSuffix(tokens[6], "."))
	return Answer{Cycles: cycles, Longest: longest}, cyclesErr == nil && longestErr == nil && cycles > 0
}
