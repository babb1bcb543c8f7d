package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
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
