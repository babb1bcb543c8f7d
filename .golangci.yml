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
          files: ["**/internal/{icpc,words}/**", "!$test"]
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
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/source/
            - github.com/puzzleq/puzzleq/internal/spool
            - github.com/puzzleq/puzzleq/solver
          deny: *ours
        postgres:
          files: ["**/internal/postgres/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/pace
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
        pack:
          files: ["**/internal/{login,pack}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/postgres
          deny: *ours
        store:
          files: ["**/store/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/words
            - github.com/puzzleq/puzzleq/solver
          deny: *ours
        queue:
          files: ["**/internal/queue/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/pack
          deny: *ours
        enqueue:
          files: ["**/enqueue/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/enqueue/internal
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/pace
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/plan
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/internal/source
            - github.com/puzzleq/puzzleq/internal/words
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        plan:
          files: ["**/internal/plan/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/puzzleq/puzzleq/internal/icpc
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny:
            - { pkg: context, desc: a plan is a pure function }
            - { pkg: os, desc: a plan is a pure function }
        check:
          files: ["**/internal/check/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/mirror
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/plan
            - github.com/puzzleq/puzzleq/internal/source
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        watch:
          files: ["**/enqueue/internal/watch/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/naming
            - github.com/puzzleq/puzzleq/internal/source
            - github.com/puzzleq/puzzleq/internal/textfile
          deny: *ours
        worker:
          files: ["**/worker/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/internal/blob
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/pace
            - github.com/puzzleq/puzzleq/internal/pack
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/queue
            - github.com/puzzleq/puzzleq/internal/words
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        sql:
          files: ["**/{enqueue/internal,internal/check,internal/cli,internal/export,internal/queue,internal/source,internal/web}/**", "!$test"]
          deny:
            - { pkg: github.com/jackc, desc: "SQL belongs to enqueue, worker and store" }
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
            - github.com/puzzleq/puzzleq/internal/postgres
            - github.com/puzzleq/puzzleq/internal/table
            - github.com/puzzleq/puzzleq/solver
            - github.com/puzzleq/puzzleq/store
          deny: *ours
        web:
          files: ["**/internal/web/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/puzzleq/puzzleq/enqueue
            - github.com/puzzleq/puzzleq/internal/draw
            - github.com/puzzleq/puzzleq/internal/label
            - github.com/puzzleq/puzzleq/internal/linediff
            - github.com/puzzleq/puzzleq/internal/local
            - github.com/puzzleq/puzzleq/internal/login
            - github.com/puzzleq/puzzleq/internal/mirror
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
        runner:
          files: ["**/internal/{runner,servers}/**", "!$test"]
          deny:
            - { pkg: github.com/puzzleq/puzzleq/internal/cli, desc: package puzzleq shares these with the commands }
            - { pkg: github.com/spf13, desc: package puzzleq shares these with the commands }
        main:
          files: ["**/cmd/puzzleq/**", "!$test"]
          list-mode: lax
          allow: [github.com/puzzleq/puzzleq/internal/cli]
          deny: *ours
