-- How a solved file departs from the contest's format. Solver version 1 did not look, so the
-- views say of its files that it is unknown. No table is rewritten.

-- +goose Up

ALTER TABLE _puzzleq.outcome
    ADD deviations    text[], -- of the input; NULL for none
    ADD answer_format text;   -- that of the expected answer, which changes with the verdict
ALTER TABLE _puzzleq.phase ADD answer_format text;
ALTER TABLE _puzzleq.pack ADD deviating integer NOT NULL DEFAULT 0; -- of the solved
