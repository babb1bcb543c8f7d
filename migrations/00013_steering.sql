-- A batch can be paused, and has a priority of its own. A worker can keep to one batch.

-- +goose Up

ALTER TABLE _puzzleq.batch
    ADD paused   boolean NOT NULL DEFAULT false,
    ADD priority text NOT NULL DEFAULT 'normal' CONSTRAINT known_batch_priority CHECK (priority IN ('high', 'normal', 'low'));

-- Only work that waits passes its priority on. What a finished batch once had was not meant to last.
UPDATE _puzzleq.batch b SET priority = p.priority
FROM (SELECT DISTINCT ON (batch_id) batch_id, priority FROM _puzzleq.pack WHERE state = 'open' ORDER BY batch_id, created_at DESC) p
WHERE p.batch_id = b.id;

ALTER TABLE _puzzleq.worker ADD batch text NOT NULL DEFAULT ''; -- the only one that it takes packs of; empty for all

ALTER TABLE _puzzleq.run
    DROP CONSTRAINT known_command,
    ADD CONSTRAINT known_command CHECK (command IN ('run', 'enqueue', 'retry', 'cancel', 'pause', 'resume')),
    ADD narrow boolean NOT NULL DEFAULT false; -- it read only what had changed since the run before it

CREATE OR REPLACE VIEW batches AS
SELECT s.name, s.created_at, files, queued, running, solved, invalid, failed, cancelled, mismatched, matched, warned, unreadable,
       state, active_at, other_problems, missing, s.pruned_before, deviating, unexamined, b.paused, b.priority
FROM _puzzleq.batch_state s
LEFT JOIN _puzzleq.batch b USING (id);

COMMENT ON COLUMN batches.paused IS 'Whether workers leave its queued files alone, until it is resumed.';
COMMENT ON COLUMN batches.priority IS 'high, normal or low: that of its waiting files, and of those added later.';

COMMENT ON VIEW runs IS 'One row per command that was applied to a batch.';
COMMENT ON COLUMN runs.command IS 'run, enqueue, retry, cancel, pause or resume.';
COMMENT ON COLUMN runs.sources IS 'The first 100 sources that it read; NULL unless it is a run or an enqueue.';
COMMENT ON COLUMN runs.unchanged IS 'Inputs that it read and found as they were stored; NULL unless it came to the end of its sources.';
