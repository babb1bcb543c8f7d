package source

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"path/filepath"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/archive"
	"github.com/puzzleq/puzzleq/internal/source/cache"
)

// Walk calls visit for each file of spec, in an order that is the same every time. An error in a file or an archive
// arrives as a [File] with Err set, and the walk goes on. Walk itself returns only an error from visit, ctx or an
// [Upload].
//
// If ctx ends while a read of Stdin or List is blocked, Walk returns and leaves that read running. It does wait for a
// read of an Upload.
func Walk(ctx context.Context, spec Spec, visit func(File) error) error {
	files := spec.files()
	w := &walker{
		files:       files,
		onDisk:      spec.FS == nil,
		ctx:         ctx,
		visit:       visit,
		rules:       spec.Rules,
		guide:       spec.Guide,
		maxFileSize: min(cmp.Or(max(spec.MaxFileSize, 0), defaultMaxFileSize), math.MaxInt-1),
		names:       names{},
		nearby:      map[string]*nearby{},
		workDir:     files.workDir(),
		base:        newBase(spec),
		roots:       map[string]bool{},
	}
	w.unpacker = archive.NewUnpacker(cmp.Or(spec.MaxExpansion, DefaultMaxExpansion), w.halted)
	if spec.List != nil || len(spec.Paths) > 1 {
		w.reached = map[string]bool{}
	}
	// Use no cache if two sources could have the same labels, since a label then depends on the files before it.
	if spec.isOnDisk() && spec.List == nil && spec.Guide == nil && (len(spec.Paths) == 1 || len(w.base.dirs) == 1) {
		w.cache, w.settings = spec.cache, fmt.Sprint(spec.Rules.Key(), spec.Kind, spec.MaxFileSize, spec.MaxExpansion)
	}
	w.walkPaths(spec)
	if spec.List != nil {
		w.walkList(spec.List, spec.Null)
	}
	w.walkBeside()
	return w.halted()
}

// walker is the state of one Walk.
type walker struct {
	files       fileSystem
	onDisk      bool // false for an FS
	ctx         context.Context
	visit       func(File) error
	failure     error // of visit, or of an Upload
	rules       naming.Rules
	guide       Guide
	maxFileSize int64
	unpacker    *archive.Unpacker
	names       names
	reached     map[string]bool // paths on disk; nil unless sources can overlap
	buffer      bytes.Buffer    // backs every File.Data
	workDir     string
	base        base
	sources     []string           // the absolute paths that were named, sorted; nil if a list may add to them
	roots       map[string]bool    // the paths of the sources, without links
	unresolved  []string           // the sources that are not in roots yet
	from        string             // the current source's dir in base; set only if there are several
	owners      map[string]string  // see [base.owners]
	nearby      map[string]*nearby // keyed by the value of from
	unprefixed  bool               // an archive's members were labelled without its name
	beside      bool               // the walk has moved on to files that the user did not name

	cache    *cache.Cache  // nil for none
	settings string        // the options that affect entries; part of the cache key
	known    *cache.Source // the cache of the current source
	emitted  int           // entries so far
	// standsAlone says that the entries of the current file depend on no other file, so they can be cached. wasPlain
	// is [File.Plain] of the latest entry.
	standsAlone, wasPlain bool
}

// item describes a file that the walk has found. It will be emitted as a File, or opened as an archive.
type item struct {
	name   string // escaped, but not yet numbered or shortened
	nth    int    // which occurrence of name this is; 0 until it is counted
	size   int64  // as declared, or unknownSize
	depth  int    // how many archives are around it
	named  string // its path on disk, if Paths or List names it
	link   string // see [File.Link]
	file   string // see [File.OnDisk]
	direct bool
	lone   bool // the labels are relative to it, so its members need no prefix
	// cutOff is the error to report if the data ends too early. It is set if the file may be part of a split archive.
	cutOff error
	// followed, if set, reports whether the upload has another file after this one. Call it only after reading this
	// one.
	followed func() bool
}

const unknownSize = archive.UnknownSize

