// Package source reads files, folders, lists and archives. [Walk] visits each file in them with its bytes. [Read]
// turns a walk into a list of entries, whose bytes can be fetched later.
//
// A label is the path that a file has in its batch. Formats are recognised by content. A name inside an archive is
// only ever used as a label: nothing on disk is written or looked up by it.
package source

import "github.com/puzzleq/puzzleq/internal/naming"

// A File is one file that [Walk] visits. It was read (Data), was skipped (Skip) or could not be read (Err).
type File struct {
	// Path is the label: unique within a walk, the same from walk to walk,
	// safe to print and at most 2000 bytes. See [label.Escape].
	Path string
	// Name is the full escaped name. Nth says which file of that name this is, from 1, since an archive can repeat a
	// name. Path is made from the two.
	Name string
	Nth  int
	// Data is the content, valid only during the call to visit. It is nil
	// when Skip or Err is set.
	Data []byte
	// Size is the length of the content, or 0 where it is not known.
	Size int64
	// TooLarge marks a file over MaxFileSize. Data is then at most its first
	// 64 KiB, and Size is the declared size or else MaxFileSize+1.
	TooLarge bool
	// OnDisk is the path on disk of the file, or of the outermost archive around it. It is set even with Skip or Err,
	// and is empty for a stream, an upload or an fs.FS. [Guide.File] gets the same path, cleaned.
	OnDisk string
	// Plain says that Data is exactly the bytes of OnDisk: no archive member, not
	// decompressed, not joined from parts, and not the start of one that is TooLarge.
	Plain bool
	// Direct marks standard input, a file named in Paths or uploaded, and the List itself if it breaks off.
	Direct bool
	// Root marks the source that the labels are relative to, and the List itself. The labels do not begin with its
	// name, so if it has an Err, any label may be unread.
	Root bool
	// Beside marks a file that the user did not name, but that was found near a named one.
	Beside bool
	// Link is set if the file was reached through a link that leads out of the sources, and is that link's label. The
	// file may then be any private file of the user's. A link that is itself named in Paths does not count.
	Link string
	// Skip is the reason why the file was not read: one of the Skip constants, or a result of [naming.Rules.Clutter].
	Skip string
	// Err says why the file or archive could not be read whole. Its message
	// is safe to print and does not repeat Path.
	Err error

	// Known, if set, has the cached entries of the file OnDisk; only [Read] uses a cache. Apart from OnDisk and Plain,
	// the other fields are then unset.
	Known []naming.Entry
}

// The reasons for skipping a file.
const (
	SkipExcluded = "excluded"
	SkipSpecial  = "not a regular file"
	// SkipLinkNoFile is for a symlink that leads out of its archive.
	SkipLinkNoFile = "link to no file in its archive"
)
