package source

import (
	"fmt"
	"io/fs"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// A file's entries are cached only if they depend on nothing but its bytes and its label.

// openCache returns the cache of a folder or an archive that the user named, or nil if it is not to be cached.
func (w *walker) openCache(it item, path string, info fs.FileInfo) *cache.Source {
	// A shell may name thousands of small archives. Reading them is faster than opening a cache file for each.
	if w.cache == nil || !info.IsDir() && (!hasArchiveExt(it.name) || !it.lone && info.Size() < largeFile) {
		return nil
	}
	version := "" // avoids decoding the cached entries of an archive that has plainly changed
	if !info.IsDir() {
		version = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	return w.cache.Open(fmt.Sprintf("%q %q %t %s", absolute(w.workDir, path), it.name, it.lone, w.settings), version)
}

// find returns the cache's record of a file if the file is unchanged, or else nil. It is safe for concurrent use.
func (w *walker) find(it item, path string) *cache.File {
	if it.link != "" {
		return nil
	}
	return w.known.Find(it.name, path, it.direct)
}

// recall emits a file's cached entries instead of reading the file. It reports false if the file must be read.
func (w *walker) recall(it item, path string, found *cache.File) bool {
	if found == nil || w.names.has(it.name) {
		return false
	}
	entries, f := w.known.Entries(found), *found
	if !it.lone {
		w.number(&it)
	}
	// Count the names of settings files as a real read would, since walkPackages skips the names that are taken.
	for i := 0; it.lone && i < len(entries); i++ {
		if naming.MayBeSettings(entries[i].Path) {
			w.number(&item{name: entries[i].Path})
		}
	}
	f.First, f.End = w.emitted, w.emitted+len(entries)
	if w.known.Keep(f, path); len(entries) > 0 && w.halted() == nil {
		w.emitted, w.failure = f.End, w.visit(File{OnDisk: it.file, Plain: f.Plain, Known: entries})
	}
	return true
}

// readOpened reads a file on disk, and offers its entries to the cache. opened is its stamp from before the read.
func (w *walker) readOpened(it item, c content, opened stamp.Stamp) {
	first := w.emitted
	part, isPart := format.PartOf(c.path)
	if w.standsAlone = w.known != nil && it.link == "" && !isPart && !w.names.has(it.name); isPart {
		w.settle(it, w.readPart(it, c, part))
	} else {
		w.settle(it, w.unwrap(it, c))
	}
	if w.standsAlone {
		w.known.Keep(cache.File{Label: it.name, Stamp: opened, Plain: w.wasPlain, First: first, End: w.emitted}, c.path)
	}
}
