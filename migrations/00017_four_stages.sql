-- An input is now stored together with its expected answer, so this drops the columns that were needed to add an answer
-- or change a verdict later. It also gives the table of heartbeats its name. No table is rewritten.

-- +goose Up

ALTER TABLE _puzzleq.file DROP pair_key;
ALTER TABLE _puzzleq.batch DROP whole_scan;
ALTER TABLE _puzzleq.pack DROP revised, DROP causes; -- this also stops workers of earlier releases from claiming packs
ALTER TABLE _puzzleq.lifeline RENAME TO heartbeat;
