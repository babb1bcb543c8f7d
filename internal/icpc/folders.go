// Package icpc knows the ICPC (Kattis) problem package format: which folders
// hold no tests, and how the package wants answers compared. It covers the
// legacy version, 2025-09 and the drafts between them.
//
// Paths here are in lower case, and a folder's ends in a slash.
package icpc

import (
	"slices"
	"strings"
)

// MayHoldNoTests is a quick filter on a folder's base name. If it is false, so are the three Holds functions below.
func MayHoldNoTests(folder string) bool {
	return strings.HasPrefix(folder, "invalid_") || folder == "bad" || isValidOutput(folder) || strings.HasSuffix(folder, ".files")
}

// HoldsInvalidTests reports whether a folder, given by the path above it and its
// base name, has the tests that a package's validators must reject.
func HoldsInvalidTests(above, folder string) bool {
	what, invalid := strings.CutPrefix(folder, "invalid_")
	if !invalid && folder != "bad" || isAmongTests(above) {
		return false
	}
	// The names invalid_input, invalid_output and invalid_answer count even outside data/.
	return slices.Contains([]string{"input", "output", "answer"}, strings.TrimSuffix(what, "s")) || strings.HasSuffix("/"+above, "/data/")
}

// HoldsValidOutputs reports whether a folder has the outputs that a package's validator must accept.
func HoldsValidOutputs(above, folder string) bool {
	return isValidOutput(folder) && strings.HasSuffix("/"+above, "/data/") && !isAmongTests(above)
}

func isValidOutput(folder string) bool { return folder == "valid_output" || folder == "valid_outputs" }

// HoldsTestFiles reports whether a folder has the files that a test's submission may open.
func HoldsTestFiles(above, folder string) bool {
	return strings.HasSuffix(folder, ".files") && isAmongTests(above)
}

// isAmongTests reports whether a folder is sample/ or secret/, or inside one. There, any name is a group of real tests.
func isAmongTests(folder string) bool {
	among, previous := false, ""
	for element := range strings.SplitSeq(folder, "/") {
		isTop := element == "secret" || element == "sample"
		if isTop && previous == "data" {
			return true
		}
		// A package may itself lie in a folder named secret.
		among, previous = isTop || among && element != "data", element
	}
	return among
}
