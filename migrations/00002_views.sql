-- The views that do not depend on the puzzle kind. They go to the default schema.

-- +goose Up

CREATE VIEW _puzzleq.batch_state AS
SELECT b.id, b.name, b.created_at, b.scan, b.first_sealed_scan, n.*,
       (SELECT count(*) FROM _puzzleq.skip s WHERE s.batch_id = b.id AND s.unreadable) AS unreadable,
       CASE WHEN b.lease_until > now() THEN 'enqueueing'
            WHEN b.scan > b.sealed_scan THEN 'interrupted'
            WHEN n.open_packs > 0 THEN 'unfinished'
            ELSE 'finished' END AS state,
       greatest(b.scanned_at, n.last_finished_at) AS active_at
FROM _puzzleq.batch b,
LATERAL (
    SELECT coalesce(sum(p.files), 0) AS files,
           coalesce(sum(p.files) FILTER (WHERE p.state = 'open' AND c.pack_id IS NULL), 0) AS queued,
           coalesce(sum(p.files) FILTER (WHERE p.state = 'open' AND c.pack_id IS NOT NULL), 0) AS running,
           coalesce(sum(p.solved), 0) AS solved,
           coalesce(sum(p.invalid), 0) AS invalid,
           coalesce(sum(p.failed), 0) AS failed,
           coalesce(sum(p.files) FILTER (WHERE p.state = 'cancelled'), 0) AS cancelled,
           coalesce(sum(p.matched), 0) AS matched,
           coalesce(sum(p.mismatched), 0) AS mismatched,
           coalesce(sum(p.warned), 0) AS warned,
           count(*) FILTER (WHERE p.state = 'open') AS open_packs,
           max(p.finished_at) AS last_finished_at
    FROM _puzzleq.pack p
    LEFT JOIN _puzzleq.claim c ON c.pack_id = p.id AND c.deadline > now()
    WHERE p.batch_id = b.id
) n
WHERE b.name IS NOT NULL;

-- Every join is on a primary key and outer, so Postgres drops those that a query does not use.
CREATE VIEW _puzzleq.file_state AS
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
       o.error_line, o.error_column, o.solve_ns, f.kind_forced, f.scan
FROM _puzzleq.file f
LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id
LEFT JOIN _puzzleq.claim c ON c.pack_id = f.pack_id;

-- Each arm joins the batch itself: Postgres pushes a constant into a UNION, but not a join.
CREATE VIEW _puzzleq.attempt AS
SELECT f.id AS file_id, b.name AS batch, f.path, f.version, t.try AS attempt, t.worker, t.started_at, t.finished_at,
       t.cause AS outcome, t.error, t.cause <> 'lost' AS counted
FROM _puzzleq.batch b
JOIN _puzzleq.file f ON f.batch_id = b.id
JOIN _puzzleq.failed_try t ON t.file_id = f.id
WHERE b.name IS NOT NULL
UNION ALL
SELECT f.id, b.name, f.path, f.version, f.tries + 1, p.worker, p.started_at, p.finished_at, o.state,
       (f.path || ':' || o.error_line || ':' || o.error_column || ': ' || o.error) COLLATE "default", true
FROM _puzzleq.batch b
JOIN _puzzleq.file f ON f.batch_id = b.id
JOIN _puzzleq.outcome o ON o.file_id = f.id
JOIN _puzzleq.pack p ON p.id = f.pack_id
WHERE b.name IS NOT NULL AND o.state <> 'failed';

CREATE VIEW batches AS
SELECT name, created_at, files, queued, running, solved, invalid, failed, cancelled, mismatched,
       matched, warned, unreadable, state, active_at
FROM _puzzleq.batch_state;

CREATE VIEW history AS
SELECT b.name AS batch, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size,
       f.attempts, f.solver_version, f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path,
       f.solve_ms, f.worker, f.version, f.is_current
FROM _puzzleq.batch b
JOIN _puzzleq.file_state f ON f.batch_id = b.id
WHERE b.name IS NOT NULL;

CREATE VIEW files AS
SELECT batch, path, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version,
       enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker, version
FROM history
WHERE is_current;

CREATE VIEW attempts AS
SELECT batch, path, attempt, worker, started_at, finished_at, outcome, error, counted, version
FROM _puzzleq.attempt;

CREATE VIEW skipped AS
SELECT b.name AS batch, s.path, s.reason, s.unreadable
FROM _puzzleq.batch b
JOIN _puzzleq.skip s ON s.batch_id = b.id
WHERE b.name IS NOT NULL;

COMMENT ON VIEW batches IS 'One row per batch, counting current versions.';
COMMENT ON COLUMN batches.name IS 'Name of the batch.';
COMMENT ON COLUMN batches.created_at IS 'When it was first enqueued.';
COMMENT ON COLUMN batches.files IS 'Paths in the batch.';
COMMENT ON COLUMN batches.queued IS 'Files that wait for a worker.';
COMMENT ON COLUMN batches.running IS 'Files that a worker holds.';
COMMENT ON COLUMN batches.solved IS 'Files with answers.';
COMMENT ON COLUMN batches.invalid IS 'Files that are not valid puzzle files.';
COMMENT ON COLUMN batches.failed IS 'Files that timed out or crashed on every attempt.';
COMMENT ON COLUMN batches.cancelled IS 'Files cancelled before their outcome.';
COMMENT ON COLUMN batches.mismatched IS 'Solved files that differ from their expected answer.';
COMMENT ON COLUMN batches.matched IS 'Solved files that agree with their expected answer.';
COMMENT ON COLUMN batches.warned IS 'Solved files with warnings.';
COMMENT ON COLUMN batches.unreadable IS 'Files and archives that the last enqueue could not read whole.';
COMMENT ON COLUMN batches.state IS 'enqueueing, interrupted (the last enqueue stopped early), unfinished or finished.';
COMMENT ON COLUMN batches.active_at IS 'When it was last enqueued, or a file of it last finished.';

