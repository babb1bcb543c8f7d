// Package pace has the unit of the timeouts by which workers and producers find
// out that something has died, so that a test can shorten them all in proportion.
package pace

import "time"

// unit is set by the linker, for the binary of the fault tests only.
var unit = "1s"

// Unit is one second in every release.
var Unit, _ = time.ParseDuration(unit)
