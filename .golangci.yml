version: "2"
run:
  allow-parallel-runners: true
  build-tags: [integration]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, forbidigo, intrange, nilerr, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    forbidigo:
      forbid:
        - pattern: ^(assert|require)\.Eventually
          msg: Its condition can outlive the test. Use testenv.Await or testenv.AwaitPassing.
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    paths: [web/node_modules]
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
