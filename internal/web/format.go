package web

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

func number(n int64) string { return humanize.Comma(n) }

// count returns n with its noun: "1 file", "2,000 files".
func count(n int64, noun string) string { return number(n) + " " + plural(n, noun) }

func plural(n int64, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

func cases(n int) string { return count(int64(n), "case") }

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }

func rate(perSecond float64) string {
	if perSecond < 10 {
		return fmt.Sprintf("%.2g files/s", perSecond)
	}
	return number(int64(perSecond)) + " files/s"
}

// percent rounds down, so that 100% means all.
func percent(part, whole int64) string { return fmt.Sprintf("%d%%", part*100/max(whole, 1)) }

// brief gives a duration no more precisely than a reader needs.
func brief(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return fmt.Sprintf("%d µs", d.Microseconds())
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < 2*time.Minute:
		return fmt.Sprintf("%.0f s", d.Seconds())
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.0f h", d.Hours())
}

func ago(t time.Time) string {
	if time.Since(t) < time.Minute {
		return "just now"
	}
	return humanize.Time(t)
}

// stamp writes a time as the tables do, since --as-of takes only that form to mean the end of its second.
func stamp(t time.Time) string { return t.Format(table.TimeLayout) }

// A segment is one colour of a progress bar, in percent of its length.
type segment struct {
	Class    string
	X, Width float64
}

func segments(b store.Batch) []segment {
	// One bad file in a million must still show.
	const least = 0.8
	var bar []segment
	total := 0.0
	add := func(class string, files int64) {
		if files > 0 {
			width := max(100*float64(files)/float64(b.Files), least)
			bar, total = append(bar, segment{class, total, width}), total+width
		}
	}
	add("solved", b.Solved-b.Mismatched)
	add("mismatch", b.Mismatched)
	add("invalid", b.Invalid)
	add("failed", b.Failed)
	add("cancelled", b.Cancelled)
	add("running", b.Running)
	add("queued", b.Queued)
	for i := range bar {
		bar[i].X *= 100 / total
		bar[i].Width *= 100 / total
	}
	return bar
}

// reason is why a file is invalid or failed, without the path that is shown beside it.
func reason(f store.File) string {
	if f.State != store.Invalid {
		return f.Error
	}
	return placed(strings.TrimPrefix(f.Error, f.Path+":"))
}

// placed spells out the "line:column: " that opens an error or a warning.
func placed(message string) string {
	position, rest, _ := strings.Cut(message, ": ")
	line, column, found := strings.Cut(position, ":")
	if !found || strings.Trim(line+column, "0123456789") != "" {
		return message
	}
	return "line " + line + ", column " + column + ": " + rest
}

// A deviation is an entry of [store.File.Deviations], split into its code and its description.
type deviation struct{ Code, Found string }

func deviations(f store.File) (all []deviation) {
	for _, entry := range f.Deviations {
		code, found, _ := strings.Cut(entry, ": ")
		all = append(all, deviation{code, placed(found)})
	}
	return all
}
