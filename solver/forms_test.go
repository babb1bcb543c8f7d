package solver_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puzzleq/puzzleq/solver"
)

func inUTF16(order binary.AppendByteOrder, s string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + s)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func replace(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

// editLines applies edit to the lines of numbers, or to all the others.
func editLines(numbers bool, edit func(string) string) func(string) string {
	return func(s string) string {
		var out strings.Builder
		for line := range strings.Lines(s) {
			if ('0' <= line[0] && line[0] <= '9') == numbers {
				line = edit(line)
			}
			out.WriteString(line)
		}
		return out.String()
	}
}

var butDeviations = cmpopts.IgnoreFields(solver.Result{}, "Deviations")

// gappyBoards opens with a row that is all spaces, and has one in the middle and one at the end.
const gappyBoards = "3 5\n   \nXX \n   \n X \n   \n1 2 2 4\n0 0 0 0\n2 1\n  \n0 0 0 0\n2 1\nXX\n1 1 2 1\n0 0 0 0\n0 0\n"

func TestFormsThatReadAsClean(t *testing.T) {
	mazes, boards := []string{mazeSample}, []string{gameSample, gappyBoards}
	all := slices.Concat(mazes, boards)
	for _, test := range []struct {
		name  string
		files []string
		save  func(string) string
	}{
		{"CRLF", all, replace("\n", "\r\n")},
		{"CR", all, replace("\n", "\r")},
		{"mixed line ends", all, replace("/\n", "/\r", "X\n", "X\r", "3\n", "3\r\n")},
		{"UTF-8 BOM", all, func(s string) string { return "\uFEFF" + s }},
		{"UTF-16LE", all, func(s string) string { return inUTF16(binary.LittleEndian, s) }},
		{"UTF-16BE", all, func(s string) string { return inUTF16(binary.BigEndian, s) }},
		{"UTF-16 without a BOM", all, func(s string) string { return inUTF16(binary.LittleEndian, s)[2:] }},
		{"no final newline", all, func(s string) string { return strings.TrimSuffix(s, "\n") }},
		{"Ctrl-Z", all, func(s string) string { return s + "\x1a" }},
		{"blank lines at both ends", all, func(s string) string { return "\n \n" + s + "\n\t\n" }},
		{"blank lines between maze rows", mazes, replace("\n", "\n\n \n")},
		{"blank lines between boards", boards, replace("0 0 0 0\n", "0 0 0 0\n\n\n")},
		{"blank lines around pairs", boards, replace("2 3 5 3\n", "\n2 3 5 3\n\n", "1 2 2 4\n", "\n \n1 2 2 4\n\n")},
		{"trailing blanks", all, replace("\n", " \t \n")},
		{"indented maze", mazes, replace("\n", "\n\t  ")},
		{"tabs", all, editLines(true, replace(" ", "\t"))},
		{"several spaces", all, editLines(true, replace(" ", "   "))},
		{"commas", all, editLines(true, replace(" ", ", "))},
		{"semicolons", all, editLines(true, replace(" ", ";"))},
		{"stripped rows", boards, replace("   \n", "\n", "  \n", "\n", " \n", "\n")},
		{"lower case", boards, replace("X", "x")},
		{"dots", boards, editLines(false, replace(" ", "."))},
		{"no-break spaces", boards, replace(" ", "\u00a0")},
		{"Latin-1 no-break spaces", boards, replace(" ", "\xa0")},
		{"empty lines between full rows", boards, replace("\n", "\n\n")},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, file := range test.files {
				saved := test.save(file)
				if diff := cmp.Diff(solve(t, file), solve(t, saved), butDeviations); diff != "" {
					t.Errorf("%q (-clean +saved):\n%s", saved, diff)
				}
			}
		})
	}
}

