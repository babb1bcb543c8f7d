//go:build !linux

package faults

import "testing"

func TestHosts(t *testing.T) {
	if *hostsWanted {
		t.Skip("only Linux has network namespaces")
	}
	t.Skip("make hosts runs this")
}
