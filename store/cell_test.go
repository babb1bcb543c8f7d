package store_test

import (
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func TestCellsOfEveryType(t *testing.T) {
	f := newFixture(t)
	// Settings that a server or a login may have, and that must not change a value.
	connect(t, f.url, `create type mood as enum ('calm'); create domain side as int;
		do $$ begin execute format('alter database %1$I set timezone = ''Europe/Amsterdam'';
			alter database %1$I set datestyle = ''German''; alter database %1$I set extra_float_digits = -5', current_database()); end $$`)
	// A pooler goes by the zone and style that it first saw, unless the client names its own.
	db, err := store.Open(t.Context(), f.url+"&timezone=Europe/Amsterdam&datestyle=German")
	test.Check(t, err)
	t.Cleanup(db.Close)
	f.db = db
	text := func(s string) store.Cell { return store.Cell{Type: store.TextCell, Text: s} }
	number := func(s string) store.Cell { return store.Cell{Type: store.NumberCell, Text: s} }
	json := func(s string) store.Cell { return store.Cell{Type: store.JSONCell, Text: s} }
	cases := []struct {
		value string
		want  store.Cell
	}{
		{`null::int`, store.Cell{}},
		{`null::text[]`, store.Cell{}},
		{`''`, text("")},
		{`true`, store.Cell{Type: store.BoolCell, Text: "true"}},
		{`false`, store.Cell{Type: store.BoolCell, Text: "false"}},
		{`-1::int2`, number("-1")},
		{`9223372036854775807`, number("9223372036854775807")},
		{`7::side`, number("7")},
		{`12345678901234567890.1230`, number("12345678901234567890.1230")},
		{`0.1::float8 + 0.2::float8`, number("0.30000000000000004")},
		{`'NaN'::numeric`, number("NaN")},
		{`'-Infinity'::float4`, number("-Infinity")},
		{`'\x00ff'::bytea`, text(`\x00ff`)},
		{`interval '1 day 90 minutes'`, text("1 day 01:30:00")},
		{`date '2024-02-29'`, text("2024-02-29")},
		{`timestamp '2024-02-29 10:00'`, text("2024-02-29 10:00:00")},
		{`timestamptz 'infinity'`, text("infinity")},
		{`timestamptz '12000-01-01 00:00Z'`, text("12000-01-01 01:00:00+01")},
		{`'calm'::mood`, text("calm")},
		{`int4range(1, 5)`, text("[1,5)")},
		{`row(1, 'a b')`, text(`(1,"a b")`)},
		{`'{"a": [1, null]}'::jsonb`, json(`{"a": [1, null]}`)},
		{`'null'::json`, json("null")},
		{`'{}'::int[]`, json("[]")},
		{`array[[1, 2], [3, null]]`, json("[[1,2],[3,null]]")},
		{`'[0:1]={5,6}'::int[]`, json("[5,6]")},
		{`array[1.50, 'NaN']`, json(`[1.50,"NaN"]`)},
		{`array[true, false]`, json("[true,false]")},
		{`array['NULL', null, '', '1', 'a,"b"\', '<é>']`, json(`["NULL",null,"","1","a,\"b\"\\","<é>"]`)},
		{`array['{"a": 1}'::jsonb]`, json(`[{"a": 1}]`)},
		{`array['\x01'::bytea]`, json(`["\\x01"]`)},
		{`array[timestamptz '2024-02-29 10:00Z']`, json(time.Date(2024, 2, 29, 10, 0, 0, 0, time.UTC).Local().Format(`["` + time.RFC3339 + `"]`))},
		{`array[box '(1,1),(0,0)']`, text("{(1,1),(0,0)}")},
	}
	cell := func(value string) (cell store.Cell) {
		test.Check(t, f.db.Query(t.Context(), "select "+value, store.Receiver{Header: anyHeader, Row: func(cells []store.Cell) error {
			cell = cells[0]
			return nil
		}}))
		return cell
	}
	for _, c := range cases {
		equal(t, c.value, cell(c.value), c.want)
	}
	// In 1800 most zones' offsets had seconds, which RFC 3339 cannot write.
	for _, instant := range []string{"2024-07-01T10:00:00.123456Z", "1800-01-01T00:00:00Z"} {
		got := cell("timestamptz '" + instant + "'")
		written, err := time.Parse(time.RFC3339, got.Time.Format(time.RFC3339Nano))
		test.Check(t, err)
		if got.Type != store.TimeCell || written.UTC().Format(time.RFC3339Nano) != instant {
			t.Errorf("%s came back as %v", instant, written)
		}
	}
}
