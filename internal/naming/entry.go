package naming

import (
	"cmp"
	"crypto/sha256"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// An Entry is what reading the sources has noted of one file. It is kept small, since there may be millions.
type Entry struct {
	Path string
	Size int64
	// Sum is the SHA-256 of the bytes. It is zero where they are not to be stored.
	Sum [sha256.Size]byte
	// Offset is for the reader, which finds the bytes by it.
	Offset int64
	Role   Role
	// Puzzle is as in a [solver.Profile], Doubtful as in a [Decision], and Beside as in a [File].
	Puzzle, Doubtful, Beside bool
	// Foreign says that an input has no grid of ours, or that an expected answer has text but no line of a judge format.
	Foreign bool
	Whole   bool // it is a valid puzzle with cases and its closing "0 0"
	Blank   bool // it is only white space
	Binary  bool // it is no text, as a PDF or a picture
	// Note has what few entries need, or many have in common. It is never nil.
	*Note
}

// A Note is the rest of an [Entry]. Entries may share one, so it never changes.
type Note struct {
	// Kind is an input's puzzle, or the judge format that an expected answer opens like.
	Kind solver.Kind
	// Root says that the paths in it do not begin with its name, so that its trouble may hide any path.
	Root bool
	// Name is the name in full, where it is too long for Path.
	Name string
	// Reason says why it is skipped. With Unreadable, the user should mend that.
	Reason     string
	Unreadable bool
	// Unread has the paths that may be or hold inputs, though they were not read or not wanted.
	Unread []string
	// Refusal says why it is unreadable, should it turn out to be used.
	Refusal string
	Setting *icpc.Setting
	// File is the path on disk that the reader can get the bytes from again. With Plain they are all of that file.
	File  string
	Plain bool
	// Cases is as in a [solver.Profile]. It is noted only together with File.
	Cases int32
}

var kindNotes = func() map[solver.Kind]*Note {
	notes := map[solver.Kind]*Note{"": {}}
	for _, kind := range solver.Kinds() {
		notes[kind] = &Note{Kind: kind}
	}
	return notes
}()

// NoteOf returns the note that says nothing but a kind, which may be empty. Most entries share these.
func NoteOf(kind solver.Kind) *Note { return kindNotes[kind] }

// name returns what the entry is called, without a compression suffix, and which file of that name it is.
func (e *Entry) name() (name string, nth int) {
	name, nth = label.Unnumbered(e.Path)
	return label.TrimCompression(cmp.Or(e.Name, name)), nth
}

// An input is an entry under the names by which expected answers find it.
type input struct {
	*Entry
	path, key string
	last      bool // of its name in an archive
}
