export CGO_ENABLED := 0
export PATH := $(CURDIR)/.cache/browser:$(PATH)

GOLANGCI_VERSION := 2.12.2
GOLANGCI := .cache/tools/bin/golangci-lint
GENERATED := internal/browser/page.gen.js internal/browser/unread.gen.js internal/browser/timers.gen.js docs/steps.md docs/case.schema.json web/src/api/schema.gen.ts web/dist/index.html

.PHONY: build demo test lint generate bench browser

build:
	go build -o bin/sentinel ./cmd/sentinel

demo: build browser
	bin/sentinel demo

# Uncached, because Go's test cache cannot see the sources of the binary that e2e builds.
test: browser e2e/node_modules web/node_modules
	npm --prefix web --silent test
	go test -count=1 -timeout 12m ./...

# Also fails if a generated file is stale, or if the code does not build for the other systems.
lint: $(GOLANGCI) node_modules web/node_modules
	$(GOLANGCI) run
	npm run --silent lint
	npm --prefix web run --silent lint
	go mod tidy -diff
	GOOS=windows go vet ./internal/chromium
	GOOS=darwin go vet ./internal/chromium
	@before=$$(cksum $(GENERATED)) && $(MAKE) --silent generate && [ "$$before" = "$$(cksum $(GENERATED))" ] || \
		{ echo "generated files were stale: commit what make generate wrote"; exit 1; }

generate: node_modules web/node_modules
	npm run --silent build
	go generate ./...
	npm --prefix web run --silent api
	npm --prefix web run --silent build

bench: build browser bench/node_modules
	go run ./bench -sentinel bin/sentinel

browser:
	@scripts/ensure-browser.sh

node_modules e2e/node_modules bench/node_modules web/node_modules: %node_modules: %package-lock.json
	npm ci --prefix ./$* --ignore-scripts --no-audit --no-fund
	@touch $@

$(GOLANGCI):
	if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --prefix $(CURDIR)/.cache/tools --channel conda-forge golangci-lint=$(GOLANGCI_VERSION); \
	else \
		GOBIN=$(CURDIR)/.cache/tools/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION); \
	fi
