-- The browsers that are logged in to the page. A row is of no use to whoever reads it:
-- it takes the cookie and the token to make its key.

-- +goose Up

CREATE TABLE _puzzleq.login (
    key        bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
