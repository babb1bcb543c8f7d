package text

// maxWarnings keeps a file with a million odd pairs from storing a million notes.
const maxWarnings = 20

// warnings collects a file's warnings, up to a cap.
type warnings struct {
	kept         []Warning
	dropped      int
	firstDropped Warning
	end          *Warning
}

// Warn records a warning, or counts it if there are too many already.
func (w *warnings) Warn(line, column int, message string) {
	warning := Warning{Line: line, Column: column, Message: message}
	if len(w.kept) < maxWarnings {
		w.kept = append(w.kept, warning)
	} else if w.dropped++; w.dropped == 1 {
		w.firstDropped = warning
	}
}

// WarnEnd records that the file ends oddly. The cap never hides this warning,
// since it may mean that cases were lost.
func (w *warnings) WarnEnd(line, column int, message string) {
	w.end = &Warning{Line: line, Column: column, Message: message}
}

// Ended reports whether WarnEnd was called, after which nothing is left to read.
func (w *warnings) Ended() bool { return w.end != nil }

// Warnings returns the warnings in the order of the file.
func (w *warnings) Warnings() []Warning {
	all := w.kept
	if w.dropped > 0 {
		summary := w.firstDropped
		summary.Message = "and " + Count(w.dropped, "more warning")
		all = append(all, summary)
	}
	if w.end != nil {
		all = append(all, *w.end)
	}
	return all
}
