package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/local"
)

const (
	// tokenVariable has no flag, which every user of the host could read.
	tokenVariable = "PUZZLEQ_TOKEN"
	// minTokenLength matters, since wrong guesses are not limited.
	minTokenLength = 16
)

// pageToken returns the token that the user has set, or else the one that puzzleq keeps for them.
func pageToken() (token string, kept bool, err error) {
	token, source, remedy := os.Getenv(tokenVariable), tokenVariable, "Unset it, or set a longer one: export "+tokenVariable+"=$(openssl rand -hex 16)"
	if kept = token == ""; kept {
		home, err := local.DefaultHome()
		if err == nil {
			token, err = local.Token(home)
		}
		if err != nil {
			return "", false, hintedError{fmt.Errorf("keep a token for the page: %w", err), "Or set one: export " + tokenVariable + "=$(openssl rand -hex 16)"}
		}
		source, remedy = local.TokenPath(home), "Delete that file, and a new one is made."
	}
	if utf8.RuneCountInString(strings.TrimSpace(token)) < minTokenLength {
		return "", false, hintedError{usagef("the token in %s has fewer than %d characters, so it could be guessed", source, minTokenLength), remedy}
	}
	return token, kept, nil
}

func (a *app) localTokenCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "token",
		Short:   "Print the token that serve asks for",
		Long:    "Print the token that serve asks for: " + tokenVariable + " if it is set, or else the one\nunder PUZZLEQ_HOME, which is made on first use.",
		Example: `  export ` + tokenVariable + `=$(puzzleq local token)`,
		Args:    arguments(0, 0),
		RunE: a.action(func(context.Context, []string) error {
			token, _, err := pageToken()
			if err == nil {
				_, err = fmt.Fprintln(a.stdout, token)
			}
			return err
		}),
	}
}
