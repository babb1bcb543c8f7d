# Postgres, Redis, workers and the web page on one host.
#
#   (umask 077; echo PUZZLEQ_PASSWORD=$(openssl rand -hex 16) >> .env)   # once, before the first start
#   docker compose up -d --build --scale worker=4    # the page is on http://localhost:8080
#   docker compose exec web puzzleq local token      # its token, unless PUZZLEQ_TOKEN sets one
#   PUZZLEQ_INPUT=~/archive docker compose run --rm --user "$(id -u)" cli enqueue /input --name archive --wait
#   docker compose run --rm cli results archive
#   docker compose down                              # --volumes deletes the stored answers too
#
# A puzzleq on the host reaches the same servers with
#
#   . ./.env
#   export PUZZLEQ_DATABASE_URL=postgres://puzzleq:$PUZZLEQ_PASSWORD@localhost:5433/puzzleq
#   export PUZZLEQ_REDIS_URL=redis://:$PUZZLEQ_PASSWORD@localhost:6380
#
# The password goes into URLs, so it may have only letters and digits.
name: puzzleq

# Every user of the host can reach the published ports, so there is no default. Without this check no service starts.
x-password: &password "${PUZZLEQ_PASSWORD:?make one with: (umask 077; echo PUZZLEQ_PASSWORD=$$(openssl rand -hex 16) >> .env)}"

x-puzzleq: &puzzleq
  build: .
  environment: &servers
    PUZZLEQ_DATABASE_URL: postgres://puzzleq:${PUZZLEQ_PASSWORD:-}@postgres/puzzleq?sslmode=disable
    PUZZLEQ_REDIS_URL: redis://:${PUZZLEQ_PASSWORD:-}@redis:6379
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  read_only: true
  # Uploaded, piped and nested archives, many expected answers and exports need temporary files.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-checks: &checks
  interval: 5s
  timeout: 3s
  retries: 5
  start_period: 30s

services:
  postgres:
    image: postgres:18-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: puzzleq
      POSTGRES_PASSWORD: *password
    # Docker's 64 MB is too little for parallel queries.
    shm_size: 256mb
    # Not the usual ports, which servers on the host may have.
    ports: ["127.0.0.1:${PUZZLEQ_POSTGRES_PORT:-5433}:5432"]
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *checks
      # Over TCP, because the image's temporary first server answers on its socket.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=puzzleq]

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --requirepass, *password, --maxmemory-policy, noeviction]
    environment:
      REDISCLI_AUTH: *password
    ports: ["127.0.0.1:${PUZZLEQ_REDIS_PORT:-6380}:6379"]
    volumes: ["redis:/data"]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  # /metrics, /healthz and /readyz are on port 9090 inside the compose network.
  # Publishing that port would stop the service from scaling.
  worker:
    <<: *puzzleq
    restart: unless-stopped
    command: [worker, --metrics-addr, ":9090"]
    expose: ["9090"]
    stop_grace_period: 30s
    healthcheck:
      <<: *checks
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/readyz"]

  web:
    <<: *puzzleq
    restart: unless-stopped
    command: [serve, --addr, "0.0.0.0:8080"]
    environment:
      <<: *servers
      PUZZLEQ_TOKEN: ${PUZZLEQ_TOKEN:-}
      PUZZLEQ_HOME: /var/lib/puzzleq
    # It keeps the token that the page makes.
    volumes: ["web:/var/lib/puzzleq"]
    ports: ["127.0.0.1:${PUZZLEQ_WEB_PORT:-8080}:8080"]
    healthcheck:
      <<: *checks
      test: [CMD, nc, -z, 127.0.0.1, "8080"]

  cli:
    <<: *puzzleq
    profiles: [cli]
    volumes:
      - type: bind
        source: ${PUZZLEQ_INPUT:-./examples}
        target: /input
        read_only: true

volumes:
  postgres:
  redis:
  web:
