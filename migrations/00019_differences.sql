-- What it takes to ask for every wrong answer, for renamed files, and for the trend of a batch. No table is rewritten.

-- +goose Up

-- Set for a mismatch, unless an earlier release gave the verdict and its batch has had no run since. Package words writes it.
ALTER TABLE _puzzleq.outcome ADD differences jsonb;
