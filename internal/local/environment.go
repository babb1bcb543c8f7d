package local

import (
	"os"
	"strings"
)

// ForgetClientSettings takes PGSSLMODE, PGOPTIONS and their like out of this process's environment. They are
// meant for other servers, and no URL can undo them all: a driver fails on an unknown PGSERVICE by itself.
func ForgetClientSettings() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			_ = os.Unsetenv(name) // fails only on a malformed name
		}
	}
}
