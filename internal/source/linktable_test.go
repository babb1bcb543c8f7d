package source

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/naming"
)

func TestLinksBeyondTheMemoryBoundAreSkipped(t *testing.T) {
	t.Parallel()
	var skips []string
	w := &walker{ctx: t.Context(), rules: naming.Rules{}, names: nameCounts{}, visit: func(e Entry) error {
		skips = append(skips, e.Skip)
		return nil
	}}
	a := &archive{links: linkTable{bytes: maxLinkBytes - 2*linkOverhead}}
	for position, name := range []string{"2.in", "3.in"} {
		if _, err := w.readMember(a, member{name: name, kind: memberHardLink, target: "1.in"}, position); err != nil {
			t.Fatal(err)
		}
	}
	if len(a.links.inOrder) != 1 || len(skips) != 1 || skips[0] != SkipTooManyLinks {
		t.Errorf("%d links wait; skipped: %q", len(a.links.inOrder), skips)
	}
}
