package cli

import (
	"bytes"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
)

// A page is text for a person, gathered so that it is written, and can fail, once.
type page struct{ bytes.Buffer }

func (p *page) line(format string, args ...any) {
	p.WriteString(table.Safe(fmt.Sprintf(format, args...)) + "\n")
}

// item writes a labelled line, unless its text is empty.
func (p *page) item(label, text string) {
	if text != "" {
		p.line("%-11s %s", label, text)
	}
}

// itemIf writes a count with its explanation, unless it is zero.
func (p *page) itemIf(label string, n int64, explanation string) {
	if n > 0 {
		p.item(label, humanize.Comma(n)+explanation)
	}
}

func section[T any](p *page, title string, items []T, fields func(T) []record.Field) {
	if len(items) > 0 {
		if p.line(""); title != "" {
			p.line("%s", title)
		}
		_ = record.WriteAll(p, table.Table, items, fields) // a buffer takes every write
	}
}

func (p *page) writeTo(w io.Writer) error {
	_, err := p.WriteTo(w)
	return err
}
