-- With this, Postgres can tell whether a blob is whole without sending it. An older
-- blob gets its sum once a producer has read it and found it whole.

-- +goose Up

ALTER TABLE _puzzleq.blob ADD body_sha256 bytea;
