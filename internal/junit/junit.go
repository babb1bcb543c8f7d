// Package junit writes a test report in the XML that CI systems read.
package junit

import (
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"
)

// An Outcome says how a case did not pass. Its value is the name of the XML element.
type Outcome string

// The outcomes.
const (
	Failure Outcome = "failure" // it ran, and is wrong
	Error   Outcome = "error"   // it could not be run
	Skipped Outcome = "skipped"
)

// A Case is one test. Its text may hold any bytes: what XML cannot hold becomes U+FFFD.
type Case struct {
	Suite   string   `xml:"classname,attr"`
	Name    string   `xml:"name,attr"`
	Time    Seconds  `xml:"time,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Problem *Problem // nil if it passed
}

// A Problem says why a case did not pass. Type is its category, Message a summary in one line, and Detail the full
// text.
type Problem struct {
	XMLName xml.Name
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// Of returns a problem with this outcome.
func (o Outcome) Of(sort, message string) *Problem {
	return &Problem{XMLName: xml.Name{Local: string(o)}, Type: sort, Message: message}
}

// Seconds is a duration.
type Seconds time.Duration

// MarshalText writes three decimal places, the most that Jenkins's schema allows for a suite.
func (s Seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

type counts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     Seconds `xml:"time,attr"`
}

func (n *counts) add(c Case) {
	n.Tests, n.Time = n.Tests+1, n.Time+c.Time
	if c.is(Failure) {
		n.Failures++
	} else if c.is(Error) {
		n.Errors++
	}
}

func (c Case) is(o Outcome) bool { return c.Problem != nil && c.Problem.XMLName.Local == string(o) }

type suite struct {
	counts
	Skipped int    `xml:"skipped,attr"`
	Cases   []Case `xml:"testcase"`
}

// A Report holds the cases of each suite. They are kept in memory, because a suite's XML starts with its counts.
type Report map[string][]Case

// Add puts a case in its suite.
func (r Report) Add(c Case) { r[c.Suite] = append(r[c.Suite], c) }

// Write writes the report under the given name, with its suites sorted by name.
func (r Report) Write(w io.Writer, name string) error {
	all := struct {
		XMLName xml.Name `xml:"testsuites"`
		counts
		Suites []suite `xml:"testsuite"`
	}{counts: counts{Name: name}}
	for _, name := range slices.Sorted(maps.Keys(r)) {
		s := suite{counts: counts{Name: name}, Cases: r[name]}
		for _, c := range s.Cases {
			all.add(c)
			if s.add(c); c.is(Skipped) {
				s.Skipped++
			}
		}
		all.Suites = append(all.Suites, s)
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	_, err := io.WriteString(w, xml.Header)
	if err == nil {
		err = encoder.Encode(all)
	}
	if err == nil {
		_, err = io.WriteString(w, "\n")
	}
	return err
}
