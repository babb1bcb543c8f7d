-- Inputs are paired before they are stored, so the columns that served pairing and judging afterwards go. No table is rewritten.

-- +goose Up

ALTER TABLE _puzzleq.file DROP pair_key;
ALTER TABLE _puzzleq.batch DROP whole_scan;
ALTER TABLE _puzzleq.pack DROP revised, DROP causes; -- a worker of an earlier release now fails to claim
ALTER TABLE _puzzleq.lifeline RENAME TO heartbeat;
