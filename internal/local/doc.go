// Package local runs the private Postgres and Redis servers that puzzleq uses
// when it is given no others. They start on first use and outlive their caller.
//
// Each server has a private directory in the home:
//
//	postgres/data/       the server's working directory, with its socket
//	postgres/server.log
//	postgres/lock
//
// The home also keeps the token of the web page.
//
// # Who is running
//
// A pid file alone is never believed. A server is up if its socket accepts a
// connection, and its data is in use if the lock is held. Whoever launches a
// server takes the lock and hands it down, so the kernel releases it exactly
// when the last of initdb, the server and its children has exited. That one
// lock orders simultaneous starts, waits for the backends of a killed
// postmaster, and is not misled by zombies or reused pids.
//
// # Root
//
// Postgres refuses to run as root, and the account it runs as instead cannot
// pass through /root or a directory made by mktemp. On Linux it is handed its
// data directory as an open descriptor and reaches it through /proc/self/fd.
// Unlike a capability, that lets it read nothing else and works in an
// unprivileged container; unlike data kept under /var/lib, it leaves nothing
// behind when the home is deleted. macOS has no such path, so there root's home
// must be one that other accounts can pass through, as its default is.
package local
