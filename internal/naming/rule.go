package naming

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// An answerRule is a user's own layout, written INPUT=ANSWER.
type answerRule struct {
	text          string
	input, answer pattern
}

// A pattern matches the end of a path, from the start of any element.
type pattern struct {
	parts []string // wildcards, and the text between them
	whole *regexp.Regexp
	// base matches a base name, if the pattern ends in text. Otherwise it is nil.
	base *regexp.Regexp
	text int // how many of its bytes are not wildcards
}

var patternPart = regexp.MustCompile(`\*\*/|\*\*|\*|[^*]+`)

// WithAnswers returns r with a user's rules for pairing, each INPUT=ANSWER.
func (r Rules) WithAnswers(rules []string) (Rules, error) {
	r.answers = nil
	for _, text := range rules {
		rule, err := parseAnswerRule(text)
		if err != nil {
			return r, fmt.Errorf("bad --answers rule %q: %w", text, err)
		}
		r.answers = append(r.answers, rule)
	}
	return r, nil
}

// Answers returns what [Rules.WithAnswers] was given.
func (r Rules) Answers() (rules []string) {
	for _, rule := range r.answers {
		rules = append(rules, rule.text)
	}
	return rules
}

func parseAnswerRule(text string) (rule answerRule, err error) {
	input, answer, _ := strings.Cut(text, "=")
	if input, answer = strings.TrimSpace(input), strings.TrimSpace(answer); input == "" || answer == "" || strings.Contains(answer, "=") {
		return rule, errors.New("write INPUT=ANSWER with one =, as in 'q/*.dat=key/r*.txt'")
	}
	rule.text = text
	if rule.input, err = newPattern(input); err != nil {
		return rule, err
	}
	if rule.answer, err = newPattern(answer); err != nil {
		return rule, err
	}
	for _, wildcard := range []string{"*", "**"} {
		if rule.answer.count(wildcard) > rule.input.count(wildcard) {
			return rule, fmt.Errorf("each %s on the right needs its own %[1]s on the left", wildcard)
		}
	}
	if strings.EqualFold(input, answer) {
		return rule, errors.New("an input cannot be its own answer")
	}
	return rule, nil
}

func newPattern(text string) (p pattern, err error) {
	switch {
	case strings.HasSuffix(text, "/"):
		return p, errors.New("each side must name files; end a folder with /* or /**")
	case strings.Contains("/"+text, "/../"):
		return p, errors.New("it cannot use ..; start both sides at the folder that they share")
	}
	text = label.TrimCompression(label.Compose(label.Escape(path.Clean(text))))
	p.parts = patternPart.FindAllString(text, -1)
	p.text = len(text) - strings.Count(text, "*")
	// The shortest start wins, so that a ** covers as much as it can.
	if p.whole, err = regexp.Compile(`(?i)^(|.*?/)` + expression(p.parts) + `$`); err == nil && !strings.HasSuffix(text, "*") {
		p.base, err = regexp.Compile(`(?i)^` + expression(patternPart.FindAllString(path.Base(text), -1)) + `$`)
	}
	return p, err
}

func expression(parts []string) (text string) {
	for _, part := range parts {
		switch part {
		case "*":
			text += `([^/]*)`
		case "**":
			text += `(.*)`
		case "**/":
			text += `(?:(.*)/)?`
		default:
			text += regexp.QuoteMeta(part)
		}
	}
	return text
}

// wildcardOf returns *, **, or "" for text.
func wildcardOf(part string) string {
	if part[0] != '*' {
		return ""
	}
	return strings.TrimSuffix(part, "/")
}

func (p *pattern) count(wildcard string) (n int) {
	for _, part := range p.parts {
		if wildcardOf(part) == wildcard {
			n++
		}
	}
	return n
}

// apply returns the name of an input's expected answer. Both are without a compression suffix.
func (r *answerRule) apply(input string) (answer string, ok bool) {
	found := r.input.whole.FindStringSubmatch(label.Compose(input))
	if found == nil {
		return "", false
	}
	answer, found = found[1], found[2:]
	matched := map[string][]string{}
	for _, part := range r.input.parts {
		if wildcard := wildcardOf(part); wildcard != "" {
			matched[wildcard], found = append(matched[wildcard], found[0]), found[1:]
		}
	}
	for _, part := range r.answer.parts {
		wildcard := wildcardOf(part)
		if wildcard == "" {
			answer += part
			continue
		}
		if text := matched[wildcard][0]; text != "" {
			answer += text + part[len(wildcard):]
		}
		matched[wildcard] = matched[wildcard][1:]
	}
	return answer, true
}

// sides matches a name against the input side and the answer side of the user's rules. For each side it returns how
// specific the best matching pattern is: 1 plus its number of literal bytes, or 0 if none matches.
func (r Rules) sides(name string) (asInput, asAnswer int) {
	if len(r.answers) == 0 {
		return 0, 0
	}
	name = label.Compose(label.TrimCompression(name))
	for _, rule := range r.answers {
		if rule.input.whole.MatchString(name) {
			asInput = max(asInput, 1+rule.input.text)
		}
		if rule.answer.whole.MatchString(name) {
			asAnswer = max(asAnswer, 1+rule.answer.text)
		}
	}
	return asInput, asAnswer
}

// asksFor reports whether a base name matches a pattern that ends in literal text. Such a file is not clutter.
func (r Rules) asksFor(base string) bool {
	for _, rule := range r.answers {
		for _, p := range []*regexp.Regexp{rule.input.base, rule.answer.base} {
			if p != nil && p.MatchString(label.Compose(base)) {
				return true
			}
		}
	}
	return false
}
