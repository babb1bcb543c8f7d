package naming

import (
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
)

// A user who names inputs one by one, as with a shell's *.in, need not name their expected answers. The methods here
// guide the search for those. A file or folder is looked at if [Rules.Serves] gives it a key that [Rules.Seeks] gave
// for a named file. A folder's name ends in a slash.

// These prefixes keep the kinds of key apart. No escaped name holds a control character.
const (
	byLikeness = "\x01"
	byRule     = "\x02"
)

// Seeks returns the keys to search for on behalf of a named file, or of a folder above one.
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

// Serves returns the keys under which a file or a folder can be found. context is the folders above it, as for
// [Rules.Clutter]. exists reports whether a name is in the same folder.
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
	// If the answer's own input exists, do not offer the answer to another input by likeness.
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

// likenessKey returns the key of an input's barest form. An expected answer with a similar name has that key among its
// likenessKeys.
func likenessKey(name string) string { return byLikeness + label.Fold(outlineOf(name).forms[bare]) }

func likenessKeys(name string) []string {
	stem, _ := cutWordExt(name)
	unlettered, _ := cutAnswerLetter(name)
	return []string{likenessKey(name), likenessKey(stem), likenessKey(unlettered)}
}
