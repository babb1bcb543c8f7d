// Package upload reads a request to enqueue: its options, and its files as they arrive.
package upload

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"

	"github.com/puzzleq/puzzleq/internal/source"
)

const (
	// maxFields bounds the bytes of a form's fields together.
	maxFields = 64 << 10
	// The names of the form fields for one file and for several.
	oneFile, severalFiles = "file", "files"
	unnamed               = "upload"
)

// A Mistake is what is wrong with a request, as a sentence for its sender.
type Mistake string

func (m Mistake) Error() string { return string(m) }

const errNoFile = Mistake("No file was sent. Choose one, or send it as the body of the request.")

// An Upload is a [source.Upload] with the parameters that came before its files.
type Upload struct {
	Parameters url.Values
	// Begin, if set, is called before the first file is read.
	Begin func() error

	info    source.UploadInfo
	file    io.Reader
	form    *multipart.Reader // nil if the body is the file
	started bool
}

// Open reads the request's body up to its first file.
func Open(r *http.Request, body io.Reader) (*Upload, error) {
	parameters := r.URL.Query()
	u := &Upload{Parameters: parameters}
	// With any other content type the body is the file, since curl labels even a raw body as a URL-encoded form.
	if kind, details, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind == "multipart/form-data" {
		u.form = multipart.NewReader(body, details["boundary"])
		return u, u.openForm()
	}
	buffered := bufio.NewReader(body)
	if _, err := buffered.Peek(1); errors.Is(err, io.EOF) && !parameters.Has("filename") {
		return nil, errNoFile
	}
	u.file, u.info.First = buffered, cmp.Or(parameters.Get("filename"), unnamed)
	return u, nil
}

func (u *Upload) openForm() error {
	for room := int64(maxFields); ; {
		part, name, err := u.nextPart()
		switch {
		case isEnd(err):
			return errNoFile
		case err != nil:
			return err
		case name != "" && isOfSeveral(part) && u.Parameters.Has("filename"):
			return Mistake(`The option filename names one file, so it cannot be used with the form field "files".`)
		case name != "":
			u.file, u.info = part, source.UploadInfo{First: cmp.Or(u.Parameters.Get("filename"), name), Several: isOfSeveral(part)}
			return nil
		}
		value, err := io.ReadAll(io.LimitReader(part, room))
		if room -= int64(len(part.FormName()) + len(value) + 1); room <= 0 {
			return Mistake(fmt.Sprintf("The field %q is too long. If it is a file, send it with its name, as curl -F file=@NAME does.", part.FormName()))
		}
		if err != nil {
			return badForm(err)
		}
		// A phone's keyboard puts a space after each word.
		if value = bytes.TrimSpace(value); len(value) > 0 {
			u.Parameters.Add(part.FormName(), string(value))
		}
	}
}

// nextPart returns the form's next part, and its file name if it is a file.
// Unlike [multipart.Part.FileName], the name keeps its folders.
func (u *Upload) nextPart() (part *multipart.Part, file string, err error) {
	if part, err = u.form.NextPart(); isEnd(err) {
		return nil, "", io.EOF
	} else if err != nil {
		return nil, "", badForm(err)
	}
	_, details, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	file, named := details["filename"] // a browser sends an empty name if no file was chosen
	if !named && (part.FormName() == oneFile || isOfSeveral(part)) {
		file = unnamed
	}
	return part, formEscapes.Replace(file), nil
}

// formEscapes undoes the escaping that browsers apply to a file's name in a form.
var formEscapes = strings.NewReplacer("%22", `"`, "%0D", "\r", "%0A", "\n")

func isOfSeveral(part *multipart.Part) bool {
	return strings.TrimSuffix(part.FormName(), "[]") == severalFiles
}

// isEnd reports whether err is a bare io.EOF, the proper end of a form. A form that is cut short gives a wrapped one.
func isEnd(err error) bool { return errors.Is(err, io.EOF) && errors.Unwrap(err) == nil }

func badForm(err error) error {
	return Mistake(fmt.Sprintf("The form is damaged or cut short (%v). Send it again.", err))
}

// Describe tells what is known before the first file is read.
func (u *Upload) Describe() source.UploadInfo { return u.info }

func (u *Upload) Read(p []byte) (int, error) {
	n, err := u.file.Read(p)
	if u.form != nil && err != nil && !isEnd(err) {
		err = badForm(err)
	}
	return n, err
}

// Next moves to the next file.
func (u *Upload) Next() (name string, err error) {
	if !u.started {
		if u.started = true; u.Begin != nil {
			err = u.Begin()
		}
		return u.info.First, err
	}
	// An archive's reader may stop before the last byte. Read the rest, to find out whether the upload was cut short.
	if _, err := io.Copy(io.Discard, u); err != nil || u.form == nil {
		return "", cmp.Or(err, io.EOF)
	}
	for {
		part, name, err := u.nextPart()
		if u.file = part; name != "" || err != nil {
			return name, err
		}
		if n, _ := io.CopyN(io.Discard, part, 1); n > 0 {
			return "", Mistake(fmt.Sprintf("The field %q follows a file, and so came too late. Put it first, or in the query, and send the form again.", part.FormName()))
		}
	}
}
