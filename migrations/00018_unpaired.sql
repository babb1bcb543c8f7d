-- What it takes for an exit status to cover every test: how a batch is read, its unpaired expected
-- answers, and the moment at which a run left it. No table is rewritten. Names are escaped as paths are.

-- +goose Up

ALTER TABLE _puzzleq.batch
    ADD answers text[], -- this and the next two are the flags of those names, as last given
    ADD kind    text,
    ADD root    text,
    ADD bases   text[]; -- the folders and archives that paths have been relative to, the latest first

ALTER TABLE _puzzleq.skip ADD advice text; -- set for an unpaired expected answer
CREATE INDEX skip_unpaired ON _puzzleq.skip (batch_id) WHERE advice IS NOT NULL;

ALTER TABLE _puzzleq.run ADD applied_at timestamptz; -- when it had made all its changes
