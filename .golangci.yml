version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, errorlint, gocognit, gocritic, intrange, lll, misspell, modernize,
           nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    gocognit:
      min-complexity: 30
    lll:
      line-length: 100
    nolintlint:
      require-explanation: true
      require-specific: true
    misspell:
      ignore-rules: [marshalled, mosquitto]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go$ # a table of cases reads best with one case to a line
        linters: [lll]
      - path: ^ledger/ # the interfaces of entries say what these do
        text: exported method \w+\.(Subject|Apply) should have comment
        linters: [revive]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [git-uap]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
