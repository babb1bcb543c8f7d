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
    rules:
      # The deprecated names of package store are released, so tests must use them.
      - { path: _test\.go, linters: [staticcheck], text: "SA1019: .*(Use package enqueue|Use package worker)" }
  settings:
    # The direction of imports. Tests may reach across it.
    depguard:
      rules:
        solver:
          files: ["**/solver/**", "!$test"]
          list-mode: strict
          allow: [$gostd, golang.org/x/sys/cpu, github.com/puzzleq/puzzleq/solver, github.com/puzzleq/puzzleq/internal/textfile]
        leaves:
          files:
            - "**/migrations/**"
            - "**/internal/{label,linediff,local,spool,table,test,textfile,workload}/**"
            - "!$test"
          deny: &ours
            - pkg: github.com/puzzleq/puzzleq
              desc: imports point one way; see .golangci.yml
        icpc:
          files: ["**/internal/icpc/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/solver]
          deny: *ours
        naming:
          files: ["**/internal/naming/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/bmatcuk/doublestar
            - github.com/puzzleq/puzzleq/internal/icpc
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/solver
          deny:
            - { pkg: archive, desc: the rules for names read no archives }
            - { pkg: database, desc: the rules for names know no SQL }
            - { pkg: os, desc: the rules for names read no files }
        source:
          files: ["**/internal/source/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/source/
            - github.com/puzzleq/puzzleq/internal/spool
          deny: *ours
        postgres:
          files: ["**/internal/postgres/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/postgres/
            - github.com/puzzleq/puzzleq/migrations
          deny: *ours
        blob:
          files: ["**/internal/blob/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/spool
          deny: *ours
        junit:
          files: ["**/internal/junit/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/internal/spool]
          deny: *ours
        watch:
          files: ["**/internal/watch/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/icpc
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/source
          deny: *ours
        mirror:
          files: ["**/internal/mirror/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/internal/label]
          deny: *ours
        backup:
          files: ["**/internal/backup/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/mirror
          deny: *ours
        export:
          files: ["**/internal/export/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/mirror
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        journal:
          files: ["**/internal/{journal,login}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/postgres
          deny: *ours
        ledger:
          files: ["**/internal/ledger/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/solver
          deny: *ours
        pack:
          files: ["**/internal/pack/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/journal
            - github.com/puzzleq/puzzleq/internal/ledger
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/solver
          deny: *ours
        intake:
          files: ["**/internal/intake/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/icpc
            - github.com/puzzleq/puzzleq/internal/journal
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/ledger
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/spool
            - github.com/puzzleq/puzzleq/solver
          deny: *ours
        store:
          files: ["**/store/**", "**/internal/catalog/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/catalog
            - github.com/puzzleq/puzzleq/internal/intake
            - github.com/puzzleq/puzzleq/internal/journal
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/ledger
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store/internal
          deny: *ours
        queue:
          files: ["**/internal/queue/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/pack
          deny: *ours
        enqueue:
          files: ["**/enqueue/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/intake
            - github.com/puzzleq/puzzleq/internal/journal
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/internal/source
            - github.com/puzzleq/puzzleq/internal/textfile
            - github.com/puzzleq/puzzleq/internal/watch
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        worker:
          files: ["**/worker/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/ledger
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        sql:
          files: ["**/{enqueue,worker,internal/cli,internal/export,internal/queue,internal/source,internal/web}/**", "**/store/*.go", "!$test"]
          deny:
            - { pkg: github.com/jackc, desc: SQL belongs to the packages behind store }
        redis:
          files: ["!**/internal/{bench,local,queue,testenv}/**", "!$test"]
          deny:
            - { pkg: github.com/hibiken/asynq, desc: Redis belongs to package queue }
            - { pkg: github.com/redis, desc: Redis belongs to package queue }
        draw:
          files: ["**/internal/draw/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/solver]
          deny: *ours
        record:
          files: ["**/internal/{answers,record}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/answers
            - github.com/puzzleq/puzzleq/internal/catalog
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/table
            - github.com/puzzleq/puzzleq/internal/textfile
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        web:
          files: ["**/internal/web/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/enqueue
            - github.com/puzzleq/puzzleq/internal/answers
            - github.com/puzzleq/puzzleq/internal/catalog
            - github.com/puzzleq/puzzleq/internal/draw
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/ledger
            - github.com/puzzleq/puzzleq/internal/linediff
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/login
            - github.com/puzzleq/puzzleq/internal/mirror
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/internal/record
            - github.com/puzzleq/puzzleq/internal/source
            - github.com/puzzleq/puzzleq/internal/table
            - github.com/puzzleq/puzzleq/internal/textfile
            - github.com/puzzleq/puzzleq/internal/web/
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        main:
          files: ["**/cmd/puzzleq/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/internal/cli]
          deny: *ours
