version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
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
    # The directions of imports in docs/architecture.md, and a core without a clock or I/O.
    depguard:
      rules:
        engine:
          files: ["**/engine/**"]
          deny:
            - pkg: github.com/rowfall/rowfall/proto
            - pkg: github.com/rowfall/rowfall/room
            - pkg: github.com/rowfall/rowfall/server
        pure-engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - pkg: time
            - pkg: os
            - pkg: net
        proto:
          files: ["**/proto/**", "!$test"]
          deny:
            - pkg: github.com/rowfall/rowfall/room
            - pkg: github.com/rowfall/rowfall/server
        room:
          files: ["**/room/**", "!$test"]
          deny:
            - pkg: github.com/rowfall/rowfall/server
            - pkg: github.com/rowfall/rowfall/engine/bot
            - pkg: time
            - pkg: os
            - pkg: net
            - pkg: crypto/rand
        room-parts:
          files: ["**/room/internal/**", "!$test"]
          deny:
            - pkg: github.com/rowfall/rowfall/room$
            - pkg: github.com/rowfall/rowfall/room/internal/cast
            - pkg: github.com/rowfall/rowfall/room/internal/round
        bracket:
          files: ["**/server/internal/tournament/bracket/**", "!$test"]
          deny:
            - pkg: github.com/rowfall/rowfall/room
            - pkg: github.com/rowfall/rowfall/server
            - pkg: time
            - pkg: os
            - pkg: net
            - pkg: crypto/rand
            - pkg: math/rand
        store:
          files: ["**/server/internal/store/**"]
          deny:
            - pkg: github.com/rowfall/rowfall/server/internal/rating
            - pkg: github.com/rowfall/rowfall/server/internal/boards
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^proto\.Settings\.(Solo|Refereed|PauseOnDrop|WinnerStays)$
          msg: only room/policy.go asks what kind of room it is
        - pattern: ^proto\.Errorf$
          msg: an error needs a reason, which proto.Refuse takes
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
      # Those that define a kind, choose one, or test one.
      - linters: [forbidigo]
        path: ^(proto/|room/policy\.go|server/internal/api/rooms\.go)|_test\.go$
      # The dial closes the handshake's response itself.
      - linters: [bodyclose]
        source: websocket\.Dial
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/rowfall/rowfall]
