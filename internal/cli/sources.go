package cli

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/source"
)

const sourceHelp = `A SOURCE is a folder, an archive (zip, tar, 7z or RAR, also compressed or nested),
a file, or - for standard input. An input is checked against the expected answer
that is named like it, such as 1.ans for 1.in.`

// sourceFlags say what run, enqueue and check read.
type sourceFlags struct {
	options   enqueue.Options
	filesFrom string
}

func (f *sourceFlags) addChoices(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&f.filesFrom, "files-from", "", "read more sources from `FILE`, one on each line; - is standard input")
	flags.BoolVarP(&o.Null, "null", "0", false, "paths in --files-from end with NUL, as from find -print0")
	flags.StringArrayVar(&o.Include, "include", nil, "take only inputs that match `GLOB`; may be repeated")
	flags.StringArrayVar(&o.Exclude, "exclude", nil, "skip files and folders that match `GLOB`; may be repeated")
	flags.BoolVar(&o.SkipOthers, "skip-others", false, "skip inputs of other puzzles, which would count as invalid")
	flags.Int64Var(&o.MaxExpansion, "max-expansion", source.DefaultMaxExpansion, "refuse an archive that expands to more than this many times its size; 0 for no limit")
}

// complete puts the sources into the options, and checks those.
func (f *sourceFlags) complete(args []string, stdin io.Reader) (closeList func(), err error) {
	o, closeList := &f.options, func() {}
	o.Paths, o.Stdin = args, stdin
	switch {
	case len(args) == 0 && f.filesFrom == "":
		return nil, usagef("name a SOURCE: a folder, an archive, a file, or - for standard input")
	case o.Null && f.filesFrom == "":
		return nil, usagef("--null goes with --files-from")
	case o.MaxExpansion < 0:
		return nil, usagef("--max-expansion takes a factor from 1, or 0 for no limit")
	case f.filesFrom == "-" && slices.Contains(args, "-"):
		return nil, usagef("standard input cannot be both a source and the list of --files-from")
	case f.filesFrom == "-":
		o.List = stdin
	case f.filesFrom != "":
		list, err := os.Open(f.filesFrom)
		if err != nil {
			return nil, usageError{err}
		}
		o.List, closeList = list, func() { list.Close() }
	}
	if o.MaxExpansion == 0 {
		o.MaxExpansion = -1
	}
	if err := o.Validate(); err != nil {
		closeList()
		return nil, usageError{err}
	}
	return closeList, nil
}
