# Building needs only Go. `demo` and `test` first get whatever else they need, or say how to.
PACKAGES ?= ./...

.PHONY: build generate demo quick test test-wine test-qemu test-tools lint docs dist bench repeat-suite stress explore clean

build:
	CGO_ENABLED=0 go build -trimpath -o tabwire .

# After a change to refs/js, or to the declaration of an op.
generate:
	go generate ./refs/script

demo: build
	@.ci/install browser
	@examples/demo/run.sh ./tabwire

# The unit tests of Go and of the in-page script.
quick:
	@.ci/install browser
	go test -count=1 $$(go list ./... | grep -v /e2e)

# The scenarios build the binary themselves, which Go's test cache cannot see.
test: test-tools
	go test -count=1 -timeout 40m $(PACKAGES)

# The Windows and the arm64 build, against this machine's browser. Both are for Linux.
test-wine test-qemu: test-%:
	@.ci/install browser $*
	e2e/cross/run.sh $*

test-tools: e2e/packages/node_modules
	@.ci/install browser test
	node e2e/widgets/build.js

e2e/packages/node_modules: e2e/packages/package-lock.json
	@.ci/install test
	npm ci --prefix e2e/packages --silent

lint:
	.ci/lint

docs:
	go test -count=1 ./commands/topics/help ./internal/fault -run TestReference -update

dist:
	.ci/dist

# Rewrites docs/timings.csv, and the tables in README.md and docs/benchmarks.md.
bench: test-tools
	@.ci/install bench
	cd e2e/bench/peers && npm ci --silent
	go run ./e2e/bench $(BENCH_FLAGS)

# Ten recorded tests on Gitea, twenty times, and on each of three broken servers.
repeat-suite:
	@.ci/install browser test
	go run ./e2e/bench -check-suite

stress:
	@.ci/install browser test
	go test -count=1 -v -timeout 40m -tags stress ./e2e/stress $(STRESS_FLAGS)

# 2,000 random actions on real component libraries, on fresh seeds.
explore: test-tools
	go test ./e2e/explore -count=1 -v -timeout 2h -seed 0 -seeds 200 -steps 10 $(EXPLORE_FLAGS)

clean:
	rm -rf tabwire dist .cache
