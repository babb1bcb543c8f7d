-- Stores what a run needs so that its exit status covers every test: the flags that a batch remembers, its unused
-- answers, and the time at which each run had made its changes. No table is rewritten.
-- File names in these columns are escaped in the same way as file.path; see package label.

-- +goose Up

ALTER TABLE _puzzleq.batch
    ADD answers text[], -- answers, kind and root hold --answers, --kind and --root as they were last given
    ADD kind    text,
    ADD root    text,
    ADD bases   text[]; -- the folders and archives that the batch's paths have been relative to, the latest first

ALTER TABLE _puzzleq.skip ADD advice text; -- what the user should do; set only for a skipped file that fails the run, such as an unused answer
CREATE INDEX skip_unpaired ON _puzzleq.skip (batch_id) WHERE advice IS NOT NULL;

ALTER TABLE _puzzleq.run ADD applied_at timestamptz; -- when the run had made all its changes to the batch
