# The Debian package. scripts/dist.sh sets the variables.
name: puzzleq
arch: ${ARCH}
version: ${DEB_VERSION}
version_schema: none
section: utils
priority: optional
maintainer: The puzzleq authors <maintainers@puzzleq.invalid>
homepage: https://github.com/puzzleq/puzzleq
license: MIT
umask: 0o022
description: |-
  job queue that solves puzzle files in bulk
  puzzleq solves Slash Maze and The Game files from directories and archives,
  checks them against their expected answers, and keeps the results in Postgres.
recommends:
  - postgresql
  - redis-server | valkey-server

contents:
  - src: ${CONTENTS}/puzzleq
    dst: /usr/bin/puzzleq
    expand: true
  - src: ${CONTENTS}/completions/puzzleq.bash
    dst: /usr/share/bash-completion/completions/puzzleq
    expand: true
  - src: ${CONTENTS}/completions/puzzleq.zsh
    dst: /usr/share/zsh/vendor-completions/_puzzleq
    expand: true
  - src: ${CONTENTS}/completions/puzzleq.fish
    dst: /usr/share/fish/vendor_completions.d/puzzleq.fish
    expand: true
  - src: packaging/puzzleq-worker.service
    dst: /usr/lib/systemd/system/puzzleq-worker.service
  - src: packaging/puzzleq.default
    dst: /etc/default/puzzleq
    type: config|noreplace
    file_info:
      mode: 0o600 # The URLs hold passwords.
  - src: LICENSE
    dst: /usr/share/doc/puzzleq/copyright
  - src: README.md
    dst: /usr/share/doc/puzzleq/README.md
  - src: CHANGELOG.md
    dst: /usr/share/doc/puzzleq/CHANGELOG.md
  - src: docs
    dst: /usr/share/doc/puzzleq/docs
    type: tree
  - src: examples
    dst: /usr/share/doc/puzzleq/examples
    type: tree

scripts:
  postinstall: packaging/postinst
  preremove: packaging/prerm
