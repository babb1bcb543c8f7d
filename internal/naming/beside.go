package naming

import (
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
)

// A user who names inputs one by one, as with a shell's *.in, need not name
// their expected answers. These methods guide the search for them: a file or a
// folder is looked at if it serves a key that a named one seeks. A folder's name ends in a slash.

// No name holds a control character, so these keep the sorts of keys apart.
const (
	byLikeness = "\x01"
	byRule     = "\x02"
)

// Seeks returns the keys of a named file, or of a folder above one.
func (r Rules) Seeks(name string, nth int) []string {
	if isFolder(name) {
		return []string{label.Fold(name), likenessKey(name) + "/"}
	}
	if !r.included(name) {
		return nil
	}
	name = label.TrimCompression(name)
	keys := []string{label.Of(label.Fold(name), nth), likenessKey(name)}
	for _, rule := range r.answers {
		answer, ok := rule.apply(name)
		for answer = label.Fold(answer); ok && answer != ""; answer, _ = path.Split(answer[:len(answer)-1]) {
			keys = append(keys, byRule+answer)
		}
	}
	return keys
}

// Serves returns the keys that a file or a folder is wanted for. Context is as for [Rules.Clutter],
// and the function tells whether a file lies beside it.
func (r Rules) Serves(context, name string, exists func(name string) bool) []string {
	if isFolder(name) {
		return servesAsFolder(name)
	}
	folder, base := path.Split(name)
	if folded := label.Fold(name); icpc.HoldsSettings(strings.ToLower(context), path.Base(folded)) {
		return []string{icpc.Scope(folded)}
	}
	if r.Clutter(folder, base) != "" {
		return nil
	}
	name = label.TrimCompression(name)
	traits := traitsOf(name)
	keys, taken := []string{byRule + label.Fold(name)}, false
	for _, target := range traits.targets {
		keys, taken = append(keys, target.key), taken || exists(target.path)
	}
	// An expected answer whose own input was not named is not for another.
	if !taken && !traits.archive {
		keys = append(keys, likenessKeys(name)...)
	}
	return keys
}

func servesAsFolder(name string) []string {
	keys := []string{byRule + label.Fold(name)}
	for _, swapped := range swapFolder(name) {
		keys = append(keys, label.Fold(swapped))
	}
	if outlineOf(name).trust != ofNothing {
		keys = append(keys, likenessKey(name)+"/")
	}
	return keys
}

func isFolder(name string) bool { return name == "" || strings.HasSuffix(name, "/") }

// likenessKey is that of an input. An expected answer that is like it has it among its likenessKeys.
func likenessKey(name string) string { return byLikeness + label.Fold(outlineOf(name).forms[bare]) }

func likenessKeys(name string) []string {
	stem, _ := cutWordExt(name)
	unlettered, _ := cutAnswerLetter(name)
	return []string{likenessKey(name), likenessKey(stem), likenessKey(unlettered)}
}
