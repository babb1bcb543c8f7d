package plan

import (
	"fmt"
	"maps"
	"slices"

	"github.com/puzzleq/puzzleq/internal/naming"
)

// warn adds a warning for each outcome that the user may not expect.
func (p *planner) warn(sources naming.Pairing) {
	say := func(format string, args ...any) { p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...)) }
	for _, rule := range sources.IdleRules {
		say("the --answers rule %q found no expected answer; run the folder that holds both the inputs and the answers, and write the rule for paths within it", rule)
	}
	if p.Sync && p.Partial {
		say("--sync removes nothing, since the source was not read to its end")
	}
	for _, source := range slices.Sorted(maps.Keys(p.spared)) {
		if source == "" {
			say("--sync removes nothing, since the source has no input at all; to delete a whole batch, use puzzleq prune")
		} else {
			say("--sync removes nothing under %s, since that source has no input at all; to remove its files, run --sync without naming it", source)
		}
	}
	if len(p.Mends) > 0 {
		say("the stored bytes of %d of the files were damaged, and are replaced from the source; check the disk that Postgres uses", len(p.Mends))
	}
}
