package store_test

import (
	"crypto/rand"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

// A setup is a database that an administrator has prepared for a login with no rights of its own.
type setup struct {
	*testing.T
	admin              *pgx.Conn
	adminURL, loginURL string
}

// newSetup runs statements in which LOGIN stands for the login's name, and THIS for the database's.
func newSetup(t *testing.T, statements string) setup {
	t.Helper()
	slow(t)
	t.Parallel()
	url := testenv.DirectDatabaseURL(t)
	login := "login_" + strings.ToLower(rand.Text())
	names := strings.NewReplacer("LOGIN", login, "THIS", test.Must(pgx.ParseConfig(url)).Database)
	admin := connect(t, url, names.Replace(`create role LOGIN login; revoke create on schema public from public; `+statements))
	return setup{t, admin, url, strings.Replace(url, "postgres@", login+"@", 1)}
}

func (s setup) open(url string) *fixture {
	s.Helper()
	db, err := store.Open(s.Context(), url)
	test.Check(s, err)
	s.Cleanup(db.Close)
	return &fixture{s.T, db, url}
}

func (s setup) catalog() (text string) {
	test.Check(s, s.admin.QueryRow(s.Context(), `select concat_ws(' ',
		(select count(*) from pg_class), (select count(*) from pg_namespace), (select count(*) from pg_proc), (select count(*) from pg_type))`).Scan(&text))
	return text
}

// expectWorking also checks that only the public views are listed.
func (f *fixture) expectWorking() {
	f.Helper()
	f.solve("b", tree{"1.in": oneCycle})
	f.expect(`select path, longest from files_as_of(now()) join mazes using (batch, path)`, "1.in 4")
	var views []string
	for _, column := range test.Must(f.db.Views(f.Context())) {
		views = append(views, column.View)
	}
	equal(f, "views", strings.Join(slices.Compact(views), " "),
		"attempts batches differences files history maze_history mazes pair_history pairs runs skipped unreadable_history")
}

func TestFirstStartThatClashesLeavesNothingAndTellsTheFix(t *testing.T) {
	t.Parallel()
	const owner = `grant create on database THIS to LOGIN; grant create on schema public to LOGIN; `
	for clash, statements := range map[string]string{
		"would hide public.files":      `create schema LOGIN authorization LOGIN; create table public.files (mine int)`,
		`"pairs" already exists`:       `create table pairs (mine int)`,
		`"runs" already exists`:        `create type runs as enum ('mine')`,
		`"files_as_of" already exists`: `create function files_as_of(timestamptz) returns int language sql as 'select 7'`,
	} {
		t.Run(clash, func(t *testing.T) {
			s := newSetup(t, owner+statements)
			before := s.catalog()
			const fix = "search_path=_puzzleq"
			if _, err := store.Open(t.Context(), s.loginURL); err == nil || !strings.Contains(err.Error(), clash) || !strings.Contains(err.Error(), fix) {
				t.Fatalf("Open: %v", err)
			}
			equal(t, "the catalog", s.catalog(), before)
			s.open(s.loginURL + "&" + fix)
			s.open(s.loginURL).expectWorking()
		})
	}
}

func TestSchemaThatAnAdministratorMadeIsEnough(t *testing.T) {
	t.Parallel()
	for views, grant := range map[string]string{"_puzzleq": ``, "public": `grant create on schema public to LOGIN`} {
		t.Run(views, func(t *testing.T) {
			s := newSetup(t, `create schema _puzzleq authorization LOGIN; `+grant)
			f := s.open(s.loginURL)
			f.expectWorking()
			f.expect(`select count(*) from `+views+`.files`, "1")
		})
	}
}

func TestLoginWithoutASchemaIsToldWhatToAskFor(t *testing.T) {
	s := newSetup(t, ``)
	if _, err := store.Open(t.Context(), s.loginURL); err == nil || !strings.Contains(err.Error(), "CREATE SCHEMA _puzzleq AUTHORIZATION") {
		t.Errorf("Open: %v", err)
	}
}

func TestReadOnlyAnalystIsNotKeptWaiting(t *testing.T) {
	s := newSetup(t, `create schema _puzzleq; grant usage on schema _puzzleq to LOGIN;
		alter default privileges in schema _puzzleq grant select on tables to LOGIN; alter role LOGIN set default_transaction_read_only = on`)
	s.open(s.adminURL).enqueue("b", store.Policy{}, tree{"1.in": oneCycle})
	if _, _, err := enqueue.Cancel(t.Context(), s.open(s.loginURL).db, "b", enqueue.CancelOptions{}); err == nil || !strings.Contains(err.Error(), "lacks the permission") {
		t.Errorf("Cancel: %v", err)
	}
}

func TestViewsAreFoundFromAnySearchPath(t *testing.T) {
	s := newSetup(t, `create schema "Odd Name"; create schema other; create table other.mine as select 7 as n`)
	s.open(s.adminURL + `&search_path=%22Odd%20Name%22`)
	s.open(s.adminURL+"&search_path=other").expect(`select n, (select count(*) from files) from mine`, "7 0")
	test.Must(s.admin.Exec(t.Context(), `alter schema "Odd Name" rename to renamed`))
	s.open(s.adminURL + "&options=-csearch_path%3D").expectWorking()
}

func TestURLWithTheOptionsOfLibpqWorks(t *testing.T) {
	s := newSetup(t, ``)
	s.open(s.adminURL+"&keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5&tcp_user_timeout=0&gssencmode=disable"+
		"&sslcompression=0&load_balance_hosts=disable&ssl_min_protocol_version=TLSv1.2&fallback_application_name=nightly").
		expect(`show application_name`, "nightly")
}

// hosted is how hosted services open the schema public to anonymous visitors. Here LOGIN is that role.
const hosted = `grant usage on schema public to LOGIN;
	alter default privileges in schema public grant all on tables to LOGIN;
	alter default privileges in schema public grant all on functions to LOGIN;
	alter default privileges grant all on tables to LOGIN, public;
	alter default privileges grant all on sequences to LOGIN;
	alter default privileges grant all on schemas to LOGIN;`

func TestDefaultPrivilegesOpenNothingOfOurs(t *testing.T) {
	s := newSetup(t, hosted+`create table theirs ()`)
	f := s.open(s.adminURL)
	f.expectWorking()
	f.expect(`select distinct name from (
		    select relname, relowner, relacl, relnamespace from pg_class union all
		    select proname, proowner, array_remove(proacl, makeaclitem(0, proowner, 'execute', false)), pronamespace from pg_proc union all
		    select nspname, nspowner, nspacl, oid from pg_namespace where nspname <> 'public') o (name, owner, acl, schema), aclexplode(acl) given
		where schema::regnamespace::text in ('public', '_puzzleq') and given.grantee <> owner`, "theirs")
	visitor := connect(t, s.loginURL, `select from theirs`)
	for _, source := range []string{"files", "mazes", "files_as_of(now())", "_puzzleq.blob"} {
		if _, err := visitor.Exec(t.Context(), `select from `+source); err == nil || !strings.Contains(err.Error(), "permission denied") {
			t.Errorf("reading %s gave %v", source, err)
		}
	}
}

func TestEveryTableCanBePublished(t *testing.T) {
	s := newSetup(t, `create publication everything for all tables`)
	f := s.open(s.adminURL)
	f.expect(`select relname from pg_class c where relnamespace = '_puzzleq'::regnamespace and relkind = 'r' and relreplident <> 'f'
		and not exists (select from pg_index where indrelid = c.oid and (indisreplident or indisprimary and relreplident = 'd'))`)
}
