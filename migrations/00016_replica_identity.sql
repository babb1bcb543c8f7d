-- +goose Up

-- Under a publication, Postgres refuses to delete from a table that has no replica
-- identity. This one has no primary key, since its oldest rows belong to no run.
ALTER TABLE _puzzleq.unreadable REPLICA IDENTITY FULL;
