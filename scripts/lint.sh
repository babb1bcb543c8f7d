#!/usr/bin/env bash
# Runs golangci-lint, building the pinned version into bin/ if it is not installed.
set -euo pipefail
cd "$(dirname "$0")/.."

version=2.15.0
PATH=$PWD/bin:$(go env GOPATH)/bin:$PATH

if [[ $(golangci-lint version --short 2>/dev/null) != "$version" ]]; then
	echo "Building golangci-lint $version into bin/." >&2
	GOBIN=$PWD/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
exec golangci-lint run "$@"
