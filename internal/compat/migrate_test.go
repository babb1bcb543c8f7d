package compat_test

import (
	"context"
	"crypto/rand"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/test"
)

// inflate copies every batch of format 1, with all its rows, until there are over 100,000 files.
const inflate = `
	SET search_path = _puzzleq;
	CREATE TEMPORARY TABLE copy AS
	    SELECT n, n * 100 AS batch, n * 1000000::bigint AS file FROM generate_series(1, 100000 / (SELECT count(*)::integer FROM file)) n;
	INSERT INTO batch (id, name, origin, scan, sealed_scan, first_sealed_scan) OVERRIDING SYSTEM VALUE
	    SELECT id + batch, name || '-' || n, origin, scan, sealed_scan, first_sealed_scan FROM batch, copy;
	DO $$ DECLARE name text; BEGIN
	    FOREACH name IN ARRAY '{blob_use,pack,file,outcome,failed_try,maze_answer,game_answer,expected,held,path_list,skip}'::text[] LOOP
	        EXECUTE (
	            SELECT format('INSERT INTO %I SELECT %s FROM %1$I t, copy', name, string_agg(CASE
	                WHEN attname = 'batch_id' THEN 'batch_id + copy.batch'
	                WHEN atttypid = 'uuid'::regtype THEN format('md5(t.%I::text || copy.n)::uuid', attname)
	                WHEN attname IN ('id', 'file_id', 'first_file', 'last_file') THEN format('t.%I + copy.file', attname)
	                ELSE format('t.%I', attname) END, ', ' ORDER BY attnum))
	            FROM pg_attribute WHERE attrelid = name::regclass AND attnum > 0);
	    END LOOP;
	END $$;
	RESET search_path;
	ANALYZE`

// digestOfViews returns a checksum of the view columns that format 1 has.
const digestOfViews = `
	SELECT count(*) || ' ' || sum(hashtextextended(line, 0)) FROM (
	    SELECT (name, files, queued, running, solved, invalid, failed, cancelled, matched, mismatched, warned, unreadable, state)::text FROM batches
	    UNION ALL SELECT (batch, path, version, is_current, kind, state, verdict, cause, error, difference, expected_path, sha256, attempts)::text FROM history
	    UNION ALL SELECT (batch, path, version, attempt, worker, started_at, outcome, error, counted)::text FROM attempts
	    UNION ALL SELECT (batch, path, version, case_no, width, height, cycles, longest)::text FROM maze_history
	    UNION ALL SELECT (batch, path, version, case_no, pair_no, x1, y1, x2, y2, segments)::text FROM pair_history
	    UNION ALL SELECT (batch, path, reason, unreadable)::text FROM skipped) views (line)`

func TestLargeMigrationSurvivesBeingKilled(t *testing.T) {
	slow(t)
	ctx := t.Context()
	in := restored(t, "testdata/release-1.sql")
	conn, obstacle := in.connect(), in.connect()
	value := func(query string) (text string) {
		test.Check(t, conn.QueryRow(ctx, query).Scan(&text))
		return text
	}
	expect := func(query, want string) {
		t.Helper()
		if got := value(query); got != want {
			t.Fatalf("%s\ngave %s, want %s", query, got, want)
		}
	}
	test.Must(conn.Exec(ctx, inflate))
	expect(`SELECT (count(*) >= 100000 AND array_agg(DISTINCT state) @> '{queued,failed,cancelled,solved}')::text FROM history`, "true")
	before := value(digestOfViews)

	// Block the migration at the table skip. By then it has dropped other tables and columns.
	test.Must(obstacle.Exec(ctx, `BEGIN; LOCK _puzzleq.skip IN ACCESS SHARE MODE`))
	doomed := in.command("status")
	test.Check(t, doomed.Start())
	test.Await(t, "the migration to be halfway", func() bool {
		return value(`SELECT count(*)::text FROM pg_locks WHERE relation = '_puzzleq.skip'::regclass AND NOT granted
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`) == "1"
	})
	test.Check(t, doomed.Process.Kill())
	_ = doomed.Wait()
	test.Must(obstacle.Exec(ctx, `ROLLBACK`))
	expect(`SELECT max(version_id) || ' ' || (SELECT count(*) > 0 FROM _puzzleq.expected) FROM _puzzleq.migration`, "4 true")
	expect(digestOfViews, before)

	in.query(`SELECT 1`)
	expect(`SELECT (max(version_id) > 4)::text FROM _puzzleq.migration`, "true")
	expect(digestOfViews, before)
}

