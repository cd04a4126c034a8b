version: "2"
run:
  allow-parallel-runners: true
  build-tags: [dist, localmodel]
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
