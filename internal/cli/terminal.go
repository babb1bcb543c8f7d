package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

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