func TestFormsWithAWarning(t *testing.T) {
	const board, oneSegment = "3 1\nX X\n", "Board #1:\nPair 1: 1 segments.\n\n"
	mazes := judge(t, solve(t, mazeSample))
	for _, test := range []struct{ name, file, output, warning string }{
		{"title", "Week 3\n# by Ann\n" + mazeSample, mazes, `1:1: ignored 2 lines above the first header, from "Week 3"`},
		{"no 0 0", strings.TrimSuffix(mazeSample, "0 0\n"), mazes, `9:1: the file ends without "0 0"`},
		{"no 0 0 after a board", board + "1 1 3 1\n0 0 0 0\n", oneSegment, `4:1: the file ends without "0 0"`},
		{"no 0 0 0 0", board + "1 1 3 1\n0 0\n", oneSegment, `4:1: the file ends without "0 0 0 0"`},
		{"neither", board + "1 1 3 1", oneSegment, `3:1: the file ends without "0 0 0 0"`},
		{"no digit can follow", "1 19\n" + strings.Repeat("X\n", 19) + "1 1 1 2", oneSegment, `21:1: the file ends without "0 0 0 0"`},
		{"a line end follows", "1 20\n" + strings.Repeat("X\n", 20) + "1 1 1 2\n", oneSegment, `22:1: the file ends without "0 0 0 0"`},
		{"part of a case after 0 0", mazeSample + "2 2\n//\n", mazes, "11:1: ignored the text after"},
		{"numbers after 0 0", mazeSample + "0 0\n1 1\n\n", mazes, "11:1: ignored the text after"},
		{"stripped rows", "4 2\nX X\nX\n1 1 2 1\n0 0 0 0\n0 0\n", oneSegment, "4:5: this endpoint is an empty square"},
		{"stripped and padded rows", "4 2 \nX X \nX \n1 1 2 1 \n0 0 0 0 \n0 0 \n", oneSegment, "4:5: this endpoint is an empty square"},
		{"two spaces in a short row", "4 2\nX X\nX  \n1 1 2 1\n0 0 0 0\n0 0\n", oneSegment, "4:5: this endpoint is an empty square"},
		{"text beside 0 0", strings.TrimSuffix(mazeSample, "\n") + " end", mazes, "10:4: ignored the text after"},
		{"empty endpoint", board + "1 1 2 1\n0 0 0 0\n0 0\n", oneSegment, "3:5: this endpoint is an empty square"},
		{"same endpoint", board + "1 1 1 1\n0 0 0 0\n0 0\n", "Board #1:\nPair 1: 0 segments.\n\n", "3:1: both endpoints are the same"},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := solve(t, test.file)
			if got := judge(t, result); got != test.output {
				t.Errorf("got %q, want %q", got, test.output)
			}
			if len(result.Warnings) != 1 || !strings.HasPrefix(result.Warnings[0].String(), test.warning) {
				t.Errorf("got warnings %v, want only %s", result.Warnings, test.warning)
			}
		})
	}
}

