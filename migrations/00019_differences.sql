-- What it takes to ask for every wrong answer, for renamed files, and for the trend of a batch. No table is rewritten.

-- +goose Up

-- Set for a mismatch, unless an earlier release gave the verdict and its batch has had no run since. Package words writes it.
ALTER TABLE _puzzleq.outcome ADD differences jsonb;

ALTER TABLE _puzzleq.file ADD moved_from text COLLATE "C";

-- The next run of a batch sets these as it begins. Until then the view runs has the batch's own counts.
ALTER TABLE _puzzleq.run
    ADD matched    bigint,
    ADD mismatched bigint,
    ADD unchecked  bigint,
    ADD invalid    bigint,
    ADD unsolved   bigint;
