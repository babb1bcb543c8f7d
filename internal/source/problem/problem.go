// Package problem marks the errors whose words are meant for the user.
package problem

import (
	"errors"
	"io"

	"github.com/puzzleq/puzzleq/internal/label"
)

// An Error says what is wrong with a file and what to do about it. It is safe to print after the file's label.
type Error struct {
	message string
	cause   error
}

func (e *Error) Error() string { return e.message }
func (e *Error) Unwrap() error { return e.cause }

// New returns an [Error].
func New(message string) error { return &Error{message: message} }

// Wrap returns an [Error] that wraps cause, but leaves the text of cause out of its message.
func Wrap(cause error, message string) error { return &Error{message, cause} }

// Detail returns a library's error text, shortened and escaped, since it may quote any amount of an archive.
func Detail(err error) string {
	const maxLength = 200
	text := err.Error()
	return label.Escape(text[:min(len(text), maxLength)])
}

// IsEOF tells a clean end from an error that merely wraps one.
func IsEOF(err error) bool { return errors.Is(err, io.EOF) && errors.Unwrap(err) == nil }

// IgnoreEOF returns nil for a clean end.
func IgnoreEOF(err error) error {
	if IsEOF(err) {
		return nil
	}
	return err
}
