-- The views gain the columns of the three migrations before this one. New columns go last, so
-- that the views keep their grants, and the views that users have built on them.

-- +goose Up

CREATE VIEW _puzzleq.pack_counts AS
SELECT p.id, p.batch_id, p.state, p.finished_at, p.files, p.solved, p.invalid, p.failed, p.matched, p.mismatched,
       p.warned, p.others, p.missing,
       CASE WHEN p.solver_version = '1' THEN 0 ELSE p.deviating END AS deviating,
       CASE WHEN p.solver_version = '1' THEN p.solved ELSE 0 END AS unexamined,
       CASE WHEN p.state = 'open' AND c.pack_id IS NULL THEN p.files ELSE 0 END AS queued,
       CASE WHEN p.state = 'open' AND c.pack_id IS NOT NULL THEN p.files ELSE 0 END AS running,
       CASE WHEN p.state = 'cancelled' THEN p.files ELSE 0 END AS cancelled
FROM _puzzleq.pack p
LEFT JOIN _puzzleq.claim c ON c.pack_id = p.id AND c.deadline > now();

CREATE OR REPLACE VIEW _puzzleq.batch_state AS
SELECT b.id, b.name, b.created_at, b.scan, b.first_sealed_scan, n.files, n.queued, n.running, n.solved, n.invalid,
       n.failed, n.cancelled, n.matched, n.mismatched, n.warned, n.open_packs, n.last_finished_at,
       (SELECT count(*) FROM _puzzleq.skip s WHERE s.batch_id = b.id AND s.unreadable) AS unreadable,
       CASE WHEN b.lease_until > now() THEN 'enqueueing'
            WHEN b.scan > b.sealed_scan THEN 'interrupted'
            WHEN n.open_packs > 0 THEN 'unfinished'
            ELSE 'finished' END AS state,
       greatest(b.scanned_at, n.last_finished_at) AS active_at, n.other_problems,
       CASE WHEN b.marked_from <= 1 OR b.marked_at IS NOT NULL THEN n.missing END AS missing, b.pruned_before,
       n.deviating, n.unexamined
FROM _puzzleq.batch b,
LATERAL (
    SELECT coalesce(sum(p.files), 0) AS files,
           coalesce(sum(p.queued), 0) AS queued,
           coalesce(sum(p.running), 0) AS running,
           coalesce(sum(p.solved), 0) AS solved,
           coalesce(sum(p.invalid), 0) AS invalid,
           coalesce(sum(p.failed), 0) AS failed,
           coalesce(sum(p.cancelled), 0) AS cancelled,
           coalesce(sum(p.matched), 0) AS matched,
           coalesce(sum(p.mismatched), 0) AS mismatched,
           coalesce(sum(p.warned), 0) AS warned,
           coalesce(sum(p.others), 0) AS other_problems,
           coalesce(sum(p.missing), 0) AS missing,
           coalesce(sum(p.deviating), 0) AS deviating,
           coalesce(sum(p.unexamined), 0) AS unexamined,
           count(*) FILTER (WHERE p.state = 'open') AS open_packs,
           max(p.finished_at) AS last_finished_at
    FROM _puzzleq.pack_counts p
    WHERE p.batch_id = b.id
) n
WHERE b.name IS NOT NULL;

-- Every join is on a primary key and outer, so Postgres drops those that a query does not use.
CREATE OR REPLACE VIEW _puzzleq.file_state AS
SELECT f.id, f.batch_id, f.path, coalesce(o.kind, f.kind) AS kind,
       CASE WHEN o.state IS NOT NULL THEN o.state
            WHEN p.state = 'cancelled' THEN 'cancelled'
            WHEN c.deadline > now() THEN 'running'
            ELSE 'queued' END AS state,
       o.verdict,
       CASE WHEN o.state = 'invalid'
            THEN f.path || ':' || o.error_line || ':' || o.error_column || ': ' || o.error
            ELSE o.error END COLLATE "default" AS error,
       coalesce(o.warnings, '{}') AS warnings, o.cases, encode(f.sha256, 'hex') AS sha256, f.size,
       f.attempts + (o.solve_ns IS NOT NULL)::integer AS attempts,
       p.solver_version, f.enqueued_at, p.finished_at, o.cause, o.difference, f.expected_path,
       o.solve_ns / 1e6::double precision AS solve_ms, p.worker, f.version, f.is_current,
       o.error_line, o.error_column, o.solve_ns, f.kind_forced, f.scan,
       f.other_problem AND o.state IS NOT DISTINCT FROM 'invalid' AS other_problem, f.case_sensitive, f.space_sensitive,
       f.pack_id, f.run_id, CASE WHEN f.version = 1 THEN 'new' ELSE f.reason::text END AS reason,
       encode(f.expected_sha256, 'hex') AS expected_sha256, f.missing, f.superseded_at, f.removed_at,
       CASE WHEN o.state = 'solved' AND p.solver_version <> '1'
            THEN coalesce(o.deviations, '{}') || array_remove(ARRAY[o.answer_format], NULL) END AS deviations
FROM _puzzleq.file f
LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id
LEFT JOIN _puzzleq.claim c ON c.pack_id = f.pack_id;

CREATE OR REPLACE VIEW batches AS
SELECT name, created_at, files, queued, running, solved, invalid, failed, cancelled, mismatched,
       matched, warned, unreadable, state, active_at, other_problems, missing, pruned_before, deviating, unexamined
