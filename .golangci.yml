version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (io.Closer).Close
        - (net.Conn).Close
        - (net.Listener).Close
        - (*os.File).Close
        - (*github.com/rowfall/rowfall/server/internal/store.Store).Close
        - (*database/sql.Rows).Close
  exclusions:
    paths: [web/node_modules]
    rules:
      # The dial closes the handshake's response itself.
      - linters: [bodyclose]
        source: websocket\.Dial
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rowfall/rowfall]
