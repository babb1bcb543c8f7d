// Package local runs the private Postgres and Redis servers that puzzleq uses
// when it is given no others. They start on first use and outlive their caller.
//
// The home is the directory that [DefaultHome] returns. Each server has a private directory in it:
//
//	postgres/data/       the server's working directory, with its socket
//	postgres/server.log
//	postgres/lock
//
// The home also keeps the token of the web page.
//
// # Who is running
//
// A pid file alone is never trusted. A server is up if its socket accepts a connection, and its data is in use if the
// lock is held. The process that launches a server takes the lock, and the server inherits it, so the kernel releases
// it exactly when the last of initdb, the server and its children has exited. That one lock serialises simultaneous
// starts, makes a start wait for the backends of a killed postmaster, and is not misled by zombies or reused pids.
//
// # Root
//
// Postgres refuses to run as root, and the account it runs as instead cannot pass through /root or a directory made
// by mktemp. So on Linux it gets its data directory as an open descriptor, and reaches it through /proc/self/fd.
// Unlike granting a capability, that lets it read nothing else, and works in an unprivileged container. Unlike
// keeping the data under /var/lib, it leaves nothing behind when the home is deleted. macOS has no such path, so
// there root's home must be one that other accounts can pass through. The default home is.
package local
