package compat_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/test"
)

var (
	flagLine = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)(?: (\S+))?  `)
	// hasSubcommands matches the help of a command that has subcommands.
	hasSubcommands = regexp.MustCompile(`puzzleq( [a-z]+)* (COMMAND|\[command\])`)
)

// addCommand records a command's flags and their choices, and then its subcommands.
func (s surface) addCommand(in installation, path ...string) {
	name := strings.Join(append([]string{"command puzzleq"}, path...), " ")
	s[name] = "command"
	help := in.puzzleq(nil, append(path, "--help")...)
	for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
		short, long, kind := flag[1], flag[2], flag[3]
		if s[name+" "+long] = kind; kind == "" {
			s[name+" "+long] = "switch"
		}
		if short != "" {
			s[name+" "+short] = long
		}
		if kind == "string" {
			for _, choice := range completions(in, append(path, long)) {
				s[name+" "+long+" "+choice] = "choice"
			}
		}
	}
	if hasSubcommands.MatchString(help) {
		for _, sub := range completions(in, path) {
			if sub != "help" {
				s.addCommand(in, append(slices.Clone(path), sub)...)
			}
		}
	}
}

func completions(in installation, words []string) (found []string) {
	for line := range strings.Lines(in.puzzleq(nil, slices.Concat([]string{"__completeNoDesc"}, words, []string{""})...)) {
		if !strings.HasPrefix(line, ":") {
			found = append(found, strings.TrimSpace(line))
		}
	}
	return found
}

func (s surface) addViews(in installation) {
	for line := range strings.Lines(in.puzzleq(nil, "sql", "--format", "json")) {
		var c struct{ View, Column, Type string }
		test.Check(in.t, json.Unmarshal([]byte(line), &c))
		s["view "+c.View+"."+c.Column] = c.Type
	}
}

// addJSON runs every command that prints JSON on the stored release, which has a case of everything.
func (s surface) addJSON(in installation) {
	// Register a worker that solves nothing, so that status has one to list.
	test.Must(in.connect().Exec(in.t.Context(), `INSERT INTO _puzzleq.worker (name, concurrency, deadline) VALUES ('idle', 1, now() + interval '1 hour')`))
	for _, command := range []string{
		"status", "results", "diff finished", "diff finished waiting", "sql", "local status",
		"show finished match.in", "show finished board.in", "show finished mismatch.in", "show finished cut.in", "show failed a.in",
		"solve ../../examples/maze/sample.in ../../examples/game/sample.in doc.go",
		"enqueue ../../examples --exclude maze", "pause waiting", "resume waiting", "cancel waiting", "retry failed", "run ../../examples --exclude maze",
		"prune --batch failed --dry-run", "prune --versions-older-than 1ms --dry-run",
		"check ../../examples doc.go", "check ../../examples --outputs ../../examples",
		"check ../../examples/game/sample.in --format json -- echo Board #1:", "check ../../examples/game/sample.in --format json -- ls none",
		"status examples", "results examples --as-of 2999-01-01", "show examples game/sample.in",
	} {
		words := strings.Fields(command)
		for line := range strings.Lines(in.puzzleq(nil, append(words, "--format", "json")...)) {
			s.addValue(in, "json "+words[0]+" ", json.RawMessage(line))
		}
	}
}

func (s surface) addValue(in installation, name string, value json.RawMessage) {
	kind := "number"
	switch value = bytes.TrimSpace(value); value[0] {
	case '{':
		var fields map[string]json.RawMessage
		test.Check(in.t, json.Unmarshal(value, &fields))
		for field, value := range fields {
			s.addValue(in, name+"."+field, value)
		}
		return
	case '[':
		var items []json.RawMessage
		test.Check(in.t, json.Unmarshal(value, &items))
		for _, item := range items {
			s.addValue(in, name+"[]", item)
		}
		kind = "array"
	case '"':
		kind = "string"
	case 't', 'f':
		kind = "boolean"
	case 'n':
		if kind = unknownType; s[name] != "" {
			return
		}
	}
	s[name] = kind
}
