// Package pace has the unit of the timeouts by which workers and producers find
// out that something has died, so that a test can shorten them all in proportion.
package pace

import "time"

// second is set by the linker, for the binary of the fault tests only.
var second = "1s"

// Second is one second in every release.
var Second, _ = time.ParseDuration(second)
