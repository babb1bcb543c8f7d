-- What a worker tells of itself with each renewal.

-- +goose Up

ALTER TABLE _puzzleq.worker ADD trouble text NOT NULL DEFAULT ''; -- why it cannot work

-- The connection that a worker renews over. Unlogged, so that a crash, which ends all connections, empties it.
CREATE UNLOGGED TABLE _puzzleq.lifeline (
    worker            text PRIMARY KEY REFERENCES _puzzleq.worker ON DELETE CASCADE,
    backend           integer, -- its process id; NULL behind a pooler
    server_started_at timestamptz NOT NULL
);
