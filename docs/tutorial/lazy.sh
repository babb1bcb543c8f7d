#!/bin/sh
# A wrong solution of Slash Maze: it says that no maze has a cycle.
awk '/^[1-9]/ { print "Maze #" ++n ":\nThere are no cycles.\n" }'
