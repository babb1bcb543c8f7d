package web

import (
	"testing"
	"time"
)

func TestTimesAreCutToTheSecondAndKeepTheirOffset(t *testing.T) {
	t.Parallel()
	for want, zone := range map[string]*time.Location{
		"2026-03-01 14:30:02+00:00": time.UTC,
		"2026-03-01 14:30:02+01:00": time.FixedZone("", 3600),
		"2026-03-01 14:30:02-03:30": time.FixedZone("", -12600),
	} {
		if got := stamp(time.Date(2026, 3, 1, 14, 30, 2, 999_999_000, zone)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
