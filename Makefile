# The programs that the tests and linters need and the system lacks go here.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/rowfall
export PATH := $(PATH):$(TOOLS)/bin
export TOOLS

GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NPM := web/node_modules/.package-lock.json

.PHONY: test test-long test-go test-client test-browser setup lint wire wire-fresh web web-fresh bench soak dist record

GOTESTFLAGS ?= -race

# Every test of every suite, at its short size.
test: test-go test-client test-browser

# The same, with the soaks at full length and more seeds. Go's and the browser's mostly wait, so they run side by side.
# The race detector slows the long simulations tenfold, and `make test` has it.
test-long: export ROWFALL_LONG := 1
test-long: test-client
	$(MAKE) -j2 test-go test-browser GOTESTFLAGS="-timeout 60m"

# Most tests wait for ticks and sockets, so more run at once than there are cores.
test-go: setup
	go test -parallel 12 $(GOTESTFLAGS) ./...

test-client: setup
	cd web && npx vitest run

test-browser: setup
	cd web && npx playwright test

setup: $(NPM)
	@.ci/setup

lint: $(NPM) $(GOLANGCI)
	$(GOLANGCI) run ./...
	go mod tidy -diff
	cd web && npx biome ci --error-on-warnings && npx tsc --noEmit

WIRE := web/src/net/wire.ts

# Writes the client's types for the messages and the API, from Go's.
wire:
	go run ./internal/wiregen > $(WIRE).new && mv $(WIRE).new $(WIRE) || { rm -f $(WIRE).new; exit 1; }

wire-fresh:
	@go run ./internal/wiregen | diff -u $(WIRE) - || { echo "$(WIRE) is stale: run make wire"; exit 1; }

# Rebuilds web/dist, which is committed so that running Rowfall needs Go alone.
web: $(NPM) wire
	cd web && node build.mjs

web-fresh: $(NPM)
	@built=$$(mktemp -d) && trap 'rm -rf $$built' EXIT && node web/build.mjs $$built && \
	diff -rq $$built web/dist || { echo "web/dist is stale: run make web"; exit 1; }

# Needs Linux and two idle cores: the server gets one, and the load the other.
BENCH = bin=$$(mktemp -d) && trap 'rm -rf $$bin' EXIT && go build -o $$bin ./cmd/rowfall ./cmd/rowfall/internal/bench && \
	taskset -c 1 $$bin/bench -server $$bin/rowfall

# BASELINE names another binary, such as a release's, to measure in the same run.
bench: export ROWFALL_BASELINE := $(abspath $(BASELINE))
bench: setup
	@$(BENCH) -baseline "$$ROWFALL_BASELINE" $(BENCHFLAGS)
	go test -run '^$$' -bench . -benchmem ./engine/... ./proto/... ./room/...
	cd web && taskset -c 1 npx playwright test --config bench

MINUTES ?= 30

# Fails if the server ends with more or less than it held in its fifth minute.
soak:
	@$(BENCH) -soak $(MINUTES) $(BENCHFLAGS)

DIST ?= dist
VERSION ?= $(shell git describe --tags --always --dirty)
TARGETS ?= $(foreach os,linux darwin windows,$(os)/amd64 $(os)/arm64)

# Release archives, with their checksums.
dist:
	@deploy/dist.sh "$(DIST)" "$(or $(VERSION),devel)" $(TARGETS)

# Keeps what later releases are held to: make record NAME=v1.2.0 SOURCE=<a checkout of that release>
record:
	@[ -n "$(NAME)" ] && [ -n "$(SOURCE)" ] || { echo "make record needs NAME and SOURCE"; exit 1; }
	@bin=$$(mktemp -d) && trap 'rm -rf $$bin' EXIT && go build -C "$(SOURCE)" -o $$bin/rowfall ./cmd/rowfall && \
	go test ./internal/surface -run TestRecord -count 1 -binary $$bin/rowfall -source "$(abspath $(SOURCE))" -record testdata/$(NAME).txt && \
	go test ./cmd/rowfall -run TestRecord -count 1 -binary $$bin/rowfall -record testdata/releases/$(NAME)

$(NPM): web/package-lock.json
	@echo "Installing the client's npm packages in web/node_modules"
	cd web && npm ci

$(GOLANGCI):
	@echo "Installing golangci-lint $(GOLANGCI_VERSION) in $(@D)"
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
