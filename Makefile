VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BENCH ?=
SOAK ?= 2m
SEED ?= 1

.DEFAULT_GOAL := build
.PHONY: build demo test lint bench soak hosts dist clean help servers

build: ## Build bin/puzzleq
	scripts/build.sh "$(VERSION)" bin/puzzleq

demo: servers build ## Install the servers if missing, solve examples/ and show the stored answers
	bin/puzzleq run examples
	bin/puzzleq results examples
	bin/puzzleq sql "select path, case_no, cycles, longest from mazes where batch = 'examples' order by longest desc, path, case_no limit 5"

test: ## Install what the tests need if missing, and run them all with the race detector
	@scripts/install-missing.sh postgres redis pgbouncer bubblewrap chromium curl cc
	@scripts/install-missing.sh firefox || echo "Firefox could not be installed, so its tests are skipped." >&2
	PUZZLEQ_TEST_CHROMIUM=$$(scripts/install-missing.sh --check chromium || echo optional) \
		PUZZLEQ_TEST_REQUIRE=1 CGO_ENABLED=1 go test -race ./...
	go test -tags purego ./solver/...

lint: ## Check the style and the direction of imports
	scripts/lint.sh

bench: servers build ## Measure the solvers and the pipeline; flags go in BENCH
	go run ./internal/bench -puzzleq bin/puzzleq $(BENCH)

soak: servers ## Apply random faults to running workers; SOAK=2m SEED=1
	PUZZLEQ_TEST_REQUIRE=1 go test ./internal/faults -run '^TestSoak$$' -count=1 -v -timeout 0 -soak $(SOAK) -seed $(SEED)

hosts: servers ## Cut and delay the links between network namespaces; needs root on Linux
	@scripts/install-missing.sh iproute2
	PUZZLEQ_TEST_REQUIRE=1 go test ./internal/faults -run '^TestHosts' -count=1 -v -timeout 15m -hosts -seed $(SEED)

dist: ## Build the release archives, the .debs and their checksums in dist/
	scripts/dist.sh "$(VERSION)"

servers: ## Install Postgres and Redis if missing
	@scripts/install-missing.sh postgres redis

clean: ## Remove bin/ and dist/
	rm -rf bin dist

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  %-8s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
