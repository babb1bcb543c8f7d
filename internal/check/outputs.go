package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/solver"
)

// outputs holds the files that one solution has written. They are not matched to inputs by [naming.Pair], which would
// prefer an expected answer to a program's own output.
type outputs struct {
	list  *source.List
	place os.FileInfo // the folder or archive that holds them
	// files holds the entries that may be outputs, by their plainName.
	files     map[string]*naming.Entry
	hasInputs bool
	// clue is a hint to append to the message that an output was not found.
	clue string
	// inputTop and outputTop are folder prefixes. Replacing one by the other turns an input's path into its output's.
	inputTop, outputTop string
}

func readOutputs(ctx context.Context, spec source.Spec, progress func(files int)) (*outputs, error) {
	list, err := source.Read(ctx, spec, source.ReadOptions{Progress: progress})
	if err != nil {
		return nil, err
	}
	o := &outputs{list: list, files: map[string]*naming.Entry{}}
	o.place, _ = os.Stat(spec.Paths[0]) // if this fails, they are unreadable and inside no source
	for _, e := range list.Entries {
		switch {
		case e.Unreadable && e.Size <= solver.MaxFileSize:
			o.files[plainName(e.Path)], o.clue = e, "; "+e.Path+" "+e.Reason
		case e.Unreadable, e.Role == naming.AsExpected:
			o.files[plainName(e.Path)], o.clue = e, cmp.Or(o.clue, "; the outputs have names such as "+e.Path)
		case e.Role == naming.AsInput:
			o.hasInputs = true
		}
	}
	return o, nil
}

// plainName normalises a path for matching. It drops a compression suffix and the number of a name that its archive
// repeats, and puts the extension in lower case.
func plainName(name string) string {
	name, _ = label.Unnumbered(name)
	stem, ext := mirror.CutExt(label.Compose(label.TrimCompression(name)))
	return stem + strings.ToLower(ext)
}

func baseName(e *naming.Entry) string { return path.Base(plainName(e.Path)) }

// align sets inputTop and outputTop, to allow for an extra folder around all of the tests or all of the outputs, as
// archives often have.
func (o *outputs) align(tests []naming.Test) {
	var inputs []string
	for _, t := range tests {
		inputs = append(inputs, plainName(t.Input.Path))
	}
	outputTops := commonFolders(slices.Collect(maps.Keys(o.files)))
	for _, o.inputTop = range commonFolders(inputs) {
		for _, o.outputTop = range outputTops {
			if slices.ContainsFunc(tests, func(t naming.Test) bool { e, _ := o.find(t); return e != nil }) {
				return
			}
		}
	}
	o.inputTop, o.outputTop = "", ""
}

// commonFolders lists the folders that contain all the paths, from "" to the deepest, each with its closing slash.
func commonFolders(paths []string) []string {
	folders := []string{""}
	for len(paths) > 0 {
		above := folders[len(folders)-1]
		next, _, isFolder := strings.Cut(paths[0][len(above):], "/")
		folder := above + next + "/"
		if !isFolder || slices.ContainsFunc(paths, func(p string) bool { return !strings.HasPrefix(p, folder) }) {
			break
		}
		folders = append(folders, folder)
	}
	return folders
}

// find returns the output for a test, or else says why there is none.
func (o *outputs) find(t naming.Test) (output *naming.Entry, whyNone string) {
	input := o.outputTop + strings.TrimPrefix(plainName(t.Input.Path), o.inputTop)
	stem, _ := mirror.CutExt(input)
	names := []string{input + ".out", stem + ".out", input + ".ans", stem + ".ans"}
	if t.Expected != nil {
		names = append(names, path.Join(path.Dir(input), baseName(t.Expected)))
	}
	for _, name := range names {
		if e := o.files[name]; e != nil && o.cameWithTests(e, t) {
			whyNone = e.Path + " counts as the expected answer, because its folder also has inputs; keep outputs in a folder of their own"
		} else if e != nil {
			return e, ""
		}
	}
	return nil, cmp.Or(whyNone, "there is no "+stem+".out"+o.clue)
}

// cameWithTests reports whether e looks like an expected answer that was copied along with the inputs. Otherwise a copy
// of the tests would pass as a correct solution.
func (o *outputs) cameWithTests(e *naming.Entry, t naming.Test) bool {
	name := baseName(e)
	isExpected := t.Expected != nil && e.Sum == t.Expected.Sum && name == baseName(t.Expected)
	return o.hasInputs && (isExpected || path.Ext(name) == ".ans")
}

func (o *outputs) judge(t naming.Test, result *solver.Result) (Trial, error) {
	e, whyNone := o.find(t)
	switch {
	case e == nil:
		return Trial{Outcome: NoOutput, Detail: whyNone}, nil
	case e.Size > solver.MaxFileSize:
		return Trial{Outcome: Wrong, Detail: fmt.Sprintf("printed more than %d MiB", solver.MaxFileSize>>20), OutputPath: e.Path}, nil
	case e.Unreadable || e.Refusal != "":
		return Trial{Outcome: NoOutput, Detail: e.Path + " " + cmp.Or(e.Reason, e.Refusal), OutputPath: e.Path}, nil
	}
	output, err := o.list.Bytes(e)
	trial := judge(output, result, t.OfOutputs)
	trial.OutputPath = e.Path
	return trial, err
}

// aroundOutputs is a [source.Guide] that leaves the outputs out of the sources, where they would count as expected
// answers. It keeps a folder of outputs that also has inputs, or those tests would be lost.
type aroundOutputs []*outputs

func (all aroundOutputs) Folder(path string, _ bool) (children []string, narrow bool) {
	return nil, !all.File(path, "")
}

func (all aroundOutputs) File(path, _ string) (wanted bool) {
	info, err := os.Stat(path)
	return err != nil || !slices.ContainsFunc(all, func(o *outputs) bool { return !o.hasInputs && os.SameFile(info, o.place) })
}
