package naming

import (
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// traits are what a name alone says about a file.
type traits struct {
	archive  bool // like *.zip or *.tar.gz
	expected bool // like *.ans, *.out or *.a
	input    bool // like *.in or input*, unless it is an expected answer, a template or a by-product
	pairable bool // the name of some expected answer could point at it
	targets  []target
}

func traitsOf(name string) traits {
	name = label.TrimCompression(name)
	folded := label.Fold(name)
	_, folder, base := split(folded)
	ext := path.Ext(base)
	t := traits{archive: label.IsArchiveExt(ext), expected: isExpectedExt(ext)}
	t.input = !t.expected && (ext == ".in" || strings.HasPrefix(base, "input")) && !isTemplate(base) && !isByproductExt(ext)
	t.pairable = t.input || mayBeInput(folder, base)
	if !t.input {
		t.targets = targets(name, 1)
	}
	return t
}

func mayBeInput(folder, base string) bool {
	return path.Ext(base) == "" || hasWord(base, "in") || hasWord(folder, "in")
}

// split cuts a/b/c/1.in into a/b/, c and 1.in.
func split(name string) (above, folder, base string) {
	dir, base := path.Split(name)
	above, folder = path.Split(strings.TrimSuffix(dir, "/"))
	return above, folder, base
}
