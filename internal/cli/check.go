package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/check"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
)

const programAfterDashes = "A program goes after --, as in: puzzleq check tests -- ./a.out"

type checkFlags struct {
	sourceFlags
	check      check.Options
	strict     bool
	format     table.Format
	save       string
	shrinkTime time.Duration
}

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [SOURCE...] [-- PROGRAM [ARGUMENT...]]",
		Short: "Check expected answers, a program or its outputs",
		Long: `Check the expected answers of some tests, as run does, but store nothing.

With a PROGRAM, give it each input on standard input, and compare what it prints
with the right answer. If it fails, look for the smallest input on which it does.
The program runs with your rights and in no sandbox. No shell reads its arguments.

` + sourceHelp,
		Example: `  puzzleq check tests
  puzzleq check tests -- ./a.out
  puzzleq check tests --outputs v1 --outputs v2
  puzzleq check --random 500 --kind game --save bad.in -- python3 game.py`,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash == len(args) {
				return errors.New("name a PROGRAM after --")
			} else if dash >= 0 {
				flags.check.Program.Args = args[dash:]
			}
			return flags.validate(cmd, len(args) > len(flags.check.Program.Args) || flags.filesFrom != "")
		},
		RunE: a.action(func(ctx context.Context, args []string) error {
			return a.check(ctx, args[:len(args)-len(flags.check.Program.Args)], flags)
		}),
	}
	o := &flags.check
	o.Program.Timeout, o.Concurrency, flags.shrinkTime = 10*time.Second, runtime.GOMAXPROCS(0), 30*time.Second
	flags.addChoices(cmd)
	settingsFlags(cmd, &flags.options, "")
	cmd.Flags().Lookup("kind").Usage = "the puzzle that the program solves, which skips the other's tests; with no program or outputs, read every input as this puzzle: maze, game"
	strictFlag(cmd, &flags.strict)
	formatFlag(cmd, &flags.format, junitFormat)
	seriesFlags(cmd, &o.Random)
	positiveFlag(cmd, &o.Random.Files, "random", "try the program on this many generated files, small ones first")
	positiveFlag(cmd, &o.Concurrency, "concurrency", "how many files to check at once")
	durationFlag(cmd, &o.Program.Timeout, "timeout", "10s", "time limit for the program on one file")
	durationFlag(cmd, &flags.shrinkTime, "shrink-time", "30s", "time limit for finding the smallest failing input")
	cmd.Flags().StringArrayVar(&o.Outputs, "outputs", nil, "judge the outputs in `DIR` or an archive, as 1.out or 1.ans for 1.in; may be repeated")
	cmd.Flags().StringVar(&flags.save, "save", "", "write the smallest failing input to `FILE`, which must not exist")
	return cmd
}

// validate refuses flags that would have no effect.
func (f *checkFlags) validate(cmd *cobra.Command, hasSources bool) error {
	o, given := &f.check, cmd.Flags().Changed
	for _, name := range []string{"random", "save", "timeout", "shrink-time"} {
		if given(name) && len(o.Program.Args) == 0 {
			return fmt.Errorf("--%s needs a program. %s", name, programAfterDashes)
		}
	}
	for _, name := range []string{"seed", "cases", "side"} {
		if given(name) && !given("random") {
			return fmt.Errorf("--%s goes with --random", name)
		}
	}
	for _, name := range []string{"include", "exclude", "answers", "root", "null", "skip-others", "max-expansion"} {
		if given(name) && !hasSources {
			return fmt.Errorf("--%s goes with a SOURCE", name)
		}
	}
	switch o.Random.Kind = f.options.Kind; {
	case len(o.Outputs) > 0 && len(o.Program.Args) > 0:
		return errors.New("give either a program or --outputs")
	case slices.Contains(o.Outputs, "-"):
		return errors.New("--outputs takes a folder or an archive, not standard input")
	case given("save") && (f.save == "" || f.save == "-"):
		return errors.New("--save takes the name of a new file")
	case given("random") && o.Random.Kind == "":
		return fmt.Errorf("--random needs --kind, to say which puzzle the program solves: one of %v", solver.Kinds())
	case given("random"):
		return o.Random.Validate()
	}
	return nil
}

// check reports wrong usage before it reads a source or runs the program.
func (a *app) check(ctx context.Context, sources []string, flags checkFlags) error {
	o := &flags.check
	if len(sources) > 0 || flags.filesFrom != "" || o.Random.Files == 0 {
		closeList, err := flags.complete(sources, a.stdin)
		if errors.Is(err, fs.ErrNotExist) && len(sources) > 1 && len(o.Solutions()) == 0 {
			return hintedError{err, programAfterDashes}
		} else if err != nil {
			return err
		}
		defer closeList()
	}
	if len(o.Solutions()) == 0 {
		if i := slices.IndexFunc(sources, isProgram); i >= 0 {
			return hintedError{usagef("%s is a program, not a test", sources[i]), programAfterDashes}
		}
	}
	o.Sources = flags.spec()
	for _, path := range o.Outputs {
		if err := (source.Spec{Paths: []string{path}}).Validate(); err != nil {
			return usagef("--outputs %w", err)
		}
	}
	if len(o.Program.Args) > 0 {
		if err := cmp.Or(o.Program.Find(), checkSavePath(flags.save)); err != nil {
			return err
		}
	}
	paceCollector()
	a.outlastReader()
	return (&checking{app: a, flags: flags}).run(ctx)
}

// isProgram reports a compiled program or a script. Named as a source, it might be skipped, and the check would pass without it.
func isProgram(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, headSize)) // reading it as a source reports a failure
	return naming.IsProgram(head) || bytes.HasPrefix(head, []byte("#!"))
}

// spec says what to read. The options must have been validated.
func (f *checkFlags) spec() source.Spec {
	o := f.options
	rules, _ := naming.NewRules(o.Include, o.Exclude).WithAnswers(o.Answers)
	rules.SkipOthers = o.SkipOthers
	return source.Spec{Paths: o.Paths, Stdin: o.Stdin, List: o.List, Null: o.Null, Root: o.Root, Rules: rules, MaxExpansion: o.MaxExpansion, Kind: o.Kind}
}

func checkSavePath(path string) error {
	if path == "" {
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return usagef("%s already exists, and --save replaces no file; delete it, or name another", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return usagef("--save %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}
