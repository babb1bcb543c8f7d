package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"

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
