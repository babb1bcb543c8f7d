// Package junit writes a test report in the XML that CI systems read.
//
// A suite opens with its counts, and its cases may come between those of others.
// So cases wait in a spool, and memory grows only with the number of suites.
package junit

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/internal/spool"
)

// pieceSize is how much of one suite is gathered before it goes to the spool.
const pieceSize = 64 << 10

// An Outcome is what became of a case that did not pass. It is the name of an element.
type Outcome string

// The outcomes.
const (
	Failure Outcome = "failure" // it ran, and is wrong
	Error   Outcome = "error"   // it could not be run
	Skipped Outcome = "skipped"
)

// A Case is one test. Its text may hold any bytes.
type Case struct {
	Suite, Name string
	File        string
	Line        int // 0 for none
	Time        time.Duration
	// Outcome is empty for a case that passed. Type names the sort of problem, Message is one line on it, and Detail has it all.
	Outcome               Outcome
	Type, Message, Detail string
}

// A Report gathers cases. The zero value is empty, and must be closed.
type Report struct {
	total  counts
	suites map[string]*suite
	spool  spool.Spool
	open   *suite // whose cases are in piece
	piece  bytes.Buffer
}

type suite struct {
	counts
	pieces []spool.Extent
}

type counts struct {
	tests, failures, errors, skipped int
	time                             time.Duration
}

func (n *counts) add(c Case) {
	n.tests, n.time = n.tests+1, n.time+c.Time
	switch c.Outcome {
	case Failure:
		n.failures++
	case Error:
		n.errors++
	case Skipped:
		n.skipped++
	}
}

// attributes has the time to three places, since the schema of Jenkins allows a suite no more.
func (n counts) attributes() string {
	return fmt.Sprintf(`tests="%d" failures="%d" errors="%d" time="%.3f"`, n.tests, n.failures, n.errors, n.time.Seconds())
}

// Add counts a case in.
func (r *Report) Add(c Case) error {
	if r.suites == nil {
		r.suites = map[string]*suite{}
	}
	s := r.suites[c.Suite]
	if s == nil {
		s = &suite{}
		r.suites[c.Suite] = s
	}
	if s != r.open || r.piece.Len() > pieceSize {
		if err := r.flush(); err != nil {
			return err
		}
	}
	r.open = s
	r.total.add(c)
	s.add(c)
	c.writeTo(&r.piece)
	return nil
}

func (c Case) writeTo(out *bytes.Buffer) {
	fmt.Fprintf(out, `    <testcase classname="%s" name="%s" time="%.3f"`, escape(c.Suite), escape(c.Name), c.Time.Seconds())
	if c.File != "" {
		fmt.Fprintf(out, ` file="%s"`, escape(c.File))
	}
	if c.Line > 0 {
		fmt.Fprintf(out, ` line="%d"`, c.Line)
	}
	if c.Outcome == "" {
		out.WriteString("/>\n")
		return
	}
	fmt.Fprintf(out, ">\n      <%s type=\"%s\" message=\"%s\">%s</%[1]s>\n    </testcase>\n", c.Outcome, escape(c.Type), escape(c.Message), escape(c.Detail))
}

// escape also replaces what XML cannot hold, such as control characters, by U+FFFD.
func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a builder takes every write
	return escaped.String()
}

func (r *Report) flush() error {
	if r.piece.Len() == 0 {
		return nil
	}
	at, err := r.spool.Put(r.piece.Bytes())
	r.open.pieces = append(r.open.pieces, at)
	r.piece.Reset()
	return err
}

// Write writes the report under a name, with its suites in order.
func (r *Report) Write(w io.Writer, name string) error {
	if err := r.flush(); err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	fmt.Fprintf(out, "%s<testsuites name=\"%s\" %s>\n", xml.Header, escape(name), r.total.attributes())
	for _, name := range slices.Sorted(maps.Keys(r.suites)) {
		s := r.suites[name]
		fmt.Fprintf(out, "  <testsuite name=\"%s\" %s skipped=\"%d\">\n", escape(name), s.attributes(), s.skipped)
		for _, at := range s.pieces {
			piece, err := r.spool.Get(at)
			if err != nil {
				return err
			}
			_, _ = out.Write(piece)
		}
		fmt.Fprintln(out, "  </testsuite>")
	}
	fmt.Fprintln(out, "</testsuites>")
	return out.Flush()
}

// Close gives back the room that the cases take.
func (r *Report) Close() { r.spool.Close() }
