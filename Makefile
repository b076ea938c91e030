SHELL := bash
.SHELLFLAGS := -o pipefail -c

GOLANGCI_LINT := go tool -modfile=tools/go.mod golangci-lint
GENERATED := api docs/yarn-settings.md web/dist web/src/api go.mod go.sum

HADOOP_PACKAGES := ./internal/kinds/yarn/... ./internal/providers/resourcemanager ./internal/testenv/hadoop
# The other suites use what Hadoop has had only since 3.3, such as two leaves with one name.
OLD_HADOOP_TESTS := TestAStockClusterWaitsForTheOperator|TestAClusterListensOnLoopback|TestTheCatalogueHasEveryKey|TestRootsOwnShares

# The packages share one Postgres. Tests mostly wait, so more run at once than two cores would suggest.
# golangci-lint runs vet, which is slow on a first build. No debugger reads these binaries, and time is scarcer than memory.
GO_TEST := GOGC=400 go run ./internal/tools/withpostgres go test -vet off -gcflags ./...=-dwarf=false -p 8 -parallel 6
# Go starts packages in the order given, and these take longest.
SLOWEST_FIRST := ./internal/product ./internal/cli ./internal/agent ./internal/httpapi/bmrapi ./internal/kinds/yarn

# Adds the tests that need Java, Python, Kerberos or the built binary. These keep a core busy each.
GO_TEST_ALL := go run ./internal/tools/withpostgres go test -vet off -tags integration

.PHONY: build quick quick-go typecheck setup test test-go test-web test-browser test-full test-whole-suites test-other-releases test-alibaba ci bench lint generate check-generated web yarn dist

build:
	go build -o bin/clusterdeck ./cmd/clusterdeck

quick:
	@$(MAKE) --no-print-directory --jobs 2 quick-go typecheck test-web

quick-go:
	$(GO_TEST) $(SLOWEST_FIRST) ./... | grep --line-buffered -v 'no test files'

typecheck: web/node_modules
	cd web && npm run typecheck

setup:
	@scripts/test-setup.sh

test: setup test-go test-web test-browser

test-go:
	$(GO_TEST_ALL) -race -timeout 20m ./...

test-web: web/node_modules
	cd web && npm test

test-browser: web/node_modules
	cd web && npm run e2e

# Every slow suite whole on the default Hadoop release, and the main job on every release.
test-full: setup test-web test-browser test-whole-suites test-other-releases

test-whole-suites:
	CLUSTERDECK_TEST_FULL=1 $(GO_TEST_ALL) -count 1 -timeout 2h ./...

# Each gets a slice of the suites that apply to it, and 3.1.1 and 3.3.6 the whole comparisons of verdicts and of placements.
test-other-releases:
	for version in 3.3.6 3.5.0; do \
		CLUSTERDECK_TEST_HADOOP=$$version $(GO_TEST_ALL) -count 1 -timeout 30m -skip TestEveryRelease $(HADOOP_PACKAGES) || exit; \
	done
	for version in 3.1.1 3.3.6; do \
		CLUSTERDECK_TEST_FULL=1 CLUSTERDECK_TEST_HADOOP=$$version $(GO_TEST_ALL) -count 1 -timeout 30m -v -run 'TestOurVerdictEqualsYARNs|TestExplainFollowsRules' ./internal/kinds/yarn || exit; \
	done
	for version in 2.8.5 2.10.2 3.1.1 3.2.1; do \
		CLUSTERDECK_TEST_HADOOP=$$version $(GO_TEST_ALL) -count 1 -run '$(OLD_HADOOP_TESTS)' $(HADOOP_PACKAGES) || exit; \
	done

ci: setup check-generated lint test

# It creates real resources, which cost money: see docs/alibaba-conformance.md.
test-alibaba:
	@test -n "$$CLUSTERDECK_TEST_ALIBABA_KEY_ID" || { echo "Set the variables that docs/alibaba-conformance.md lists."; exit 1; }
	go test ./internal/kinds/alibaba/shared -run TestConformanceOfTheCloud -count 1 -timeout 3h -v

# One package at a time, so that nothing else competes. BENCH=Name runs only some.
bench: setup web/node_modules
	go test -tags integration -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -benchtime 1x -timeout 1h ./... | grep -vE '^(\?|PASS|goos|goarch|pkg)'
	$(if $(BENCH),,cd web && npm run bench)

lint: typecheck
	$(GOLANGCI_LINT) run
	cd web && npm run lint

generate: api/openapi.yaml web/node_modules
	go run ./internal/tools/manifestschema > api/manifest.schema.json
	go run ./internal/tools/yarnsettings > docs/yarn-settings.md
	cd web && npm run generate

api/openapi.yaml: FORCE
	go run ./internal/tools/openapi > $@.new && mv $@.new $@

web: generate
	cd web && npm run build

check-generated: web
	go mod tidy
	@test -z "$$(git status --porcelain -- $(GENERATED))" || { git status --short -- $(GENERATED); echo "Run make web, and commit the result."; exit 1; }

web/node_modules: web/package-lock.json
	cd web && npm ci --no-audit --no-fund
	touch $@

# A real YARN cluster on loopback, until Ctrl-C.
yarn:
	go run ./internal/tools/yarn

dist:
	scripts/dist.sh

FORCE:
