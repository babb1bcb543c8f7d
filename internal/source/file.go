// Package source reads files, folders, lists and archives. [Walk] visits each file in them with
// its bytes, and [Read] makes of that a list of entries, from which the bytes can be had again.
//
// Formats are recognised by content. A name inside an archive is only ever a
// label: nothing is written to it and nothing on disk is looked up by it.
package source

import "github.com/puzzleq/puzzleq/internal/naming"

// A File is one file met by [Walk]. It was read (Data), passed over (Skip) or
// could not be read (Err).
type File struct {
	// Path is the label: unique within a walk, the same from walk to walk,
	// safe to print and at most 2000 bytes. See [label.Escape].
	Path string
	// Name is the escaped name in full, and Nth counts the files that have had
	// it, from 1. Path is made from the two.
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
	// OnDisk is the path on disk of the outermost file that it came from, also with Skip or Err.
	// [Guide.File] is given it cleaned. It is empty for a stream, an upload or an fs.FS.
	OnDisk string
	// Plain says that Data is exactly the bytes of OnDisk: no archive member, not
	// decompressed, not joined from parts, and not the start of one that is TooLarge.
	Plain bool
	// Direct marks standard input, a file named in Paths or uploaded, and the List itself if it breaks off.
	Direct bool
	// Root marks a source that labels are relative to, and the List. Labels do not begin with its name, so its Err may hide any of them.
	Root bool
	// Beside marks a file that nobody named, but that came along with a named one.
	Beside bool
	// Link is the label of the link out of the sources that the file was reached through, if any.
	// It may then be any file of the user's. A source in Paths does not count as such a link.
	Link string
	// Skip is the reason if the file was passed over unread: one of the Skip
	// constants, or what [Rules.Clutter] returned.
	Skip string
	// Err says why the file or archive could not be read whole. Its message
	// is safe to print and does not repeat Path.
	Err error

	// Known, if set, has the entries of OnDisk from the cache of a [Read]. Of the other fields, only Plain is then set.
	Known []naming.Entry
}

// The reasons for passing over a file.
const (
	SkipExcluded = "excluded"
	SkipSpecial  = "not a regular file"
	// SkipLinkNoFile is for a symlink that leads out of its archive.
	SkipLinkNoFile = "link to no file in its archive"
)
