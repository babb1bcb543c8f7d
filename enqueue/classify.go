package enqueue

import (
	"bytes"
	"errors"
	"slices"

	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/solver"
)

// unlooked are the reasons for skipping a file that may well be an input.
var unlooked = []string{source.SkipExcluded, naming.NotIncluded, source.SkipLinkInStream, source.SkipTooManyLinks}

// An item is an entry with its role.
type item struct {
	naming.Decision
	path    string
	data    []byte // nil unless it is to be stored
	size    int64
	profile solver.Profile
	root    bool
	forced  bool
	// refusal, if set, says why it is unreadable should it be used. Its data is then this text.
	refusal string
}

func classify(entry source.Entry, rules naming.Rules, kind solver.Kind) item {
	it := item{path: entry.Path, size: entry.Size, root: entry.Root, forced: kind != ""}
	if entry.Err != nil || entry.Skip != "" {
		it.Decision = naming.Unread(entry.Name, entry.Skip, entry.Err)
		return it
	}
	it.data, it.profile = entry.Data, solver.Inspect(entry.Data, kind)
	it.Decision = rules.Decide(naming.File{
		Name: entry.Name, Nth: entry.Nth, Data: entry.Data, Profile: it.profile,
		TooLarge: entry.TooLarge, Direct: entry.Direct, Alone: entry.Root, Beside: entry.Beside,
	})
	if it.Role == naming.AsSkip || it.Role == naming.AsNothing || entry.TooLarge {
		it.data, it.profile.Work = nil, 0
	}
	if entry.Link != "" && !it.profile.Puzzle && !it.profile.Answer && len(bytes.TrimSpace(entry.Data)) > 0 {
		it.withhold(entry.Link)
	}
	return it
}

// withhold keeps bytes out of the batch that a link has led to, and that may be any of the user's secrets.
// The item keeps its role, since only the pairing can tell whether it would be used.
func (it *item) withhold(link string) {
	refusal := "is neither a puzzle nor in the judge format, and the link " + link + " leads out of the sources or to a hidden file; " +
		"remove or exclude the link, or put a copy in its place"
	switch {
	case it.Err != nil:
		it.Err = errors.New(refusal) // the other may quote the bytes
	case it.Role != naming.AsSkip && it.Role != naming.AsNothing:
		it.refusal, it.data, it.size = refusal, []byte(refusal), int64(len(refusal))
	}
}

// addTo appends the item to its list in chunk, which then refers to it.data.
func (it *item) addTo(chunk *intake.Chunk) {
	input := intake.Input{Path: it.path, Key: it.Key, Data: it.data, Size: it.size, Profile: it.profile, KindForced: it.forced}
	if it.Setting != nil {
		chunk.Settings = append(chunk.Settings, it.Setting)
	}
	if it.refusal != "" {
		chunk.Refused = append(chunk.Refused, intake.Skip{Path: it.path, Reason: it.refusal, Unreadable: true})
	}
	switch it.Role {
	case naming.AsInput:
		chunk.Inputs = append(chunk.Inputs, input)
		chunk.Hollow = chunk.Hollow || it.root && !it.profile.Puzzle
	case naming.AsUndecided:
		chunk.Undecided = append(chunk.Undecided, input)
	case naming.AsExpected:
		chunk.Answers = append(chunk.Answers, intake.Expected{
			Path: it.path, Data: it.data, Targets: it.Targets, Doubtful: it.Doubtful, Kind: it.profile.AnswerKind,
		})
	case naming.AsSkip:
		skip := intake.Skip{Path: it.path, Reason: it.Reason}
		if it.Err != nil {
			skip.Reason, skip.Unreadable = it.Err.Error(), true
			chunk.PassedOver = append(chunk.PassedOver, source.FirstParts(it.path)...)
		}
		if it.Err != nil || slices.Contains(unlooked, it.Reason) {
			chunk.PassedOver, chunk.Partial = append(chunk.PassedOver, it.path), chunk.Partial || it.root
		}
		chunk.Skips = append(chunk.Skips, skip)
	}
}
