// Package manual holds only tests. They take the commands and queries out of the README and the pages under docs,
// and run them with the built binary. A block of the language console must also print what it shows.
package manual
