// Package naming decides what a file is to its batch. [Rules.Decide] gives each file a role by its name and content,
// and [Pair] then gives the inputs their expected answers. It reads no files and knows no SQL.
//
// Pair tries the user's rules first, then the layouts, then likeness. A layout is a common naming scheme, such as
// 1.ans for 1.in. It turns the name of an expected answer into the keys of possible inputs. A key is an input's name
// with its letter case folded and without a compression suffix. Likeness pairs what is left, by comparing simplified
// forms of the names; see outline.
//
// A name here is a file's full path in its batch, after [label.Escape]. An archive can repeat a name, so nth says
// which occurrence is meant, from 1.
package naming

import "fmt"

// Rules are the built-in rules for names, with a user's own. The zero value has only the former.
type Rules struct {
	// SkipOthers skips the inputs of other puzzles, and their expected answers.
	SkipOthers bool

	include, exclude globs
	answers          []answerRule
}

// NewRules takes globs that passed [CheckGlobs]. They ignore case, and one
// without a slash matches base names. Only inputs need to match include.
func NewRules(include, exclude []string) Rules {
	return Rules{include: newGlobs(include), exclude: newGlobs(exclude)}
}

// Key returns a string that identifies the rules, for use in a cache key.
func (r Rules) Key() string {
	return fmt.Sprintf("%t %#v %#v %q", r.SkipOthers, r.include, r.exclude, r.Answers())
}
