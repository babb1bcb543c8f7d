// Package check gives the same verdicts as a run, but needs no server and stores nothing. It also judges solutions: a
// program, or the output files that one has written.
//
// A program runs with the user's rights, so only the command line may import this package.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/plan"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const otherKind = "left out by --kind"

// ErrStrayOutputs reports a source that was more likely meant as one of [Options.Outputs].
var ErrStrayOutputs = errors.New("is named as a source of tests, but has only outputs")

// Options says what to check.
type Options struct {
	// Sources may be empty. If there is a solution, Sources.Kind is the puzzle that it solves, and the tests of the
	// other puzzle are skipped.
	Sources source.Spec
	// Random generates further inputs for Program, unless Random.Files is 0.
	Random solver.Series
	// Program is tried on each input, unless it has no Args.
	Program Program
	// Outputs are folders or archives, each with the outputs of one solution.
	Outputs     []string
	Concurrency int
}

// HasSources reports whether there are any files to read.
func (o Options) HasSources() bool { return len(o.Sources.Paths) > 0 || o.Sources.List != nil }

// Solutions returns the names of the solutions, in the order of [File.Trials].
func (o Options) Solutions() []string {
	if len(o.Program.Args) > 0 {
		return []string{o.Program.String()}
	}
	return o.Outputs
}

// A Check holds tests that have been read and paired. The caller must close it.
type Check struct {
	Options
	// Tally accounts for every file of the sources, as a first run would.
	Tally    store.Tally
	Warnings []string

	list    *source.List
	tests   []naming.Test
	outputs []*outputs
}

// A File is the result of checking one input.
type File struct {
	// File is as a run would store it, without the answers.
	store.File
	Generated bool
	// Trials has one trial for each solution.
	Trials []Trial

	index int
}

// Open reads the sources and the outputs. It calls progress with the number of files read, which starts again for each
// of the outputs and for the sources.
func Open(ctx context.Context, options Options, progress func(files int)) (*Check, error) {
	c := &Check{Options: options, list: new(source.List)}
	for _, path := range c.Outputs {
		o, err := readOutputs(ctx, source.Spec{Paths: []string{path}, MaxExpansion: c.Sources.MaxExpansion}, progress)
		if err != nil {
			c.Close()
			return nil, err
		}
		c.outputs = append(c.outputs, o)
	}
	if c.HasSources() {
		if err := c.readTests(ctx, progress); err != nil {
			c.Close()
			return nil, err
		}
	}
	return c, nil
}

func (c *Check) readTests(ctx context.Context, progress func(files int)) error {
	spec, choosesKind := c.Sources, c.Sources.Kind != "" && len(c.Solutions()) > 0
	if choosesKind {
		spec.Kind = ""
	}
	if len(c.outputs) > 0 {
		spec.Guide = aroundOutputs(c.outputs)
	}
	list, err := source.Read(ctx, spec, source.ReadOptions{Progress: progress})
	if err != nil {
		return err
	}
	c.list = list
	pairing := naming.Pair(list.Entries, spec.Rules)
	if len(c.outputs) > 0 {
		if err := refuseStrayOutputs(list, pairing.Tests); err != nil {
			return err
		}
	}
	if choosesKind {
		keepKind(&pairing, c.Sources.Kind)
	}
	changes := plan.Plan(plan.Batch{}, pairing, plan.Options{Rules: spec.Rules, Sources: list.Sources})
	c.tests, c.Tally, c.Warnings = pairing.Tests, changes.Tally, changes.Warnings
	for _, o := range c.outputs {
		o.align(c.tests)
	}
	return nil
}

// refuseStrayOutputs fails if a folder or archive among the sources has answers, but no file of any test. That happens
// when a shell pattern after one --outputs expands to several names, and those solutions would not be judged.
func refuseStrayOutputs(list *source.List, tests []naming.Test) error {
	idle := maps.Clone(list.Sources)
	for _, t := range tests {
		for _, e := range []*naming.Entry{t.Input, cmp.Or(t.Expected, t.Input)} {
			for folder := range naming.FoldersAbove(e.Path) {
				delete(idle, folder)
			}
		}
	}
	for _, e := range list.Entries {
		for folder := range naming.FoldersAbove(e.Path) {
			if idle[folder] && folder != "" && e.Role == naming.AsExpected {
				return fmt.Errorf("%s %w; give each solution its own --outputs", folder, ErrStrayOutputs)
			}
		}
	}
	return nil
}

func keepKind(p *naming.Pairing, kind solver.Kind) {
	p.Tests = slices.DeleteFunc(p.Tests, func(t naming.Test) bool {
		if !t.Input.Puzzle || t.Input.Kind == "" || t.Input.Kind == kind {
			return false
		}
		if p.Skips = append(p.Skips, naming.Skip{Path: t.Input.Path, Reason: otherKind}); t.Expected != nil {
			p.Skips, p.Answers = append(p.Skips, naming.Skip{Path: t.Expected.Path, Reason: otherKind}), p.Answers-1
		}
		return true
	})
}

// Close releases the temporary files.
func (c *Check) Close() {
	c.list.Close()
	for _, o := range c.outputs {
		o.list.Close()
	}
}

// Files returns the number of inputs, including the generated ones.
func (c *Check) Files() int { return len(c.tests) + c.Random.Files }

// Each checks the inputs concurrently, and visits them in order of path, followed by the generated ones. It stops at a
// generated input on which the program is too slow, since the later, larger ones could each take as long.
func (c *Check) Each(ctx context.Context, visit func(File) error) error {
	errEnough := errors.New("enough")
	err := inOrder(ctx, c.Files(), c.Concurrency, c.examine, func(f File) error {
		if err := visit(f); err != nil || !f.Generated || f.Trials[0].Outcome != TooSlow {
			return err
		}
		return errEnough
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// load returns a test and the bytes of its input. For an input over the size limit it returns [solver.TooLarge].
func (c *Check) load(index int) (naming.Test, []byte, error) {
	if n := index - len(c.tests); n >= 0 {
		kind, input := c.Random.File(n)
		return naming.Test{Input: &naming.Entry{Path: "random/" + Stem(c.Random, kind, n) + ".in", Note: naming.NoteOf(kind)}}, input, nil
	}
	t := c.tests[index]
	if t.Input.Size > solver.MaxFileSize {
		return t, nil, solver.TooLarge()
	}
	input, err := c.list.Bytes(t.Input)
	return t, input, err
}

// Stem names file n of a series, without an extension. The names of one kind sort in the order of the series.
func Stem(s solver.Series, kind solver.Kind, n int) string {
	return fmt.Sprintf("%s-%0*d", kind, len(fmt.Sprint(s.Files)), n+1)
}
