-- Stores the differences of a mismatch, the former path of a moved file, and a batch's counts after each run.
-- No table is rewritten.

-- +goose Up

-- The differences of a mismatch, in the JSON of package words. A mismatch from an earlier release has NULL here until the
-- next run reads its batch's sources.
ALTER TABLE _puzzleq.outcome ADD differences jsonb;

ALTER TABLE _puzzleq.file ADD moved_from text COLLATE "C";

-- These stay NULL until the batch's next run begins and fills them in. Until then, the view runs shows the batch's current counts.
ALTER TABLE _puzzleq.run
    ADD matched    bigint,
    ADD mismatched bigint,
    ADD unchecked  bigint,
    ADD invalid    bigint,
    ADD unsolved   bigint;
