package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/puzzleq/puzzleq/internal/table"
)

// messages is standard error. While a progress bar is up, lines go above it.
type messages struct {
	terminal io.Writer

	mu  sync.Mutex
	bar io.Writer
}

func (m *messages) Write(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar != nil {
		return m.bar.Write(p)
	}
	return m.terminal.Write(p)
}

func (m *messages) divert(bar io.Writer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.bar = bar
}

// say prints one line, in which control characters stay text.
func (m *messages) say(format string, args ...any) {
	fmt.Fprintln(m, table.Safe(fmt.Sprintf(format, args...)))
}

func (m *messages) sayLines(text string) {
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		m.say("%s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  "))
	}
}

// terminalWidth returns the columns of the terminal behind a stream, or 0 if there is none.
func terminalWidth[Stream any](stream Stream) int {
	file, ok := any(stream).(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func isTerminal[Stream any](stream Stream) bool { return terminalWidth(stream) > 0 }

func canAnimate(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }

func canColor(w io.Writer) bool { return canAnimate(w) && os.Getenv("NO_COLOR") == "" }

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
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
