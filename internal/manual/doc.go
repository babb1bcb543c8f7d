// Package manual holds only tests. They take the commands and queries out of
// the pages under docs, and run them with the built binary.
package manual
