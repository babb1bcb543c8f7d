package check

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/solver"
)

// outputs are the files that one solution has written. They do not go through [naming.Pair], which
// prefers an expected answer to a program's own output, and so would pass a copy of the tests.
type outputs struct {
	list *source.List
	name string // of their folder or archive
	// byStem has each file by its path without the extension.
	byStem map[string]*naming.Entry
	// trouble says what of the rest could not be read.
	trouble string
	// An input's path has inputTop where that of its output has outputTop.
	inputTop, outputTop string
}

func readOutputs(ctx context.Context, spec source.Spec, progress func(files int)) (*outputs, error) {
	list, err := source.Read(ctx, spec, true, progress)
	if err != nil {
		return nil, err
	}
	o := &outputs{list: list, byStem: map[string]*naming.Entry{}}
	o.name, _ = spec.Name()
	answers, hasBoth := map[string]*naming.Entry{}, false
	for _, e := range list.Entries {
		switch stem, ext := mirror.CutExt(plainName(e.Path)); {
		case strings.EqualFold(ext, ".out") && (e.Role == naming.AsExpected || e.Unreadable):
			o.byStem[stem] = e
		case strings.EqualFold(ext, ".ans") && (e.Role == naming.AsExpected || e.Unreadable):
			answers[stem] = e
		case e.Unreadable:
			o.trouble = "; " + e.Path + " " + e.Reason
		}
	}
	for stem := range answers {
		hasBoth = hasBoth || o.byStem[stem] != nil || o.byStem[stem+".in"] != nil
	}
	// Or else the .ans files are expected answers, and must not stand in for a missing output.
	if !hasBoth {
		maps.Copy(o.byStem, answers)
	}
	return o, nil
}

// plainName is a path without a compression suffix, or the mark of a name that its archive repeats.
func plainName(name string) string {
	name, _ = label.Unnumbered(name)
	return label.Compose(label.TrimCompression(name))
}

// holds reports whether an entry of the sources is one of these, as where a folder of tests has a folder of outputs in it.
func (o *outputs) holds(e *naming.Entry) bool {
	_, inside, _ := strings.Cut("/"+e.Path, "/"+o.name+"/")
	stem, _ := mirror.CutExt(plainName(inside))
	own := o.byStem[stem]
	return own != nil && own.Path == inside && own.Sum == e.Sum
}

// align allows for a folder around all of the tests or all of the outputs, as an archive often has.
func (o *outputs) align(tests []naming.Test) {
	var inputs []string
	for _, t := range tests {
		inputs = append(inputs, plainName(t.Input.Path))
	}
	for _, o.inputTop = range commonFolders(inputs) {
		for _, o.outputTop = range commonFolders(slices.Collect(maps.Keys(o.byStem))) {
			if slices.ContainsFunc(tests, func(t naming.Test) bool { e, _ := o.find(t); return e != nil }) {
				return
			}
		}
	}
	o.inputTop, o.outputTop = "", ""
}

// commonFolders lists those that hold all the paths, from "" down, each with its closing slash.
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

// find takes 1.in.out before 1.out, which the inputs 1.in and 1.txt would share.
func (o *outputs) find(t naming.Test) (_ *naming.Entry, stem string) {
	name := o.outputTop + strings.TrimPrefix(plainName(t.Input.Path), o.inputTop)
	stem, _ = mirror.CutExt(name)
	return cmp.Or(o.byStem[name], o.byStem[stem]), stem
}

func (o *outputs) judge(t naming.Test, result *solver.Result) (Trial, error) {
	e, stem := o.find(t)
	switch {
	case e == nil:
		return Trial{Outcome: NoOutput, Detail: "there is no " + stem + ".out" + o.trouble}, nil
	case e.Unreadable || e.Refusal != "":
		return Trial{Outcome: NoOutput, Detail: e.Path + " " + cmp.Or(e.Reason, e.Refusal), OutputPath: e.Path}, nil
	}
	output, err := o.list.Bytes(e)
	trial := judge(output, result, t.OfOutputs)
	trial.OutputPath = e.Path
	return trial, err
}
