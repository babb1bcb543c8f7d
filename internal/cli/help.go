package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// helpWidth is where the description of a flag wraps.
const helpWidth = 100

// A commandGroup is a heading of the main help, with its commands in the order of need.
type commandGroup struct {
	title    string
	commands []*cobra.Command
}

// A flagGroup is a heading of a command's help. Its flags are names, separated by spaces.
type flagGroup struct{ title, flags string }

// The groups that several commands share.
var (
	choosingSources = flagGroup{"Choosing the files", "include exclude skip-others files-from null"}
	readingSources  = flagGroup{"Reading the files", "answers kind root max-expansion reread"}
	solvingFiles    = flagGroup{"Solving", "timeout max-attempts priority concurrency memory drain"}
	choosingStored  = flagGroup{"Choosing the files", "problems path kind state verdict cause warnings missing skip-others limit"}
	choosingPast    = flagGroup{"Looking back", "run as-of"}
)

// flagGroups has the headings of the commands that have many flags. A name that a command lacks is left out.
var flagGroups = map[string][]flagGroup{
	"run": {
		{"Everyday flags", "name sync strict dry-run format"}, choosingSources, readingSources,
		{"Running unattended", "watch settle scope note"}, solvingFiles, {"Logs and metrics", "log-level log-format metrics-addr"},
	},
	"enqueue": {{"Everyday flags", "name wait sync strict dry-run format scope note"}, choosingSources, readingSources, solvingFiles},
	"check": {
		{"Everyday flags", "kind strict format outputs"}, {"Running a program", "timeout save shrink-time concurrency"},
		{"Generating tests", "random seed cases side"}, choosingSources, readingSources,
	},
	"results": {{"Everyday flags", "problems strict format out force"}, choosingStored, choosingPast},
	"export":  {{"Everyday flags", "clean force dry-run strict"}, choosingStored, choosingPast},
	"retry":   {{"Choosing the files", "all cause stale all-batches dry-run"}, {"Reporting", "wait strict scope format note"}, solvingFiles},
}

// usage writes the part of a command's help that follows its description. Cobra's own sorts commands and flags by name.
func usage(rootGroups []commandGroup) func(*cobra.Command) error {
	return func(cmd *cobra.Command) error {
		var text strings.Builder
		fmt.Fprintf(&text, "Usage:\n  %s\n", cmd.UseLine())
		if cmd.HasExample() {
			fmt.Fprintf(&text, "\nExamples:\n%s\n", cmd.Example)
		}
		if cmd.HasParent() {
			listCommands(&text, cmd, nil, "Commands")
		} else {
			listCommands(&text, cmd, rootGroups, "Other commands")
		}
		listFlags(&text, cmd)
		if cmd.HasAvailableSubCommands() {
			fmt.Fprintf(&text, "\nFor the flags of a command, see: %s COMMAND --help\n", cmd.CommandPath())
		}
		_, err := fmt.Fprint(cmd.OutOrStderr(), text.String())
		return err
	}
}

func listCommands(text *strings.Builder, parent *cobra.Command, groups []commandGroup, restTitle string) {
	rest := slices.Clone(parent.Commands())
	for _, group := range groups {
		rest = slices.DeleteFunc(rest, func(cmd *cobra.Command) bool { return slices.Contains(group.commands, cmd) })
	}
	rest = slices.DeleteFunc(rest, func(cmd *cobra.Command) bool { return cmd.Hidden })
	for _, group := range append(slices.Clone(groups), commandGroup{restTitle, rest}) {
		if len(group.commands) > 0 {
			fmt.Fprintf(text, "\n%s:\n", group.title)
		}
		for _, cmd := range group.commands {
			fmt.Fprintf(text, "  %-11s %s\n", cmd.Name(), cmd.Short)
		}
	}
}

// listFlags lists each flag under the first heading that names it, and the rest at the end.
func listFlags(text *strings.Builder, cmd *cobra.Command) {
	listed, groups := map[string]bool{}, flagGroups[cmd.Name()]
	var own, shared []string
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { own = append(own, f.Name) })
	cmd.InheritedFlags().VisitAll(func(f *pflag.Flag) { shared = append(shared, f.Name) })
	own, shared = slices.DeleteFunc(own, func(name string) bool { return name == "help" }), append(shared, "help")
	rest := []flagGroup{{"Flags", strings.Join(own, " ")}, {"Flags of every command", strings.Join(shared, " ")}}
	if !cmd.HasParent() {
		rest = []flagGroup{{"Flags", strings.Join(append(own, "help"), " ")}}
	}
	for _, group := range slices.Concat(groups, rest) {
		set := pflag.NewFlagSet("", pflag.ContinueOnError)
		set.SortFlags = false
		for name := range strings.FieldsSeq(group.flags) {
			if flag := cmd.Flag(name); flag != nil && !listed[name] {
				listed[name] = true
				set.AddFlag(flag)
			}
		}
		if set.HasAvailableFlags() {
			fmt.Fprintf(text, "\n%s:\n%s", group.title, set.FlagUsagesWrapped(helpWidth))
		}
	}
}
