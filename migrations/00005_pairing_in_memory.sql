-- The producer pairs expected answers with inputs in memory, and searches read
-- the files themselves, so the tables that served those go. Each file has its
-- own copy of its expected answer. No table is rewritten.

-- +goose Up

DROP TABLE _puzzleq.expected, _puzzleq.held, _puzzleq.pairing, _puzzleq.path_list;
ALTER TABLE _puzzleq.pack DROP minority, DROP revision; -- a worker of the first release now fails to claim
ALTER TABLE _puzzleq.skip DROP scan;

-- The last sealed scan in which no source broke off.
ALTER TABLE _puzzleq.batch ADD whole_scan integer NOT NULL DEFAULT 0;
UPDATE _puzzleq.batch SET whole_scan = sealed_scan;

-- A pack takes its members' ids from one step, and may now have 4,000. The step stays a multiple of 2048.
ALTER SEQUENCE _puzzleq.file_block INCREMENT 4096;
