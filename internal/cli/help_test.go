package cli

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func TestEveryCommandHasExamples(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Name() == "help" || cmd.Name() == "completion" {
			return
		}
		if help := cmd.UsageString(); cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) || !strings.Contains(help, "Examples:") {
			t.Errorf("%s lacks a summary or an example of itself:\n%s", cmd.CommandPath(), help)
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit((&app{stdout: io.Discard, stderr: &messages{terminal: io.Discard}}).root())
}

func TestHelpListsEachCommandAndFlagOnce(t *testing.T) {
	root := (&app{stdout: io.Discard, stderr: &messages{terminal: io.Discard}}).root()
	for _, cmd := range root.Commands() {
		if n := strings.Count(root.UsageString(), " "+cmd.Short+"\n"); n != 1 {
			t.Errorf("the main help lists %s %d times", cmd.Name(), n)
		}
		help := cmd.UsageString()
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if n := len(regexp.MustCompile(`(?m)^  (-., |    )--`+flag.Name+` `).FindAllString(help, -1)); n != 1 {
				t.Errorf("the help of %s lists --%s %d times", cmd.Name(), flag.Name, n)
			}
		})
		if flagGroups[cmd.Name()] != nil && strings.Contains(help, "\nFlags:") {
			t.Errorf("a flag of %s is under no heading:\n%s", cmd.Name(), help)
		}
	}
}
