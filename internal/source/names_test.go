package source

import (
	"strconv"
	"testing"
)

func TestNameCountsAgreeWithAMap(t *testing.T) {
	t.Parallel()
	var counts nameCounts
	want := map[string]int{}
	for i := range 100_000 {
		name := strconv.Itoa(i * i % 60_013)
		known := counts.has(name)
		want[name]++
		if got := counts.count(name); got != want[name] || known != (got > 1) {
			t.Fatalf("%s has the count %d, want %d; known before: %v", name, got, want[name], known)
		}
	}
}

func TestNameSetIsCompact(t *testing.T) {
	t.Parallel()
	const names = 200_000
	var set nameSet
	for i := range names {
		set.add(strconv.Itoa(i))
	}
	size := 0
	for _, s := range &set.shards {
		size += 8 * cap(s.slots)
	}
	if size > 13*names {
		t.Errorf("%d names take %d bytes", names, size)
	}
}
