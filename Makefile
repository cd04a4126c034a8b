GOLANGCI_VERSION := v2.15.0
GOLANGCI := bin/golangci-lint-$(GOLANGCI_VERSION)
AXE := internal/axe/bundle/axe.min.js
NODE_MODULES := node_modules/.package-lock.json

.PHONY: build demo test lint generate bench browser

build: $(AXE)
	go build -o bin/uiproof ./cmd/uiproof

demo: browser build
	bin/uiproof demo

# One package at a time: the browser tests of each already use every core.
test: browser $(AXE)
	go test -p 1 -timeout 30m ./...

lint: $(GOLANGCI) $(AXE)
	$(GOLANGCI) run
	go vet ./...
	GOOS=windows go vet ./...
	npx biome lint --error-on-warnings
	for config in $$(git ls-files '*tsconfig.json'); do npx tsc -p $$config || exit 1; done

# Rewrites docs/rules.md and the JSON Schemas from the code.
generate:
	go generate ./internal/reference

bench: browser $(AXE)
	go test -p 1 -run '^$$' -bench . -benchtime 1x -timeout 60m ./...

browser:
	@scripts/need browser

$(AXE): $(NODE_MODULES)
	cp node_modules/axe-core/axe.min.js $@

$(NODE_MODULES): package-lock.json
	@scripts/need npm
	npm ci --ignore-scripts --no-audit --no-fund

$(GOLANGCI):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv bin/golangci-lint $@
