-- Lets prune work in a database that is published for logical replication. There, Postgres refuses to delete from a table
-- that has neither a primary key nor a replica identity. This table can have no primary key, since run_id is NULL in its oldest rows.

-- +goose Up

ALTER TABLE _puzzleq.unreadable REPLICA IDENTITY FULL;
