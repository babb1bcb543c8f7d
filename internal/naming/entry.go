package naming

import (
	"cmp"
	"crypto/sha256"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// An Entry is what reading the sources has recorded about one file. It is kept small, since there may be millions.
type Entry struct {
	Path string
	Size int64
	// Sum is the SHA-256 of the bytes. It is zero where they are not to be stored.
	Sum [sha256.Size]byte
	// Offset belongs to package source, which uses it to find the bytes.
	Offset int64
	Role   Role
	// Puzzle is as in a [solver.Profile], Doubtful as in a [Decision], and Beside as in a [File].
	Puzzle, Doubtful, Beside bool
	// Foreign says that an input has no grid of either puzzle, or that an expected answer has text but no line in a
	// judge format.
	Foreign bool
	Whole   bool // it is a valid puzzle with cases and its closing "0 0"
	Blank   bool // it is only white space
	Binary  bool // it is not text, but a PDF or a picture, say
	// Note holds the fields that few entries need, or that many have in common. It is never nil.
	*Note
}

// A Note is the rest of an [Entry]. Entries may share one, so it never changes.
type Note struct {
	// Kind is an input's puzzle, or the puzzle whose judge format an expected answer starts in.
	Kind solver.Kind
	// Root marks the source that the labels are relative to. If it cannot be read, any path may be unread.
	Root bool
	// Name is the full name, if Path may have been shortened.
	Name string
	// Reason says why the file is skipped. Unreadable marks the reason as an error that the user should fix.
	Reason     string
	Unreadable bool
	// Unread has the paths that were unreadable or filtered out, but that may be inputs or contain some.
	Unread []string
	// Refusal is an error that is reported only if the file turns out to be part of a test.
	Refusal string
	Setting *icpc.Setting
	// File is the path on disk from which the bytes can be read again. Plain says that they are exactly that file.
	File  string
	Plain bool
	// Cases is as in a [solver.Profile]. It is set only together with File.
	Cases int32
}

var kindNotes = func() map[solver.Kind]*Note {
	notes := map[solver.Kind]*Note{"": {}}
	for _, kind := range solver.Kinds() {
		notes[kind] = &Note{Kind: kind}
	}
	return notes
}()

// NoteOf returns the shared Note that holds only a kind, which may be empty. Most entries use one of these.
func NoteOf(kind solver.Kind) *Note { return kindNotes[kind] }

// name returns the entry's name without a compression suffix, and which occurrence of that name it is.
func (e *Entry) name() (name string, nth int) {
	name, nth = label.Unnumbered(e.Path)
	return label.TrimCompression(cmp.Or(e.Name, name)), nth
}

// An input is an entry with the path and the key by which expected answers find it.
type input struct {
	*Entry
	path, key string
	last      bool // no later file in its archive has the same name
}
