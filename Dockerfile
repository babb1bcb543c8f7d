# puzzleq alone. It has no servers of its own: set PUZZLEQ_DATABASE_URL and
# PUZZLEQ_REDIS_URL, as docker-compose.yml does.
FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN GOFLAGS=-trimpath GO_LDFLAGS="-s -w" scripts/build.sh "$VERSION" /out/puzzleq

# Alpine rather than scratch, for the wget that health checks use.
FROM alpine:3.22
# A volume that is mounted on the folder takes over its owner and mode.
RUN adduser -D -u 10001 puzzleq && install -d -o 10001 -g 10001 -m 700 /var/lib/puzzleq
COPY --from=build /out/puzzleq /usr/local/bin/puzzleq
USER 10001:10001
ENTRYPOINT ["puzzleq"]
CMD ["--help"]
