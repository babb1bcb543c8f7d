// Package pace holds the unit of the timeouts by which workers and producers detect a dead process or connection. Tests
// shorten the unit to shorten all those timeouts in proportion.
package pace

import "time"

// unit is a string so that the linker can override it, which it does only for the binary of the fault tests.
var unit = "1s"

// Unit is one second in every release.
var Unit, _ = time.ParseDuration(unit)
