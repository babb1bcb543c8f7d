package naming

import (
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/puzzleq/puzzleq/internal/label"
)

// CheckGlobs reports the first pattern that [NewRules] cannot use.
func CheckGlobs(patterns []string) error {
	for _, pattern := range patterns {
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("bad glob %q: it must not be empty, and each [ and { must be closed", pattern)
		}
	}
	return nil
}

// Excluded reports whether an exclude glob matches a file, or a folder or archive around it.
func (r Rules) Excluded(name string) bool { return r.exclude.matchFileOrFolder(name) }

// PassesOver reports whether the globs keep an input with this path from being read.
func (r Rules) PassesOver(path string) bool {
	name, _ := label.Unnumbered(path)
	return r.Excluded(name) || !r.included(name)
}

func (r Rules) included(name string) bool { return len(r.include) == 0 || r.include.matchFile(name) }

// globs is a list of patterns in folded case.
type globs []glob

type glob struct {
	pattern  string
	hasSlash bool
}

func newGlobs(patterns []string) globs {
	var list globs
	for _, pattern := range patterns {
		pattern = strings.TrimSuffix(label.Fold(pattern), "/")
		list = append(list, glob{strings.TrimPrefix(pattern, "./"), strings.Contains(pattern, "/")})
	}
	return list
}

// matchFile matches a name with or without its compression suffix.
func (g globs) matchFile(name string) bool {
	name = label.Fold(name)
	bare := label.TrimCompression(name)
	return g.match(name) || bare != name && g.match(bare)
}

// matchFileOrFolder also matches each folder or archive on the way to name.
func (g globs) matchFileOrFolder(name string) bool {
	if len(g) == 0 {
		return false
	}
	name = label.Fold(name)
	// Only folders within label.MaxLength are tried, or a huge name would take quadratic time.
	for i := 1; i < min(len(name), label.MaxLength); i++ {
		if name[i] == '/' && g.match(name[:i]) {
			return true
		}
	}
	return g.matchFile(name)
}

func (g globs) match(name string) bool {
	_, base := path.Split(name)
	for _, glob := range g {
		subject := base
		if glob.hasSlash {
			subject = name
		}
		if doublestar.MatchUnvalidated(glob.pattern, subject) {
			return true
		}
	}
	return false
}
