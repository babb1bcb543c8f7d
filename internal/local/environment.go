package local

import (
	"os"
	"strings"
)

// ForgetClientSettings removes PGSSLMODE, PGOPTIONS and all other PG* variables from this process's environment,
// until restore is called. They are meant for other servers, and a URL cannot override them all: the driver fails on
// an unknown PGSERVICE whatever the URL says.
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