func (w *walker) walkPaths(spec Spec) {
	w.unresolved = spec.absolutePaths()
	if w.owners = w.base.owners(w.unresolved); spec.List == nil {
		w.sources = w.unresolved
	}
	for _, path := range spec.Paths {
		if w.halted() != nil {
			return
		}
		it := item{name: stdinName, size: unknownSize, direct: true, lone: w.base.lone}
		if path == stdinPath {
			if upload, ok := spec.upload(); ok {
				w.walkUpload(upload, spec)
			} else {
				w.readStdin(it, spec.Stdin)
			}
			continue
		}
		if w.owners != nil {
			w.from = w.base.dirOf(absolute(w.workDir, path))
		}
		it.name, it.lone = w.base.nameOf(absolute(w.workDir, path))
		it.named = path
		w.notePackage(it)
		w.walkSource(it, path)
	}
}

// halted returns the error that ends the whole walk, if there is one.
func (w *walker) halted() error {
	if w.failure != nil {
		return w.failure
	}
	return w.ctx.Err()
}

// skipped emits the item as skipped if it is excluded or if reason is set, and reports whether it did.
func (w *walker) skipped(it item, reason string) bool {
	if reason = w.reasonToSkip(it, reason); reason != "" {
		w.emit(it, File{Skip: reason, Size: max(it.size, 0)})
	}
	return reason != ""
}

// reasonToSkip returns SkipExcluded if the user excluded the item, and otherwise the other reason.
func (w *walker) reasonToSkip(it item, other string) string {
	if w.rules.Excluded(it.name) {
		return SkipExcluded
	}
	return other
}

// settle finishes an item, and emits the error that reading it ended with, if any. An exceeded expansion budget is
// reported only once, for the outermost archive.
func (w *walker) settle(it item, err error) {
	if refusal := w.unpacker.Refusal(); refusal != nil {
		if it.depth > 0 {
			return
		}
		err = refusal
	}
	if it.depth == 0 {
		w.unpacker.Reset()
	}
	switch {
	case err == nil:
	case errors.Is(err, errLaterPart):
		w.emit(it, File{Skip: SkipLaterPart, Size: max(it.size, 0)})
	default:
		w.emit(it, File{Err: explain(err)})
	}
}

// names counts how often each name has been used. It is keyed by a hash, which halves the memory. The price is a
// collision in about one of ten million walks over a million tests, which numbers a file as if its name were repeated.
type names map[[8]byte]int32

var seed = maphash.MakeSeed()

func keyOf(name string) (key [8]byte) {
	binary.LittleEndian.PutUint64(key[:], maphash.String(seed, name))
	return key
}

func (n names) has(name string) bool { return n[keyOf(name)] > 0 }

// number sets it.nth to the next number for the item's name, unless it is already set.
func (w *walker) number(it *item) {
	if it.nth == 0 {
		key := keyOf(it.name)
		it.nth = int(w.names[key]) + 1
		w.names[key] = int32(it.nth)
	}
}

// emit fills in the label and the other fields of e from the item, and passes e to visit.
func (w *walker) emit(it item, e File) {
	// An uploaded file that is not an archive keeps its label even if others follow it, so it can stop being lone.
	if it.followed != nil && e.Data != nil && it.followed() {
		it.lone = false
	}
	if w.halted() != nil {
		return
	}
	if first, _, _ := strings.Cut(it.name, "/"); w.owners[first] != "" && w.owners[first] != w.from && !w.beside {
		within, _ := filepath.Rel(w.owners[first], w.from)
		it.name, it.nth, it.lone, e = label.Escape(within)+"/"+it.name, 0, false, File{Err: errSamePath}
	}
	w.number(&it)
	e.Path, e.Name, e.Nth = label.Of(it.name, it.nth), it.name, it.nth
	e.OnDisk, e.Direct, e.Root, e.Beside = it.file, it.direct, it.lone, w.beside
	if it.link != "" {
		e.Link = label.Shorten(it.link)
	}
	if it.named != "" && e.Data != nil {
		w.noteNamed(it)
		w.standsAlone = false
	}
	w.emitted, w.wasPlain = w.emitted+1, e.Plain
	w.failure = w.visit(e)
}
