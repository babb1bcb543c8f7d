version: "2"

run:
  allow-parallel-runners: true

formatters:
  enable: [gofmt, goimports]

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, misspell, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    # The direction of imports. Tests may reach across it.
    depguard:
      rules:
        solver:
          files: ["**/solver/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/puzzleq/puzzleq/solver]
        leaves:
          files:
            - "**/migrations/**"
            - "**/internal/{local,mirror,queue,source,table,workload}/**"
            - "!$test"
          deny: &ours
            - pkg: github.com/puzzleq/puzzleq
              desc: imports point one way; see .golangci.yml
        store:
          files: ["**/store/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/migrations
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store/internal
          deny: *ours
        no-redis-in-store:
          files: ["**/store/**", "!$test"]
          deny:
            - { pkg: github.com/hibiken/asynq, desc: the store knows nothing of Redis }
            - { pkg: github.com/redis, desc: the store knows nothing of Redis }
        enqueue:
          files: ["**/enqueue/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/internal/source
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        worker:
          files: ["**/worker/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        draw:
          files: ["**/internal/draw/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/solver]
          deny: *ours
        web:
          files: ["**/internal/web/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/draw
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        main:
          files: ["**/cmd/puzzleq/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/internal/cli]
          deny: *ours
