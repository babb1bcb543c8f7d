-- A file says how strictly its expected answer is compared, and whether it is
-- another problem's input. The next scan of a batch fills both in. No table is rewritten.

-- +goose Up

ALTER TABLE _puzzleq.file
    ADD case_sensitive  boolean NOT NULL DEFAULT false,
    ADD space_sensitive boolean NOT NULL DEFAULT false,
    ADD other_problem   boolean NOT NULL DEFAULT false; -- counts once the file is invalid
ALTER TABLE _puzzleq.pack ADD others integer NOT NULL DEFAULT 0; -- of the invalid

CREATE OR REPLACE VIEW _puzzleq.batch_state AS
SELECT b.id, b.name, b.created_at, b.scan, b.first_sealed_scan, n.files, n.queued, n.running, n.solved, n.invalid,
       n.failed, n.cancelled, n.matched, n.mismatched, n.warned, n.open_packs, n.last_finished_at,
       (SELECT count(*) FROM _puzzleq.skip s WHERE s.batch_id = b.id AND s.unreadable) AS unreadable,
       CASE WHEN b.lease_until > now() THEN 'enqueueing'
            WHEN b.scan > b.sealed_scan THEN 'interrupted'
            WHEN n.open_packs > 0 THEN 'unfinished'
            ELSE 'finished' END AS state,
       greatest(b.scanned_at, n.last_finished_at) AS active_at, n.other_problems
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
           coalesce(sum(p.others), 0) AS other_problems,
           count(*) FILTER (WHERE p.state = 'open') AS open_packs,
           max(p.finished_at) AS last_finished_at
    FROM _puzzleq.pack p
    LEFT JOIN _puzzleq.claim c ON c.pack_id = p.id AND c.deadline > now()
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
       f.other_problem AND o.state IS NOT DISTINCT FROM 'invalid' AS other_problem, f.case_sensitive, f.space_sensitive
FROM _puzzleq.file f
LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id
LEFT JOIN _puzzleq.claim c ON c.pack_id = f.pack_id;

CREATE OR REPLACE VIEW batches AS
SELECT name, created_at, files, queued, running, solved, invalid, failed, cancelled, mismatched,
       matched, warned, unreadable, state, active_at, other_problems
FROM _puzzleq.batch_state;

CREATE OR REPLACE VIEW history AS
SELECT b.name AS batch, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size,
       f.attempts, f.solver_version, f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path,
       f.solve_ms, f.worker, f.version, f.is_current, f.other_problem
FROM _puzzleq.batch b
JOIN _puzzleq.file_state f ON f.batch_id = b.id
WHERE b.name IS NOT NULL;

CREATE OR REPLACE VIEW files AS
SELECT batch, path, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version,
       enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker, version, other_problem
FROM history
WHERE is_current;

COMMENT ON COLUMN batches.other_problems IS 'Invalid files that look like inputs of other problems.';
COMMENT ON COLUMN files.other_problem IS 'Whether it is invalid and looks like the input of another problem.';
COMMENT ON COLUMN history.other_problem IS 'Whether it is invalid and looks like the input of another problem.';
COMMENT ON COLUMN history.is_current IS 'Whether this is the version of the path that is in the batch now.';
