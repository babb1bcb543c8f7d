package source

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/solver"
)

// unread lists the skip reasons that still allow the file to be an input.
var unread = []string{SkipExcluded, naming.NotIncluded}

// maxParsed is the largest input that is parsed to set [naming.Entry.Whole], which limits memory. A larger puzzle
// counts as whole, so it is never taken for an input of another puzzle.
const maxParsed = 4 << 20

// Look makes the entry of a file: all that is needed of it until its bytes are stored. With onDisk, the entry also
// records where to read the bytes again.
func (s Spec) Look(f File, onDisk bool) naming.Entry {
	e := naming.Entry{Path: f.Path, Size: f.Size, Beside: f.Beside, Offset: notKept}
	d, profile := s.decide(f)
	note := naming.Note{Kind: profile.Kind, Root: f.Root, Reason: d.Reason, Setting: d.Setting}
	e.Role, e.Doubtful, e.Puzzle, e.Foreign = d.Role, d.Doubtful, profile.Puzzle, profile.Foreign
	e.Binary = e.Foreign && (bytes.HasPrefix(f.Data, []byte("%PDF-")) || !format.IsText(f.Data))
	switch e.Blank = len(bytes.TrimSpace(f.Data)) == 0; {
	case e.Role == naming.AsExpected:
		note.Kind, e.Foreign = profile.AnswerKind, profile.OtherText
	case e.Role == naming.AsInput && e.Puzzle:
		e.Whole = f.Size > maxParsed || solver.IsWhole(f.Data, s.Kind)
	}
	if d.Refusal != nil {
		note.Refusal = d.Refusal.Error()
	}
	// A link out of the sources may lead to a secret of the user's, so refuse content that is not a puzzle or an
	// answer. The refusal is only recorded here, since only Pair can tell whether the file would be used.
	if f.Link != "" && !profile.Puzzle && !profile.Answer && !e.Blank {
		note.Refusal = "is neither a puzzle nor in the judge format, and the link " + f.Link + " leads out of the sources or to a hidden file; " +
			"remove or exclude the link, or put a copy in its place"
	}
	if d.Err != nil {
		// Prefer the refusal, since the error may quote the file's bytes.
		note.Reason, note.Unreadable, note.Unread = cmp.Or(note.Refusal, d.Err.Error()), true, append(FirstParts(f.Path), f.Path)
	} else if slices.Contains(unread, d.Reason) {
		note.Unread = []string{f.Path}
	}
	if len(f.Name) > label.MaxLength/2 {
		note.Name = f.Name
	}
	if onDisk {
		note.File, note.Plain, note.Cases = f.OnDisk, f.Plain, int32(profile.Cases)
	}
	if e.Note = naming.NoteOf(note.Kind); note.Reason+note.Refusal+note.Name+note.File != "" || note.Root || note.Setting != nil {
		e.Note = new(note)
	}
	if e.Role != naming.AsSkip && e.Role != naming.AsNothing && e.Refusal == "" && !f.TooLarge {
		e.Sum = sha256.Sum256(f.Data)
	}
	return e
}

func (s Spec) decide(f File) (naming.Decision, solver.Profile) {
	if f.Err != nil || f.Skip != "" {
		return naming.Unread(f.Name, f.Skip, f.Err), solver.Profile{}
	}
	profile := solver.Inspect(f.Data, s.Kind)
	_, uploaded := s.upload() // an answer that is uploaded alone may have its input in the batch
	return s.Rules.Decide(naming.File{
		Name: f.Name, Nth: f.Nth, Data: f.Data, Profile: profile, TooLarge: f.TooLarge, Direct: f.Direct, Alone: f.Root && !uploaded, Beside: f.Beside,
	}), profile
}
