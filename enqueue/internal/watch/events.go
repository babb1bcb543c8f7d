package watch

import (
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"

	"github.com/puzzleq/puzzleq/internal/source/stamp"
)

// events gathers the paths at which something may have changed.
type events struct {
	notifier *fsnotify.Watcher // nil if there are no events from the system
	folders  map[string]stamp.Identity
	complain func(error)
	receiver sync.WaitGroup
	woken    chan struct{} // has a value after each add

	mu    sync.Mutex
	paths map[string]bool
}

// newEvents subscribes to file system events, but only on Linux. With kqueue, as on macOS, each watched file would
// take a descriptor, and a large folder would leave none for reading.
func newEvents(system string, log *slog.Logger) *events {
	var once sync.Once
	e := &events{folders: map[string]stamp.Identity{}, paths: map[string]bool{}, woken: make(chan struct{}, 1)}
	e.complain = func(err error) {
		once.Do(func() {
			log.Warn("Linux cannot watch all the folders, so some changes will be noticed late; raise the limits in fs.inotify with sysctl", "error", err)
		})
	}
	if system != "linux" {
		return e
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		e.complain(err)
		return e
	}
	e.notifier = notifier
	e.receiver.Go(func() {
		for event := range notifier.Events {
			e.add(filepath.Clean(event.Name))
		}
	})
	e.receiver.Go(func() {
		for err := range notifier.Errors {
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				e.add("/")
			} else {
				log.Debug("an event may be lost, which the rescan makes up for", "error", err)
			}
		}
	})
	return e
}

func (e *events) close() {
	if e.notifier != nil {
		_ = e.notifier.Close()
	}
	e.receiver.Wait()
}

func (e *events) add(path string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.paths[path] = true
	select {
	case e.woken <- struct{}{}:
	default:
	}
}

func (e *events) take() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	paths := slices.Collect(maps.Keys(e.paths))
	if len(paths) > 0 {
		e.paths = map[string]bool{}
	}
	return paths
}

// follow subscribes to a folder's events. A skipped folder, such as .git, is left to the rescan.
func (e *events) follow(folder string, skipped bool) {
	if _, known := e.folders[folder]; known {
		return
	}
	s := stampOf(folder)
	if !s.Exists() {
		return
	}
	e.folders[folder] = s.ID
	if skipped || e.notifier == nil {
		return
	}
	// The walk reports a folder that has gone or cannot be read.
	if err := e.notifier.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
		e.complain(err)
	}
}

// forget unsubscribes from the folders in a selection, and reports whether there were any. Without this, a folder that
// has moved would keep sending events under its old path, even after being added again.
func (e *events) forget(s selection) (found bool) {
	for path := range s.paths {
		if _, known := e.folders[path]; known || path == "" {
			found = true
		}
	}
	if !found {
		return false
	}
	for folder := range e.folders {
		if s.has(folder) {
			delete(e.folders, folder)
			if e.notifier != nil {
				_ = e.notifier.Remove(folder) // fails if the watch has already ended
			}
		}
	}
	return true
}
