package main

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/workload"
)

// history times files_as_of on a large batch. Half of its files were cancelled
// and then solved, so that the earlier of the two times finds them in another state.
func (b *bench) history(ctx context.Context) error {
	large := 10 * b.files
	if err := b.freshDatabase(ctx); err != nil {
		return err
	}
	conn, err := pgx.Connect(ctx, b.servers.databaseURL)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	for _, step := range []struct {
		command string
		files   int
	}{{"enqueue", large / 2}, {"cancel", 0}, {"run", large}} {
		args := []string{step.command, "bench"}
		if step.files > 0 {
			if args[1], err = b.archive(ctx, step.files); err != nil {
				return err
			}
			args = append(args, "--name", "bench")
		}
		if _, err := measure(b.command(ctx, args...), 0); err != nil {
			return err
		}
	}
	if err := b.expectRows(ctx, `history WHERE state = 'solved'`, large); err != nil {
		return err
	}
	// Otherwise autovacuum would compete with some of the rivals.
	if _, err := conn.Exec(ctx, `VACUUM ANALYZE`); err != nil {
		return err
	}
	for _, then := range [][2]string{{"now", "now()"}, {"while cancelled", "(SELECT finished_at FROM runs WHERE command = 'cancel')"}} {
		var at time.Time
		if err := conn.QueryRow(ctx, `SELECT `+then[1]).Scan(&at); err != nil {
			return err
		}
		asOf := fmt.Sprintf(`files_as_of('%s')`, at.Format(time.RFC3339Nano))
		if err := b.timeAsOf(ctx, conn, "files_as_of "+then[0], asOf, workload.Path(large/4)); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) timeAsOf(ctx context.Context, conn *pgx.Conn, title, asOf, path string) error {
	query := func(format, from string) rival {
		return func() (sample, error) {
			started := time.Now()
			_, err := conn.Exec(ctx, fmt.Sprintf(format, from+` WHERE batch = 'bench'`))
			return sample{wall: time.Since(started)}, err
		}
	}
	m, err := inTurns(solverRounds*b.rounds, query(`SELECT * FROM %s AND path = '`+path+`'`, asOf))
	if err != nil {
		return err
	}
	b.judge(title+": one path", milliseconds(m[0].wall), target{50, 10, " ms"})
	for _, columns := range []string{"*", "count(*)", "count(verdict)"} {
		format := `SELECT ` + columns + ` FROM %s`
		m, err := inTurns(b.rounds, query(format, asOf), query(format, "files"))
		if err != nil {
			return err
		}
		b.judge(title+": "+strconv.Quote(columns)+" of the batch against files", ratio(m[0], m[1]), target{2, 1, "x"})
	}
	return nil
}