COMMENT ON VIEW files IS 'One row per path in a batch: its current version.';
COMMENT ON COLUMN files.batch IS 'Name of the batch.';
COMMENT ON COLUMN files.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN files.kind IS 'Puzzle kind; NULL if the file shows none.';
COMMENT ON COLUMN files.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN files.verdict IS 'match, mismatch or unchecked for a solved file; otherwise NULL.';
COMMENT ON COLUMN files.error IS 'Why the file is invalid or failed.';
COMMENT ON COLUMN files.warnings IS 'What was odd about a solved file; empty if nothing.';
COMMENT ON COLUMN files.cases IS 'Number of cases in a solved file.';
COMMENT ON COLUMN files.sha256 IS 'SHA-256 of the bytes, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN files.size IS 'Size in bytes.';
COMMENT ON COLUMN files.attempts IS 'Tries that counted; shutdowns, outages and lost workers do not.';
COMMENT ON COLUMN files.solver_version IS 'Version of the solver that gave the outcome.';
COMMENT ON COLUMN files.enqueued_at IS 'When this version was accepted.';
COMMENT ON COLUMN files.finished_at IS 'When it reached its outcome or was cancelled.';
COMMENT ON COLUMN files.cause IS 'Why a file failed: timeout, panic, crash, or damaged (its stored bytes are).';
COMMENT ON COLUMN files.difference IS 'First difference from the expected answer, for a mismatch.';
COMMENT ON COLUMN files.expected_path IS 'Path of the paired expected answer.';
COMMENT ON COLUMN files.solve_ms IS 'Milliseconds that reading and solving took.';
COMMENT ON COLUMN files.worker IS 'Worker that gave the outcome.';
COMMENT ON COLUMN files.version IS 'Version of the path, from 1.';

COMMENT ON VIEW history IS 'One row per version of a path.';
COMMENT ON COLUMN history.batch IS 'Name of the batch.';
COMMENT ON COLUMN history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN history.kind IS 'Puzzle kind; NULL if the file shows none.';
COMMENT ON COLUMN history.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN history.verdict IS 'match, mismatch or unchecked for a solved file; otherwise NULL.';
COMMENT ON COLUMN history.error IS 'Why the file is invalid or failed.';
COMMENT ON COLUMN history.warnings IS 'What was odd about a solved file; empty if nothing.';
COMMENT ON COLUMN history.cases IS 'Number of cases in a solved file.';
COMMENT ON COLUMN history.sha256 IS 'SHA-256 of the bytes, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN history.size IS 'Size in bytes.';
COMMENT ON COLUMN history.attempts IS 'Tries that counted; shutdowns, outages and lost workers do not.';
COMMENT ON COLUMN history.solver_version IS 'Version of the solver that gave the outcome.';
COMMENT ON COLUMN history.enqueued_at IS 'When this version was accepted.';
COMMENT ON COLUMN history.finished_at IS 'When it reached its outcome or was cancelled.';
COMMENT ON COLUMN history.cause IS 'Why a file failed: timeout, panic, crash, or damaged (its stored bytes are).';
COMMENT ON COLUMN history.difference IS 'First difference from the expected answer, for a mismatch.';
COMMENT ON COLUMN history.expected_path IS 'Path of the paired expected answer.';
COMMENT ON COLUMN history.solve_ms IS 'Milliseconds that reading and solving took.';
COMMENT ON COLUMN history.worker IS 'Worker that gave the outcome.';
COMMENT ON COLUMN history.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN history.is_current IS 'Whether this is the newest version of the path.';

COMMENT ON VIEW attempts IS 'One row per try at any version of a file.';
COMMENT ON COLUMN attempts.batch IS 'Name of the batch.';
COMMENT ON COLUMN attempts.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN attempts.attempt IS 'Number of the try at this version, from 1.';
COMMENT ON COLUMN attempts.worker IS 'Worker that made the try.';
COMMENT ON COLUMN attempts.started_at IS 'When the worker claimed the pack that held the file.';
COMMENT ON COLUMN attempts.finished_at IS 'When the try was recorded.';
COMMENT ON COLUMN attempts.outcome IS 'solved, invalid, timeout, panic, crash, damaged, or lost (the worker vanished, and the file is not to blame).';
COMMENT ON COLUMN attempts.error IS 'What went wrong.';
COMMENT ON COLUMN attempts.counted IS 'Whether the try counted toward the attempt limit.';
COMMENT ON COLUMN attempts.version IS 'Version of the path, from 1.';

COMMENT ON VIEW skipped IS 'One row per file that was passed over.';
COMMENT ON COLUMN skipped.batch IS 'Name of the batch.';
COMMENT ON COLUMN skipped.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN skipped.reason IS 'Why it was passed over.';
COMMENT ON COLUMN skipped.unreadable IS 'Whether it could not be read whole, which makes a run exit with 1.';
