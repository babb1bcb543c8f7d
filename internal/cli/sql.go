package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) sqlCommand() *cobra.Command {
	var format table.Format
	var file string
	cmd := &cobra.Command{
		Use:   "sql [QUERY]",
		Short: "Ask about the results in SQL, or list the views",
		Long: `Run one read-only SQL statement from the argument, a file or standard input.
With no statement, list the views and their columns.`,
		Example: `  puzzleq sql
  puzzleq sql "select path, longest from mazes order by longest desc limit 5"
  echo "select * from pairs" | puzzleq sql --format csv > pairs.csv`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && file != "" {
				return errors.New("give one statement: as one argument in quotes, or with --file")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) error {
			statement, err := a.readStatement(ctx, args, file)
			switch {
			case err != nil:
				return usageError{err}
			case strings.TrimSpace(statement) == "":
				return a.listViews(ctx, db, format)
			}
			return explainQueryError(statement, a.query(ctx, db, statement, format))
		}),
	}
	formatFlag(cmd, &format)
	cmd.Flags().StringVarP(&file, "file", "f", "", "read the statement from `FILE`")
	return cmd
}

func (a *app) readStatement(ctx context.Context, args []string, file string) (string, error) {
	switch {
	case len(args) == 1 && args[0] != "-":
		return args[0], nil
	case file == "" && len(args) == 0 && isTerminal(a.stdin):
		return "", nil
	case file == "":
		file = "-"
	}
	data, err := a.readInput(ctx, file)
	return strings.TrimPrefix(string(data), "\uFEFF"), err
}

func (a *app) query(ctx context.Context, db *store.Store, statement string, format table.Format) error {
	var out *table.Writer
	var values []table.Value
	var warnings []string
	err := db.Query(ctx, statement, store.Receiver{
		Header: func(columns []string) error {
			out, values = table.New(a.stdout, format, columns...), make([]table.Value, len(columns))
			return nil
		},
		Row: func(cells []store.Cell) error {
			for i := range cells {
				values[i] = cellValue(&cells[i])
			}
			return out.Row(values...)
		},
		Warning: func(message string) { warnings = append(warnings, message) },
	})
	if out != nil {
		err = cmp.Or(err, out.Close())
	}
	if err == nil {
		for _, warning := range warnings {
			a.stderr.say("puzzleq: warning: %s", warning)
		}
	}
	return err
}

func cellValue(cell *store.Cell) table.Value {
	switch cell.Type {
	case store.NullCell:
		return table.Null()
	case store.NumberCell:
		return table.Number(cell.Text)
	case store.BoolCell:
		return table.Bool(cell.Text == "true")
	case store.TimeCell:
		return table.Time(cell.Time)
	case store.JSONCell:
		return table.RawJSON(cell.Text)
	}
	return table.Text(cell.Text)
}

const onlyReads = "puzzleq sql only reads. Export with --format csv; delete batches with puzzleq prune."

// explainQueryError points at the place of an error, and tells the user's mistakes from the server's trouble.
func explainQueryError(statement string, err error) error {
	objection, ok := errors.AsType[*store.QueryError](err)
	if !ok {
		return err
	}
	var notes []string
	if runes := []rune(statement); objection.Position > 0 {
		before := string(runes[:min(objection.Position-1, len(runes))])
		number := strings.Count(before, "\n") + 1
		column := utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
		line := strings.NewReplacer("\t", " ", "\r", "").Replace(strings.Split(statement, "\n")[number-1])
		err = fmt.Errorf("line %d, column %d: %w", number, column, err)
		// A user of psql may give the database URL as the query, and its password must not be echoed.
		if hidePasswords(line) == line {
			text, caret := excerpt(line, column)
			notes = []string{"  " + text, "  " + caret}
		}
	}
	// Postgres objects to a write through a view before it sees that the transaction is read-only.
	const notUpdatable = "55000"
	if objection.Code == notUpdatable && strings.Contains(objection.Hint, "INSTEAD") {
		return usageError{hintedError{errors.New("the views cannot be written to"), onlyReads}}
	}
	notes = append(notes, objection.Detail, objection.Hint)
	const readOnly, noColumn, noTable, noPrivilege = "25006", "42703", "42P01", "42501"
	switch {
	case objection.Code == readOnly:
		notes = append(notes, onlyReads)
	case objection.Code == noColumn || objection.Code == noTable:
		notes = append(notes, "List the views and their columns with: puzzleq sql")
	case strings.Contains(objection.Message, "multiple commands"):
		err = errors.New("give one statement at a time")
	}
	err = hintedError{err, strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "\n")}
	// SQLSTATE classes from 5 on report trouble with the server, not a mistake in the query.
	if objection.Code == noPrivilege || objection.Code >= "5" && !strings.HasPrefix(objection.Code, "P") {
		return err
	}
	return usageError{err}
}

func (a *app) listViews(ctx context.Context, db *store.Store, format table.Format) error {
	columns, err := db.Views(ctx)
	if err != nil {
		return err
	}
	if format != table.Table {
		return record.WriteAll(a.stdout, format, columns, func(c store.ViewColumn) []record.Field {
			return []record.Field{record.Text("view", c.View), record.Text("column", c.Name), record.Text("type", c.Type), record.TextOrNull("comment", c.Comment)}
		})
	}
	var p page
	for i, c := range columns {
		if i == 0 || c.View != columns[i-1].View {
			if i > 0 {
				p.line("")
			}
			p.line("%s: %s", c.View, c.ViewComment)
		}
		p.line("  %-15s %-17s %s", c.Name, strings.Replace(c.Type, "timestamp with time zone", "timestamptz", 1), c.Comment)
	}
	p.line("")
	p.line("files_as_of(timestamptz): The rows of files as they stood at that time.")
	return p.writeTo(a.stdout)
}
