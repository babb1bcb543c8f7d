package local

import (
	"os"
	"strings"
)

// ForgetClientSettings takes PGSSLMODE, PGOPTIONS and their like out of this process's environment, until restore is called.
// They are meant for other servers, and no URL can undo them all: the driver fails on an unknown PGSERVICE by itself.
func ForgetClientSettings() (restore func()) {
	forgotten := map[string]string{}
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			forgotten[name] = value
			_ = os.Unsetenv(name) // this and Setenv fail only on a malformed name
		}
	}
	return func() {
		for name, value := range forgotten {
			_ = os.Setenv(name, value)
		}
	}
}