func TestAnotherLoginUpgradesInPlace(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-1.sql")
	conn, owner := in.connect(), "owner_"+strings.ToLower(rand.Text())
	test.Must(conn.Exec(t.Context(), strings.ReplaceAll(`
		CREATE ROLE OWNER; ALTER SCHEMA public RENAME TO moved; CREATE SCHEMA public; GRANT ALL ON SCHEMA moved, _puzzleq TO OWNER;
		DO $$ DECLARE name regclass; BEGIN
		    FOR name IN SELECT oid FROM pg_class WHERE relkind IN ('r', 'v') AND relnamespace::regnamespace::text IN ('moved', '_puzzleq') LOOP
		        EXECUTE format('ALTER TABLE %s owner TO OWNER', name);
		    END LOOP;
		END $$;
		ALTER SEQUENCE _puzzleq.file_block owner TO OWNER`, "OWNER", owner)))

	in.query(`SELECT count(*) FROM runs`)
	var places string
	test.Check(t, conn.QueryRow(t.Context(), `
		SELECT string_agg(DISTINCT relnamespace::regnamespace || ' ' || relowner::regrole, ', ') FROM pg_class
		WHERE relnamespace::regnamespace::text IN ('public', 'moved', '_puzzleq')`).Scan(&places))
	if want := "_puzzleq " + owner + ", moved " + owner; places != want {
		t.Errorf("the relations are in %q, want %q", places, want)
	}
}

func (in installation) connect() *pgx.Conn {
	config := test.Must(pgx.ParseConfig(in.databaseURL))
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	conn := test.Must(pgx.ConnectConfig(in.t.Context(), config))
	in.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func TestUpgradeKeepsTheGrantsThatWereGivenAndAddsNoOthers(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-1.sql")
	conn, suffix := in.connect(), "_"+strings.ToLower(rand.Text())
	roles := strings.NewReplacer("ANON", "anon"+suffix, "ANALYST", "analyst"+suffix)
	// The last three statements are the manual's set-up for an analyst.
	test.Must(conn.Exec(t.Context(), roles.Replace(`
		CREATE ROLE ANON; CREATE ROLE ANALYST;
		GRANT SELECT ON batches, mazes TO ANON;
		ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO ANON;
		GRANT USAGE ON SCHEMA public, _puzzleq TO ANALYST;
		GRANT SELECT ON ALL TABLES IN SCHEMA public, _puzzleq TO ANALYST;
		ALTER DEFAULT PRIVILEGES IN SCHEMA public, _puzzleq GRANT SELECT ON TABLES TO ANALYST`)))
	in.query(`SELECT 1`)
	var given string
	test.Check(t, conn.QueryRow(t.Context(), roles.Replace(`
		SELECT string_agg(privilege_type || ' ' || table_name, ', ' ORDER BY table_name) FROM information_schema.table_privileges WHERE grantee = 'ANON'`)).Scan(&given))
	if want := "SELECT batches, SELECT mazes"; given != want {
		t.Errorf("the visitor has %s, want %s", given, want)
	}
	test.Must(conn.Exec(t.Context(), roles.Replace(`SET LOCAL ROLE ANALYST; TABLE runs; TABLE files; TABLE _puzzleq.phase; SELECT FROM files_as_of(now())`)))
}

func TestUpgradeReplacesTheViewsAndKeepsWhatUsersBuiltOnThem(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-2.sql")
	conn, reader := in.connect(), "reader_"+strings.ToLower(rand.Text())
	test.Must(conn.Exec(t.Context(), `CREATE ROLE `+reader+`; GRANT SELECT ON skipped, files TO `+reader+`;
		CREATE VIEW mine AS SELECT batch, path, f.state, reason FROM skipped s FULL JOIN (SELECT batch, path, state FROM files) f USING (batch, path)`))
	value := func(query string) (text string) {
		test.Check(t, conn.QueryRow(t.Context(), query).Scan(&text))
		return text
	}
	const rows = `SELECT string_agg(mine::text, ' ' ORDER BY mine::text) FROM mine`
	want := value(rows)
	// Only views.sql can bring this view's rows back, since no later migration names it.
	test.Must(conn.Exec(t.Context(), `CREATE OR REPLACE VIEW skipped AS SELECT * FROM (`+
		strings.TrimSuffix(value(`SELECT pg_get_viewdef('skipped')`), ";")+`) outdated WHERE false`))
	if value(rows) == want {
		t.Fatal("the release has no skipped file")
	}

	in.query(`SELECT 1`)
	if got := value(rows); got != want {
		t.Errorf("the user's view has\n%s\nwant\n%s", got, want)
	}
	test.Must(conn.Exec(t.Context(), `SET LOCAL ROLE `+reader+`; TABLE skipped; TABLE files`))
}

// Under a publication, format 2 could begin a prune but not finish it, and every later prune then failed too.
func TestPruneWorksUnderAPublication(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-2.sql")
	test.Must(in.connect().Exec(t.Context(), `
		UPDATE _puzzleq.batch SET name = NULL WHERE id = (SELECT min(batch_id) FROM _puzzleq.unreadable);
		CREATE PUBLICATION everything FOR ALL TABLES`))
	output(t, in.command("prune", "--batch", "failed", "--yes"), 0)
	const left = `SELECT count(*) AS n FROM _puzzleq.batch WHERE name IS NULL OR name = 'failed'`
	if got := in.query(left); got != `{"n":0}`+"\n" {
		t.Errorf("%s gave %s", left, got)
	}
}
