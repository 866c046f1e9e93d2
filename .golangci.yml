version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - gosec
    - revive
    - unparam
  settings:
    gosec:
      excludes:
        - G104 # unchecked errors are errcheck's job
        - G115 # binary formats convert between integer widths on purpose
        - G304 # reading the files that the user names is the product
        - G404 # the simulator and the tests want seeded random numbers
        - G602 # reports slice bounds that it cannot follow
        - G703 # as G304
  exclusions:
    generated: strict
    presets:
      # Close, Flush, Fprint and Remove. Code that writes a file still checks its Close.
      - std-error-handling
    rules:
      # Tests make throwaway files and run the programs and servers that they test.
      - path: _test\.go$
        linters: [gosec]
        text: "^G(107|204|301|302|306|702|704):"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
