package game

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/puzzleq/puzzleq/solver/internal/text"
)

func appendJudge(dst []byte, row []int32) []byte {
	dst = append(dst, "Pair "...)
	dst = strconv.AppendInt(dst, int64(row[numberColumn]), 10)
	if row[segmentsColumn] == Impossible {
		return append(dst, ": impossible.\n"...)
	}
	dst = append(dst, ": "...)
	dst = strconv.AppendInt(dst, int64(row[segmentsColumn]), 10)
	return append(dst, " segments.\n"...)
}

func isJudgeLine(line []byte) bool {
	rest, isPair := bytes.CutPrefix(line, []byte("pair "))
	rest = bytes.TrimLeft(rest, "0123456789: ")
	return isPair && (bytes.HasPrefix(rest, []byte("segment")) || bytes.HasPrefix(rest, []byte("impossible")))
}

func describe(row []int32) string { return inWords(int(row[segmentsColumn])) }

func inWords(segments int) string {
	if segments == Impossible {
		return "impossible"
	}
	return text.Count(segments, "segment")
}

func contrast(tokens []string, row []int32) (written, right string) {
	if len(tokens) < 3 || tokens[0] != "pair" || tokens[1] != fmt.Sprintf("%d:", row[numberColumn]) {
		return "", ""
	}
	expected := Impossible
	if tokens[2] != "impossible." {
		var err error
		if expected, err = strconv.Atoi(tokens[2]); err != nil || expected < 0 {
			return "", ""
		}
	}
	if expected == int(row[segmentsColumn]) {
		return "", ""
	}
	return inWords(expected), describe(row)
}
