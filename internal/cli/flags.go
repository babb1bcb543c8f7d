package cli

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// Formats beyond those of package table.
const (
	judgeFormat table.Format = "judge"
	junitFormat table.Format = "junit"
	svgFormat   table.Format = "svg"
)

// A parsedFlag is a flag that checks its value as it is set.
type parsedFlag struct {
	kind, text string
	parse      func(string) error
}

func (f *parsedFlag) Type() string   { return f.kind }
func (f *parsedFlag) String() string { return f.text }

func (f *parsedFlag) Set(text string) error {
	f.text = text
	return f.parse(text)
}

// choiceFlag adds a flag that takes one of a few words. Its default is *value.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	cmd.Flags().Var(&parsedFlag{"string", string(*value), func(text string) error {
		if *value = T(text); !slices.Contains(words, text) {
			return errors.New("choose one of " + strings.Join(words, ", "))
		}
		return nil
	}}, name, usage+": "+strings.Join(words, ", "))
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func formatFlag(cmd *cobra.Command, format *table.Format, more ...table.Format) {
	if *format == "" {
		*format = table.Table
	}
	choiceFlag(cmd, format, "format", "output format", append([]table.Format{table.Table, table.CSV, table.JSON}, more...)...)
}

func kindFlag(cmd *cobra.Command, kind *solver.Kind) {
	choiceFlag(cmd, kind, "kind", "read every input as this puzzle, whatever it looks like", solver.Kinds()...)
}

// settingsFlags adds the flags that a batch remembers. Each replaces the remembered value, so an empty one clears it.
func settingsFlags(cmd *cobra.Command, o *enqueue.Options, remembered string) {
	flags := cmd.Flags()
	flags.Var(&parsedFlag{"stringArray", "", func(rule string) error {
		if o.Forget.Answers = true; rule != "" {
			o.Answers = append(o.Answers, rule)
		}
		return nil
	}}, "answers", "find expected answers by the rule `INPUT=ANSWER`, as in 'q/*.dat=key/r*.txt'; may be repeated"+remembered)
	flags.Var(&parsedFlag{"string", "", func(dir string) error {
		o.Root, o.Forget.Root = dir, true
		return nil
	}}, "root", "store paths relative to `DIR`"+remembered)

	kindFlag(cmd, &o.Kind)
	flag := flags.Lookup("kind")
	choose := flag.Value.Set
	flag.Usage += remembered
	flag.Value = &parsedFlag{"string", "", func(kind string) error {
		if o.Kind, o.Forget.Kind = "", true; kind == "" {
			return nil
		}
		return choose(kind)
	}}
}

// positiveFlag adds a flag for a whole number from 1. A default of 0 is not shown.
func positiveFlag(cmd *cobra.Command, value *int, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"int", strconv.Itoa(*value), func(text string) error {
		n, err := strconv.ParseInt(text, 10, 32)
		if *value = int(n); err != nil || n < 1 {
			return errors.New("give a whole number from 1")
		}
		return nil
	}}, name, usage)
}

func durationFlag(cmd *cobra.Command, value *time.Duration, name, shownDefault, usage string) {
	cmd.Flags().Var(&parsedFlag{"duration", shownDefault, func(text string) (err error) {
		if *value, err = parseDuration(text); err != nil || *value <= 0 {
			return errors.New("give a positive time with its unit, such as 500ms, 10m, 12h or 30d")
		}
		return nil
	}}, name, usage)
}

// rangeFlag adds a flag for N or MIN-MAX. Its default is *value.
func rangeFlag(cmd *cobra.Command, value *solver.Range, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"range", fmt.Sprintf("%d-%d", value.Min, value.Max), func(text string) error {
		least, most, isRange := strings.Cut(text, "-")
		if !isRange {
			most = least
		}
		var minErr, maxErr error
		value.Min, minErr = strconv.Atoi(least)
		value.Max, maxErr = strconv.Atoi(most)
		if minErr != nil || maxErr != nil || value.Min < 1 || value.Min > value.Max {
			return errors.New("give a whole number from 1, or the least and the most, such as 1-20")
		}
		return nil
	}}, name, usage)
}

// parseDuration adds days and weeks to the units of package time.
func parseDuration(text string) (time.Duration, error) {
	for suffix, hours := range map[string]float64{"d": 24, "w": 7 * 24} {
		if number, found := strings.CutSuffix(text, suffix); found {
			n, err := strconv.ParseFloat(number, 64)
			if err != nil {
				return 0, err
			}
			return time.ParseDuration(fmt.Sprintf("%fh", n*hours))
		}
	}
	return time.ParseDuration(text)
}

func sizeFlag(cmd *cobra.Command, value *int64, least uint64, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"size", humanize.IBytes(uint64(*value)), func(text string) error {
		n, err := humanize.ParseBytes(text)
		if *value = int64(n); err != nil || n < least || n > 1<<60 {
			return fmt.Errorf("give a size from %s, such as 512MiB or 4GiB", strings.Replace(humanize.IBytes(least), ".0 ", "", 1))
		}
		return nil
	}}, name, usage)
}

// addressFlag adds a flag for where to listen. It may be empty only if its default, *value, is.
func addressFlag(cmd *cobra.Command, value *string, name, usage string) {
	optional := *value == ""
	cmd.Flags().Var(&parsedFlag{"string", *value, func(text string) error {
		_, port, err := net.SplitHostPort(text)
		if err == nil {
			_, err = strconv.ParseUint(port, 10, 16)
		}
		if *value = text; err != nil && (text != "" || !optional) {
			return errors.New("give HOST:PORT, such as 127.0.0.1:9090, with a port up to 65535")
		}
		return nil
	}}, name, usage)
}

func priorityFlag(cmd *cobra.Command, priority *store.Priority) {
	choiceFlag(cmd, priority, "priority", "set the batch's priority (a new batch has normal)", store.Priorities()...)
}

func policyFlags(cmd *cobra.Command, policy *store.Policy) {
	*policy = store.Policy{Timeout: store.DefaultTimeout, MaxAttempts: store.DefaultMaxAttempts}
	priorityFlag(cmd, &policy.Priority)
	durationFlag(cmd, &policy.Timeout, "timeout", strings.TrimSuffix(policy.Timeout.String(), "0s"), "time limit for solving one file")
	positiveFlag(cmd, &policy.MaxAttempts, "max-attempts", "how often to try a file that times out or crashes")
}

// arguments checks the number of arguments; a negative most means any.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		usage := cmd.Parent().CommandPath() + " " + cmd.Use
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing: %s", usage)
		case most >= 0 && len(args) > most:
			return fmt.Errorf("%q is one argument too many: %s", args[most], usage)
		}
		return nil
	}
}

func optional(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}
