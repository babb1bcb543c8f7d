package intake

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/puzzleq/puzzleq/internal/blob"
)

// newcomers are the paths that a scan adds to an older batch, each with its content. They show
// when the same files come with more or fewer leading folders, because other sources were named.
type newcomers struct{ whole, tails pathSet }

func (n *newcomers) add(path string, sum blob.Sum) {
	n.whole.add(string(sum[:]) + path)
	for tail := range tails(path) {
		n.tails.add(string(sum[:]) + tail)
	}
}

func (n *newcomers) haveShifted(path string, sum blob.Sum) bool {
	for tail := range tails(path) {
		if n.whole.has(string(sum[:]) + tail) {
			return true
		}
	}
	return n.tails.has(string(sum[:]) + path)
}

// tails yields what follows each slash of a path.
func tails(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, tail, found := strings.Cut(path, "/"); found && yield(tail); {
			_, tail, found = strings.Cut(tail, "/")
		}
	}
}

// shiftedPaths counts the paths of the batch that came again as newcomers.
type shiftedPaths struct {
	files int
	first string
}

func (s *shiftedPaths) add(path string) {
	s.files, s.first = s.files+1, min(cmp.Or(s.first, path), path)
}

func (s *shiftedPaths) warning() string {
	return fmt.Sprintf("this run adds files that the batch has under shifted paths: %d, such as %s. Unless they were moved, "+
		"the sources were named otherwise; the same --root DIR on every run keeps the paths the same", s.files, s.first)
}
