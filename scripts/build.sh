#!/usr/bin/env sh
# Usage: scripts/build.sh VERSION OUTPUT
# Builds a static puzzleq for GOOS and GOARCH. GO_LDFLAGS adds linker flags.
set -eu

CGO_ENABLED=0 go build \
	-ldflags "${GO_LDFLAGS:-} -X github.com/puzzleq/puzzleq/internal/cli.version=$1" \
	-o "$2" ./cmd/puzzleq
