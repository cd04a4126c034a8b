GOLANGCI_VERSION := v2.15.0
GOLANGCI := bin/golangci-lint-$(GOLANGCI_VERSION)
AXE := internal/seeing/axe/bundle/axe.min.js
NODE_MODULES := node_modules/.package-lock.json
PYTHON := bin/python/installed
PROMPTFOO_VERSION := 0.121.20
# The underscore hides the Go files of its packages from ./...
PROMPTFOO := bin/_promptfoo/installed-$(PROMPTFOO_VERSION)
VERSION ?= $(shell scripts/version)

# The packages with goroutines of their own, or state that goroutines share.
CONCURRENT := ./harness ./internal/judging/agent ./internal/seeing/app ./internal/seeing/browser ./internal/seeing/flow ./internal/making/generate \
	./internal/making/bundle ./internal/judging/judge ./internal/making/libraries ./internal/making/llm ./internal/entry/mcp ./internal/entry/serve ./internal/making/npm ./internal/making/remote ./internal/base/subprocess
# The packages whose tests are mostly whole runs in a browser.
RENDERING := checks checks/internal/chart cmd/uiproof examples/adaptive-cards examples/app examples/logs examples/serve harness report \
	$(addprefix internal/,entry/cli entry/mcp entry/serve records/further formats/playwright judging/agent making/host/react seeing/browser seeing/flow tests/reference promises)

.PHONY: build demo test test-slow quick race lint generate bench dist test-dist test-model test-promptfoo lint-python browser python

build: $(AXE)
	go build -o bin/uiproof ./cmd/uiproof

demo: browser build
	bin/uiproof demo

# Two packages at a time: the browser tests of each already use every core, but often wait. "make lint" runs go vet.
GO_TEST := go test -p 2 -vet off -timeout 60m

test: browser $(AXE)
	@scripts/need python
	$(GO_TEST) -short ./...

# The whole of the tests that "make test" shortens: see internal/tests/slow.
test-slow: browser python $(AXE)
	$(GO_TEST) -run '^TestSlow' ./...

quick: browser $(AXE)
	$(GO_TEST) -short $(filter-out $(addprefix %/,$(RENDERING)),$(shell go list ./...))
	$(GO_TEST) -run '^(TestAssociation|TestLayout|TestWrongFigures|TestRightFiguresAreAccountedFor)$$' ./checks
	$(GO_TEST) -run '^TestScripts$$' ./internal/entry/cli

race: browser $(AXE)
	go test -p 1 -race -short -timeout 30m $(CONCURRENT)

lint: lint-python $(GOLANGCI) $(AXE)
	$(GOLANGCI) run --build-tags promptfoo
	go vet -tags dist,localmodel,promptfoo ./...
	GOOS=windows go vet ./...
	GOOS=darwin go vet ./...
	npx biome lint --error-on-warnings
	for config in $$(git ls-files '*tsconfig.json'); do npx tsc -p $$config || exit 1; done

lint-python: python
	bin/python/bin/ruff check --no-cache examples
	bin/python/bin/ruff format --no-cache --check examples
	bin/python/bin/mypy --strict --cache-dir bin/python/mypy-cache examples

# Rewrites docs/rules.md and the JSON Schemas from the code, and adds new names to the promised ones.
generate:
	go generate ./internal/tests/reference ./internal/promises

bench: browser $(AXE)
	go test -p 1 -run '^$$' -bench . -benchtime 1x -timeout 60m ./...

dist: bin/goreleaser $(AXE)
	scripts/licenses > bin/THIRD-PARTY-LICENSES.txt
	VERSION=$(VERSION) bin/goreleaser release --snapshot --clean --parallelism 1

test-dist: browser dist
	go test -count 1 -tags dist ./internal/tests/release

# The model client against llama.cpp and a small real model, which are installed into bin/.
test-model: browser $(AXE)
	@scripts/local-model
	go test -count 1 -v -timeout 30m -tags localmodel ./internal/tests/localmodel

# The promptfoo example in the real promptfoo, which is installed into bin/.
test-promptfoo: browser $(AXE) $(PROMPTFOO)
	go test -count 1 -v -tags promptfoo -run Promptfoo ./examples/serve

$(PROMPTFOO):
	@scripts/need npm
	npm install --prefix $(@D) --ignore-scripts --no-audit --no-fund promptfoo@$(PROMPTFOO_VERSION)
	touch $@

python: $(PYTHON)

$(PYTHON): scripts/python-tools.txt
	@scripts/need python
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --no-deps --only-binary :all: -r $<
	touch $@

bin/goreleaser:
	@scripts/need goreleaser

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
