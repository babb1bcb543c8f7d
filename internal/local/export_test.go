package local

import "testing"

// SearchOnlyPath hides the places that packages install to, for a test that is not parallel.
func SearchOnlyPath(t *testing.T) {
	before := packagedDirs
	packagedDirs = nil
	t.Cleanup(func() { packagedDirs = before })
}
