// Package naming decides what a file is to its batch. [Rules.Decide] gives each
// file a role by its name and content, and [Pair] then gives the inputs their
// expected answers. It reads no files and knows no SQL.
//
// An input and its expected answer meet at a key: the input's name without
// letter case or a compression suffix. Each row of the table of layouts turns
// the name of an expected answer into the keys of possible inputs. What the
// table leaves unpaired is compared by the outlines of the names.
//
// A name here is a file's full path in its batch, after [label.Escape]. An
// archive can repeat a name, so nth says which occurrence is meant, from 1.
package naming

import "fmt"

// Rules are the built-in rules for names, with a user's own. The zero value has only the former.
type Rules struct {
	// SkipOthers skips the inputs of other problems, and their expected answers.
	SkipOthers bool

	include, exclude globs
	answers          []answerRule
}

// NewRules takes globs that passed [CheckGlobs]. They ignore case, and one
// without a slash matches base names. Only inputs need to match include.
func NewRules(include, exclude []string) Rules {
	return Rules{include: newGlobs(include), exclude: newGlobs(exclude)}
}

// Key is equal only for rules that are.
func (r Rules) Key() string {
	return fmt.Sprintf("%t %#v %#v %q", r.SkipOthers, r.include, r.exclude, r.Answers())
}
