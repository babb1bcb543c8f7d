// Package source walks files, directories, lists and archives as one stream
// of labelled entries, and says which input an answer's name belongs to.
//
// Formats are recognised by content. A name inside an archive is only ever a
// label: nothing is written to it and nothing on disk is looked up by it.
package source

// Entry is one file met by [Walk]. It was read (Data), passed over (Skip) or
// could not be read (Err).
type Entry struct {
	// Path is the label: unique within a walk, the same from walk to walk,
	// safe to print and at most 2000 bytes. See [Escape].
	Path string
	// Key is the case-folded name without a compression suffix. Names that
	// differ only in those ways share a Key; repeats of one name do not.
	Key string
	// Data is the content, valid only during the call to visit. It is nil
	// when Skip or Err is set.
	Data []byte
	// Size is the length of the content, or 0 where it is not known.
	Size int64
	// TooLarge marks a file over MaxFileSize. Data is then at most its first
	// 64 KiB, and Size is the declared size or else MaxFileSize+1.
	TooLarge bool
	// Direct marks standard input, a file named in Paths, and the List itself if it breaks off.
	Direct bool
	// InputName marks a name like *.in or input*, unless AnswerName is set.
	InputName bool
	// ArchiveName marks a name like *.zip or *.tar.gz. With Data, it is no archive after all.
	ArchiveName bool
	// NotIncluded marks a file that may be an answer but no input: no Include
	// glob matches it, or it only lay beside a file that was named.
	NotIncluded bool
	// Pairable is set when some answer's name could point at this one.
	Pairable bool
	// AnswerName marks a name that ends in .ans, .out or .a.
	AnswerName bool
	// AnswerTo lists, best first, the inputs that this file would be the
	// expected answer of. They need not exist.
	AnswerTo []Target
	// Skip is one of the Skip constants if the file was passed over unread.
	Skip string
	// Err says why the file or archive could not be read whole. Its message
	// is safe to print and does not repeat Path.
	Err error
}

// Target is an input that an answer's name points at.
type Target struct {
	// Key equals that input's [Entry.Key].
	Key string
	// Path is the input's likely label, in the answer's own letter case.
	Path string
	// Rank orders the answers that point at one input; the lowest wins.
	Rank int
}

// The reasons for passing over a file.
const (
	SkipCode         = "program code"
	SkipDocument     = "document"
	SkipHidden       = "hidden file"
	SkipMacOS        = "macOS metadata"
	SkipInvalidTests = "in an invalid_* folder"
	SkipExcluded     = "excluded"
	SkipSpecial      = "not a regular file"
	SkipLinkNoFile   = "link to no file in its archive"
	SkipLinkInStream = "link too far into a streamed archive"
	SkipTooManyLinks = "too many links in its archive"
)
