package cli

import (
	"regexp"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/label"
)

// count writes "1 file" or "2,000 files".
func count(n int64, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return humanize.Comma(n) + " " + noun
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_./:@+,][\pL\pN_./:@+,=-]*$`) })

// listSkipped returns the command that lists a batch's skipped files.
func listSkipped(batch string) string {
	statement := "select path, reason from skipped where batch = '" + strings.ReplaceAll(batch, "'", "''") + "'"
	if strings.ContainsAny(batch, "\"$`\\!") {
		return "puzzleq sql " + quote(statement)
	}
	return `puzzleq sql "` + statement + `"`
}

// quote makes a word of a suggested command safe to paste into a shell.
func quote(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return label.ShellQuote(word)
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}