FROM _puzzleq.batch_state;

CREATE OR REPLACE VIEW history AS
SELECT b.name AS batch, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size,
       f.attempts, f.solver_version, f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path,
       f.solve_ms, f.worker, f.version, f.is_current, f.other_problem, f.run_id AS run, f.reason, f.expected_sha256,
       CASE WHEN f.missing OR f.scan >= b.marked_from OR b.marked_at IS NOT NULL THEN f.missing END AS missing,
       f.superseded_at, f.removed_at, f.deviations
FROM _puzzleq.batch b
JOIN _puzzleq.file_state f ON f.batch_id = b.id
WHERE b.name IS NOT NULL;

CREATE OR REPLACE VIEW files AS
SELECT batch, path, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version,
       enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker, version, other_problem,
       run, reason, expected_sha256, missing, deviations
FROM history
WHERE is_current;

CREATE VIEW runs AS
SELECT r.id, b.name AS batch, r.command, r.started_by, r.sources, r.note, r.started_at, r.finished_at,
       r.added, r.changed, r.unchanged, r.missing, r.removed, r.pruned
FROM _puzzleq.batch b
JOIN _puzzleq.run r ON r.batch_id = b.id
WHERE b.name IS NOT NULL;

CREATE VIEW unreadable_history AS
SELECT b.name AS batch, u.run_id AS run, u.path, u.reason
FROM _puzzleq.batch b
JOIN _puzzleq.unreadable u ON u.batch_id = b.id
WHERE b.name IS NOT NULL;

COMMENT ON COLUMN batches.other_problems IS 'Invalid files that look like inputs of other problems.';
COMMENT ON COLUMN batches.missing IS 'Files that the source lacks; NULL if that was not recorded.';
COMMENT ON COLUMN batches.pruned_before IS 'The history is whole only from this time on; NULL if no version was pruned.';
COMMENT ON COLUMN batches.deviating IS 'Solved files that depart from the contest''s format.';
COMMENT ON COLUMN batches.unexamined IS 'Files that were solved before deviations were recorded.';

COMMENT ON COLUMN files.other_problem IS 'Whether it is invalid and looks like the input of another problem.';
COMMENT ON COLUMN files.run IS 'Run that made this version; NULL if it was stored before runs were recorded.';
COMMENT ON COLUMN files.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN files.expected_sha256 IS 'SHA-256 of the expected answer, in hex.';
COMMENT ON COLUMN files.missing IS 'Whether the last whole reading of the source lacked the file; NULL if that was not recorded.';
COMMENT ON COLUMN files.deviations IS 'How it departs from the contest''s format, each as "code: line:column: what was found"; NULL unless solved, or if that was not recorded.';

COMMENT ON COLUMN history.other_problem IS 'Whether it is invalid and looks like the input of another problem.';
COMMENT ON COLUMN history.is_current IS 'Whether this is the version of the path that is in the batch now.';
COMMENT ON COLUMN history.run IS 'Run that made this version; NULL if it was stored before runs were recorded.';
COMMENT ON COLUMN history.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN history.expected_sha256 IS 'SHA-256 of the expected answer, in hex.';
COMMENT ON COLUMN history.missing IS 'What files.missing says, or last said, of this version.';
COMMENT ON COLUMN history.superseded_at IS 'When the next version took its place.';
COMMENT ON COLUMN history.removed_at IS 'When it was taken out of the batch, with no version in its place.';
COMMENT ON COLUMN history.deviations IS 'How it departs from the contest''s format, each as "code: line:column: what was found"; NULL unless solved, or if that was not recorded.';

COMMENT ON VIEW runs IS 'One row per run, enqueue, retry or cancel of a batch.';
COMMENT ON COLUMN runs.id IS 'Number of the run. A later run has a higher one.';
COMMENT ON COLUMN runs.batch IS 'Name of the batch.';
COMMENT ON COLUMN runs.command IS 'run, enqueue, retry or cancel.';
COMMENT ON COLUMN runs.started_by IS 'User and host of the process, with (page) after them for a button of the web page.';
COMMENT ON COLUMN runs.sources IS 'The first 100 sources that it read; NULL for retry and cancel.';
COMMENT ON COLUMN runs.note IS 'Text of --note.';
COMMENT ON COLUMN runs.started_at IS 'When it began.';
COMMENT ON COLUMN runs.finished_at IS 'When it ended, after any wait; NULL while it goes on, or if it was interrupted.';
COMMENT ON COLUMN runs.added IS 'Files that were new or restored.';
COMMENT ON COLUMN runs.changed IS 'Inputs of the source that got a new version; for retry and cancel, those queued again or cancelled.';
COMMENT ON COLUMN runs.unchanged IS 'Inputs found as they were stored; NULL unless it came to the end of its sources.';
COMMENT ON COLUMN runs.missing IS 'Files that it looked for and did not find, removed or not; NULL like unchanged.';
COMMENT ON COLUMN runs.removed IS 'Files that it took out of the batch.';
COMMENT ON COLUMN runs.pruned IS 'Whether history has lost to prune versions that it made, queued or removed.';

COMMENT ON VIEW unreadable_history IS 'One row per file or archive that a run could not read whole.';
COMMENT ON COLUMN unreadable_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN unreadable_history.run IS 'Run that tried; NULL if that was before runs were recorded.';
COMMENT ON COLUMN unreadable_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN unreadable_history.reason IS 'What was wrong with it.';
