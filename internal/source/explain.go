package source

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/puzzleq/puzzleq/internal/source/archive"
	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/source/problem"
)

var (
	errNoDownload   = problem.New("is named like an archive, but holds something else; copy or download it again")
	errNotArchive   = problem.New("is damaged, or packed in an unknown format; copy or download it again, or unpack it and use the unpacked files")
	errTooDeep      = problem.New(fmt.Sprintf("is an archive nested more than %d deep; unpack the outer ones first", maxDepth))
	errLinkLoop     = problem.New("is a symlink loop; remove or exclude the link")
	errDanglingLink = problem.Wrap(fs.ErrNotExist, "is a symlink to a file that does not exist; mend, remove or exclude it")
	errLostHardLink = problem.Wrap(fs.ErrNotExist, "is a hard link to a file that its archive lacks; pack it again, or exclude the link")
	errListHasNUL   = problem.New("holds NUL bytes; if they separate the paths, add --null")
	errListLine     = problem.New("holds a line too long to be a path; check the list, and whether --null fits it")
	errSamePath     = problem.New("would share its path in the batch with another source; give --root with a folder above both")
	// ErrOutsideRoot reports a source outside [Spec.Root]. Labels are relative to the root, so it cannot have one.
	ErrOutsideRoot = problem.New("lies outside --root; leave it out, or set --root to a folder that contains it")
)

func unsupportedFormat(f *format.Format) error {
	return problem.New(fmt.Sprintf("is %s, which is not supported; unpack it with %s, and use the unpacked files", f.Name, f.Tool))
}

// explain puts any error from reading into words for the user.
func explain(err error) error {
	switch known := archive.Explain(err); {
	case known != nil:
		return known
	case errors.Is(err, syscall.ELOOP):
		return errLinkLoop
	case errors.Is(err, bufio.ErrTooLong):
		return errListLine
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return problem.Wrap(err, "cannot be read: "+problem.Detail(failure.Err)+"; check the path and its permissions")
	}
	return problem.Wrap(err, "is damaged ("+problem.Detail(err)+"); copy or download it again")
}