func TestManyWarningsDoNotHideTheEnd(t *testing.T) {
	warnings := solve(t, "1 1\nX\n"+strings.Repeat("1 1 1 1\n", 1000)).Warnings
	const want = `[23:1: and 980 more warnings 1002:1: the file ends without "0 0 0 0"; is it cut short?]`
	if got := fmt.Sprint(warnings[20:]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACleanFileNeedsNoAnswers(t *testing.T) {
	for file, want := range map[string]solver.Result{
		"0 0\n": {}, "\uFEFF\r\n0 0 \r\n\r\n": {}, "1 1\nX\n0 0 0 0\n0 0\n": {Kind: "game", Cases: 1},
	} {
		if diff := cmp.Diff(&want, solve(t, file), butDeviations); diff != "" {
			t.Errorf("%q: %s", file, diff)
		}
	}
}

func TestRefusedForms(t *testing.T) {
	for _, test := range []struct{ name, file, position, cause string }{
		{"empty", "", "1:1", "empty"},
		{"blank", " \r\n\n", "1:1", "empty"},
		{"binary", "PK\x03\x04\x00", "1:5", "binary"},
		{"answer file", "Maze #1:\nThere are no cycles.\n", "1:1", "answer file"},
		{"no header", "/\\\n\\/\n0 0\n", "1:1", "header"},
		{"row in the title", "Title\nXX\n" + gameSample, "1:1", "row on line 2"},
		{"long title", strings.Repeat("words\n", 11) + mazeSample, "1:1", "header"},
		{"negative side", "-2 1\n//\n0 0\n", "1:1", "header"},
		{"zero side", "2 0\n0 0\n", "1:3", "at least 1"},
		{"only a header", "2 2\n", "1:1", "cut short"},
		{"neither kind", "2 1\nab\n0 0\n", "2:1", "maze or board"},
		{"maze cut between rows", "2 2\n//\n", "2:1", "cut short"},
		{"maze cut in a row", "3 2\n///\n/", "3:2", "cut short"},
		{"maze row missing", "2 2\n//\n0 0\n", "3:1", "row missing"},
		{"maze row too many", "2 1\n//\n//\n0 0\n", "3:1", "height"},
		{"maze row short", "3 2\n///\n//\n0 0\n", "3:3", "2 of 3"},
		{"maze row long", "2 2\n//\n///\n0 0\n", "3:3", "3 characters"},
		{"maze sides swapped", "2 3\n///\n///\n0 0\n", "2:3", "swapped"},
		{"maze character", "3 1\n/|/\n0 0\n", "2:2", `"|"`},
		{"board after a maze", "1 1\n/\n1 1\nX\n0 0 0 0\n0 0\n", "4:1", `"X"`},
		{"board cut between rows", "2 2\nXX\n", "2:1", "cut short"},
		{"board cut in a row", "3 2\nXXX\nX", "3:2", "cut short"},
		{"board row missing", "2 2\nXX\n0 0 0 0\n0 0\n", "3:1", "empty row dropped"},
		{"board row long", "2 1\n XX\n0 0 0 0\n0 0\n", "2:3", "indented"},
		{"board character", "3 1\nX\u00a0O\n0 0 0 0\n0 0\n", "2:3", `"O"`},
		{"tab in a board", "9 1\nX\tX\n0 0 0 0\n0 0\n", "2:2", "tab"},
		{"two readings differ", "1 2\n\nX\n \n0 0 0 0\n0 0\n", "2:1", "may or may not be a row"},
		{"no reading fits", "1 2\nX\nX\nX\n0 0 0 0\n0 0\n", "4:1", "height"},
		{"off the board", "2 1\nXX\n1 1 3 1\n0 0 0 0\n0 0\n", "3:5", "x2 is 3"},
		{"counted from 0", "2 1\nXX\n0 0 1 0\n0 0 0 0\n0 0\n", "3:1", "count from 1"},
		{"row before column", "2 1\nXX\n1 1 1 2\n0 0 0 0\n0 0\n", "3:7", "swapped"},
		{"coordinate that wraps around", "2 1\nXX\n1 1 18446744073709551618 1\n", "3:5", "off the"},
		{"pair cut", "2 1\nXX\n1 1 2", "3:6", "cut short"},
		{"five numbers", "2 1\nXX\n1 1 2 1 1\n0 0 0 0\n0 0\n", "3:9", "a pair"},
		{"0 0 0 0 missing between boards", "1 1\nX\n1 1\nX\n0 0 0 0\n0 0\n", "3:4", "missing"},
		{"points of another problem", "3\n0 0\n7 1\n2 9\n", "1:1", "an input of another puzzle"},
		{"lists of another problem", "9 4 1 8 2\n6 2 5\n0 0\n", "1:1", "an input of another puzzle"},
		{"grid of another problem", "3 2\n.X.\n...\n0 0\n", "4:1", "nothing to answer"},
		{"text after a lone 0 0", "0 0\n5 5\n", "2:1", "nothing to answer"},
		{"title above boards without pairs", "2\n1 1\nX\n0 0 0 0\n1 1\nX\n0 0 0 0\n0 0\n", "1:1", "nothing to answer"},
		{"board cut before its pairs", "1 1\nX\n", "2:1", "cut short"},
		{"last number cut", "1 12\n" + strings.Repeat("X\n", 12) + "1 1 1 1", "14:7", "lost a digit"},
		{"files joined", mazeSample + mazeSample, "11:1", "several files joined"},
		{"files of two kinds joined", mazeSample + gameSample, "11:1", "whole board"},
		{"files joined with their marks", mazeSample + "\x1a\uFEFF" + mazeSample, "11:1", "several files joined"},
		{"files joined under titles", mazeSample + "\n==> b.in <==\n0 0\n1 1\n/\n", "14:1", "several files joined"},
		{"spaces collapsed", "4 2\nX X\nX \n1 1 4 1\n0 0 0 0\n0 0\n", "3:2", "collapsed"},
		{"spaces collapsed, in two boards", "4 1\nX X\n1 1 4 1\n0 0 0 0\n3 1\n \n0 0 0 0\n0 0\n", "6:1", "collapsed"},
		{"too many cells", "5001 5000\n/\n", "1:1", "25 million"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := solver.Solve(t.Context(), []byte(test.file), solver.Options{})
			checkRefusal(t, []byte(test.file), err)
			if !strings.HasPrefix(err.Error(), test.position+": ") || !strings.Contains(err.Error(), test.cause) {
				t.Errorf("got %v; want %s and %q", err, test.position, test.cause)
			}
		})
	}
}
