-- A file says how strictly its expected answer is compared, and whether it is
-- another problem's input. The next scan of a batch fills both in. No table is rewritten.

-- +goose Up

ALTER TABLE _puzzleq.file
    ADD case_sensitive  boolean NOT NULL DEFAULT false,
    ADD space_sensitive boolean NOT NULL DEFAULT false,
    ADD other_problem   boolean NOT NULL DEFAULT false; -- counts once the file is invalid
ALTER TABLE _puzzleq.pack ADD others integer NOT NULL DEFAULT 0; -- of the invalid
