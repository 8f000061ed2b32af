version: "2"

run:
  build-tags: [stress]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions: [(io.Closer).Close, (*os.File).Close, (net.Listener).Close, (net.Conn).Close, fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|os\.Exit|log\.Fatal.*)$
          msg: only main.go owns the streams and the exit status
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # The layers of docs/architecture.md: each imports only those below it.
      rules:
        main:
          files: ["${base-path}/main.go"]
          list-mode: strict
          allow: [$gostd, tabwire/commands, tabwire/internal]
        playbooks:
          files: ["${base-path}/playbooks/**", "!$test"]
          list-mode: lax
          allow: [tabwire/playbooks, tabwire/refs, tabwire/internal]
          deny: [{ pkg: tabwire, desc: playbooks reach the browser only through their executor }]
        session:
          files: ["${base-path}/session/**", "!$test"]
          list-mode: lax
          allow: [tabwire/session, tabwire/cdp, tabwire/internal]
          deny: [{ pkg: tabwire, desc: session imports only cdp and internal }]
        refs:
          files: ["${base-path}/refs/**", "!$test"]
          list-mode: lax
          allow: [tabwire/refs, tabwire/cdp, tabwire/internal]
          deny: [{ pkg: tabwire, desc: refs imports only cdp and internal }]
        cdp:
          files: ["${base-path}/cdp/**", "!$test"]
          list-mode: lax
          allow: [tabwire/cdp, tabwire/internal]
          deny: [{ pkg: tabwire, desc: cdp imports only internal }]
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [tabwire/internal]
          deny: [{ pkg: tabwire, desc: internal packages are leaves }]
        commands:
          files: ["${base-path}/commands/**", "!$test"]
          deny: [{ pkg: tabwire/e2e, desc: the product does not import its tests }]
        machinery:
          files: ["${base-path}/commands/*/**", "!${base-path}/commands/topics/**", "!$test"]
          deny: [{ pkg: tabwire/commands/topics, desc: the machinery knows verbs only through the table }]
        kong:
          files: [$all, "!${base-path}/commands/grammar/**", "!${base-path}/commands/topics/help/**"]
          deny: [{ pkg: github.com/alecthomas/kong, desc: only the grammar and its help read a verb's tags }]
        yaml:
          files: [$all, "!${base-path}/playbooks/**", "!$test"]
          deny: [{ pkg: gopkg.in/yaml.v3, desc: only playbooks reads and writes YAML }]
  exclusions:
    warn-unused: false
    rules:
      # A verb's Run is described by its row in the verb table; these methods by their interfaces.
      - linters: [revive]
        text: exported method .*\.(Run|Text|Validate|Help|Unwrap|UnmarshalYAML|MarshalYAML|UnmarshalJSON|MarshalJSON|UnmarshalText|MarshalText) should have comment
      - path: (_test\.go$|^e2e/)
        linters: [noctx, forbidigo, gochecknoinits]
      - path: ^main\.go$
        linters: [forbidigo]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tabwire]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
