-- The current views and functions. This file is applied after the migrations, in the same transaction, but only if the
-- database lacked one of them. So every change here needs a new migration, even an empty one.
--
-- Views and functions are replaced and never dropped, so that their grants and the views that users have built on them
-- survive. Postgres allows that only if new columns come last.
--
-- The names outside the schema _puzzleq are the documented ones. "puzzleq sql" prints their COMMENTs for users.

CREATE OR REPLACE VIEW _puzzleq.pack_counts AS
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
       n.deviating, n.unexamined, (SELECT count(*) FROM _puzzleq.skip s WHERE s.batch_id = b.id AND s.advice IS NOT NULL) AS unpaired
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

-- Every join is an outer join on a primary key, so Postgres skips those that a query does not use.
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
            THEN coalesce(o.deviations, '{}') || array_remove(ARRAY[o.answer_format], NULL) END AS deviations,
       CASE WHEN o.word IS NULL THEN o.words ELSE ARRAY[o.word] END AS words, f.moved_from
FROM _puzzleq.file f
LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
LEFT JOIN _puzzleq.pack p ON p.id = f.pack_id
LEFT JOIN _puzzleq.claim c ON c.pack_id = f.pack_id;

-- Each branch of the UNION joins the table batch itself, because Postgres pushes a constant condition down into a UNION,
-- but not a join condition.
CREATE OR REPLACE VIEW _puzzleq.attempt AS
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

CREATE OR REPLACE VIEW batches AS
SELECT s.name, s.created_at, files, queued, running, solved, invalid, failed, cancelled, mismatched, matched, warned, unreadable,
       state, active_at, other_problems, missing, s.pruned_before, deviating, unexamined, b.paused, b.priority,
       unpaired, coalesce(b.answers, '{}') AS answer_rules, b.kind AS forced_kind, b.root
FROM _puzzleq.batch_state s
LEFT JOIN _puzzleq.batch b USING (id);

COMMENT ON VIEW batches IS 'One row per batch. Its counts cover the current version of each file, also of a missing one.';
COMMENT ON COLUMN batches.name IS 'Name of the batch.';
COMMENT ON COLUMN batches.created_at IS 'When the batch was created.';
COMMENT ON COLUMN batches.files IS 'Number of inputs in the batch.';
COMMENT ON COLUMN batches.queued IS 'Files that are waiting for a worker.';
COMMENT ON COLUMN batches.running IS 'Files that a worker is working on.';
COMMENT ON COLUMN batches.solved IS 'Files that puzzleq has solved, whatever their verdict.';
COMMENT ON COLUMN batches.invalid IS 'Files that are not valid puzzle files.';
COMMENT ON COLUMN batches.failed IS 'Files that could not be solved because of a timeout, a crash or damage to their stored bytes.';
COMMENT ON COLUMN batches.cancelled IS 'Files that were cancelled before they were solved.';
COMMENT ON COLUMN batches.mismatched IS 'Solved files whose result differs from their expected answer.';
COMMENT ON COLUMN batches.matched IS 'Solved files whose result agrees with their expected answer.';
COMMENT ON COLUMN batches.warned IS 'Solved files with warnings.';
COMMENT ON COLUMN batches.unreadable IS 'Files and archives that could not be read completely the last time a run tried. The view skipped lists them.';
COMMENT ON COLUMN batches.state IS 'enqueueing (a run is reading or storing files), interrupted (that run stopped early), unfinished (files are queued or running) or finished.';
COMMENT ON COLUMN batches.active_at IS 'When a run last began to read the sources, or a file last finished, whichever is later.';
COMMENT ON COLUMN batches.other_problems IS 'Invalid files that look like inputs of other puzzles.';
COMMENT ON COLUMN batches.missing IS 'Files that are in the batch but no longer in its source; NULL if an older puzzleq stored the batch and did not record that.';
COMMENT ON COLUMN batches.pruned_before IS 'The history before this time is incomplete, because prune has deleted old versions; NULL if it has deleted none.';
COMMENT ON COLUMN batches.deviating IS 'Solved files that depart from the contest''s exact format; see files.deviations.';
COMMENT ON COLUMN batches.unexamined IS 'Files that were solved by an older puzzleq, which did not look for deviations.';
COMMENT ON COLUMN batches.paused IS 'Whether the batch is paused. Workers then leave its queued files until it is resumed.';
COMMENT ON COLUMN batches.priority IS 'high, normal or low. It applies to the files that are queued now and to those added later.';
COMMENT ON COLUMN batches.unpaired IS 'Expected answers without an input, and other files that the view skipped marks as unpaired.';
COMMENT ON COLUMN batches.answer_rules IS 'The --answers rules that the batch remembers for later runs; empty if there are none.';
COMMENT ON COLUMN batches.forced_kind IS 'The --kind that the batch remembers for later runs; NULL if there is none.';
COMMENT ON COLUMN batches.root IS 'The --root folder that the batch remembers for later runs; NULL if there is none.';

CREATE OR REPLACE VIEW history AS
SELECT b.name AS batch, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size,
       f.attempts, f.solver_version, f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path,
       f.solve_ms, f.worker, f.version, f.is_current, f.other_problem, f.run_id AS run, f.reason, f.expected_sha256,
       CASE WHEN f.missing OR f.scan >= b.marked_from OR b.marked_at IS NOT NULL THEN f.missing END AS missing,
       f.superseded_at, f.removed_at, f.deviations, f.moved_from
FROM _puzzleq.batch b
JOIN _puzzleq.file_state f ON f.batch_id = b.id
WHERE b.name IS NOT NULL;

COMMENT ON VIEW history IS 'One row per version of a file, current or past. A file gets a new version when its input or expected answer changes, for example.';
COMMENT ON COLUMN history.batch IS 'Name of the batch.';
COMMENT ON COLUMN history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN history.kind IS 'Which puzzle the file holds: maze or game; NULL if puzzleq cannot tell.';
COMMENT ON COLUMN history.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN history.verdict IS 'match, mismatch, or unchecked if there is no expected answer; NULL unless the file is solved.';
COMMENT ON COLUMN history.error IS 'Why the file is invalid or has failed; otherwise NULL.';
COMMENT ON COLUMN history.warnings IS 'Warnings about a solved file; empty if there are none.';
COMMENT ON COLUMN history.cases IS 'Number of mazes or boards in the file; NULL unless it is solved.';
COMMENT ON COLUMN history.sha256 IS 'SHA-256 of the input, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN history.size IS 'Size of the input in bytes.';
COMMENT ON COLUMN history.attempts IS 'Number of attempts to solve the file. One that a shutdown, an outage or a lost worker cut short does not count.';
COMMENT ON COLUMN history.solver_version IS 'Version of the solver that worked on the file.';
COMMENT ON COLUMN history.enqueued_at IS 'When this version was stored.';
COMMENT ON COLUMN history.finished_at IS 'When the file became solved, invalid, failed or cancelled.';
COMMENT ON COLUMN history.cause IS 'Why the file failed: timeout, panic (an internal error), crash (the worker died on it) or damaged (its stored bytes are corrupt).';
COMMENT ON COLUMN history.difference IS 'For a mismatch, the first difference between the expected answer and the result, in words.';
COMMENT ON COLUMN history.expected_path IS 'Path of the expected answer; NULL if the input has none.';
COMMENT ON COLUMN history.solve_ms IS 'Milliseconds that it took to read and solve the input.';
COMMENT ON COLUMN history.worker IS 'Name of the worker that worked on the file.';
COMMENT ON COLUMN history.version IS 'Number of this version of the file, from 1.';
COMMENT ON COLUMN history.is_current IS 'Whether this version is in the batch now, and has been neither replaced nor removed.';
COMMENT ON COLUMN history.other_problem IS 'Whether the file is invalid and looks like an input of another puzzle.';
COMMENT ON COLUMN history.run IS 'The run that made this version, as in runs.id; NULL if an older puzzleq, which recorded no runs, made it.';
COMMENT ON COLUMN history.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN history.expected_sha256 IS 'SHA-256 of the expected answer, in hex; NULL if the input has none.';
COMMENT ON COLUMN history.missing IS 'Whether the file is no longer in its source or, for a past version, was so when the version ended; NULL if an older puzzleq did not record that.';
COMMENT ON COLUMN history.superseded_at IS 'When the next version replaced this one; NULL if none did.';
COMMENT ON COLUMN history.removed_at IS 'When this version was removed from the batch, as by --sync; NULL if it was not.';
COMMENT ON COLUMN history.deviations IS 'Where the input or its expected answer departs from the contest''s exact format, each as "code: line:column: what was found"; NULL unless the file is solved, or if an older puzzleq did not look.';
COMMENT ON COLUMN history.moved_from IS 'The former path, if this version was made because the input was renamed or moved; otherwise NULL.';

CREATE OR REPLACE VIEW files AS
SELECT batch, path, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version,
       enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker, version, other_problem,
       run, reason, expected_sha256, missing, deviations, moved_from
FROM history
WHERE is_current;

COMMENT ON VIEW files IS 'One row per input in a batch, in its current version. The view history also has the past versions.';
COMMENT ON COLUMN files.batch IS 'Name of the batch.';
COMMENT ON COLUMN files.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN files.kind IS 'Which puzzle the file holds: maze or game; NULL if puzzleq cannot tell.';
COMMENT ON COLUMN files.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN files.verdict IS 'match, mismatch, or unchecked if there is no expected answer; NULL unless the file is solved.';
COMMENT ON COLUMN files.error IS 'Why the file is invalid or has failed; otherwise NULL.';
COMMENT ON COLUMN files.warnings IS 'Warnings about a solved file; empty if there are none.';
COMMENT ON COLUMN files.cases IS 'Number of mazes or boards in the file; NULL unless it is solved.';
COMMENT ON COLUMN files.sha256 IS 'SHA-256 of the input, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN files.size IS 'Size of the input in bytes.';
COMMENT ON COLUMN files.attempts IS 'Number of attempts to solve the file. One that a shutdown, an outage or a lost worker cut short does not count.';
COMMENT ON COLUMN files.solver_version IS 'Version of the solver that worked on the file.';
COMMENT ON COLUMN files.enqueued_at IS 'When this version was stored.';
COMMENT ON COLUMN files.finished_at IS 'When the file became solved, invalid, failed or cancelled.';
COMMENT ON COLUMN files.cause IS 'Why the file failed: timeout, panic (an internal error), crash (the worker died on it) or damaged (its stored bytes are corrupt).';
COMMENT ON COLUMN files.difference IS 'For a mismatch, the first difference between the expected answer and the result, in words.';
COMMENT ON COLUMN files.expected_path IS 'Path of the expected answer; NULL if the input has none.';
COMMENT ON COLUMN files.solve_ms IS 'Milliseconds that it took to read and solve the input.';
COMMENT ON COLUMN files.worker IS 'Name of the worker that worked on the file.';
COMMENT ON COLUMN files.version IS 'Number of this version of the file, from 1.';
COMMENT ON COLUMN files.other_problem IS 'Whether the file is invalid and looks like an input of another puzzle.';
COMMENT ON COLUMN files.run IS 'The run that made this version, as in runs.id; NULL if an older puzzleq, which recorded no runs, made it.';
COMMENT ON COLUMN files.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN files.expected_sha256 IS 'SHA-256 of the expected answer, in hex; NULL if the input has none.';
COMMENT ON COLUMN files.missing IS 'Whether the file is no longer in its source; NULL if an older puzzleq did not record that.';
COMMENT ON COLUMN files.deviations IS 'Where the input or its expected answer departs from the contest''s exact format, each as "code: line:column: what was found"; NULL unless the file is solved, or if an older puzzleq did not look.';
COMMENT ON COLUMN files.moved_from IS 'The former path, if this version was made because the input was renamed or moved; otherwise NULL.';

-- Only a current version has a problem_path, so this view leaves out past versions.
CREATE OR REPLACE VIEW differences AS
SELECT b.name AS batch, o.problem_path AS path, d.case_no, d.pair_no, d.expected, d.actual
FROM _puzzleq.batch b
JOIN _puzzleq.outcome o ON o.batch_id = b.id AND o.problem_path IS NOT NULL
CROSS JOIN jsonb_to_recordset(o.differences) d (case_no integer, pair_no integer, expected text, actual text)
WHERE b.name IS NOT NULL;

COMMENT ON VIEW differences IS 'One row per wrong, missing or extra line of an expected answer, up to 1,000 for each file whose verdict is mismatch.';
COMMENT ON COLUMN differences.batch IS 'Name of the batch.';
COMMENT ON COLUMN differences.path IS 'Path of the input within its batch.';
COMMENT ON COLUMN differences.case_no IS 'Number of the maze or board, from 1; NULL if the line belongs to none.';
COMMENT ON COLUMN differences.pair_no IS 'Number of the pair on its board, from 1; NULL if the line is not about a pair.';
COMMENT ON COLUMN differences.expected IS 'The line in the expected answer, cut at 100 characters; NULL if the line is missing there. If the encoding or white space is at fault, it shows that instead.';
COMMENT ON COLUMN differences.actual IS 'What puzzleq computed for the same place; NULL if the line in the expected answer is extra.';

CREATE OR REPLACE VIEW attempts AS
SELECT batch, path, attempt, worker, started_at, finished_at, outcome, error, counted, version
FROM _puzzleq.attempt;

COMMENT ON VIEW attempts IS 'One row per attempt to solve a file, for current and past versions.';
COMMENT ON COLUMN attempts.batch IS 'Name of the batch.';
COMMENT ON COLUMN attempts.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN attempts.attempt IS 'Number of the attempt at this version, from 1.';
COMMENT ON COLUMN attempts.worker IS 'Name of the worker that made the attempt.';
COMMENT ON COLUMN attempts.started_at IS 'When the worker took the file. It takes many files at once, and they share this time.';
COMMENT ON COLUMN attempts.finished_at IS 'When the attempt was recorded.';
COMMENT ON COLUMN attempts.outcome IS 'solved, invalid, one of the causes in files.cause (timeout, panic, crash, damaged), or lost (the worker vanished, through no fault of the file).';
COMMENT ON COLUMN attempts.error IS 'What went wrong; NULL if the file was solved.';
COMMENT ON COLUMN attempts.counted IS 'Whether the attempt counts toward --max-attempts. Only a lost one does not.';
COMMENT ON COLUMN attempts.version IS 'Number of the file''s version, from 1, as in history.version.';

CREATE OR REPLACE VIEW skipped AS
SELECT b.name AS batch, s.path, s.reason, s.unreadable, s.advice IS NOT NULL AS unpaired, s.advice
FROM _puzzleq.batch b
JOIN _puzzleq.skip s ON s.batch_id = b.id
WHERE b.name IS NOT NULL;

COMMENT ON VIEW skipped IS 'One row per file of a source that was skipped or could not be read.';
COMMENT ON COLUMN skipped.batch IS 'Name of the batch.';
COMMENT ON COLUMN skipped.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN skipped.reason IS 'Why the file was skipped.';
COMMENT ON COLUMN skipped.unreadable IS 'Whether the file could not be read completely. That makes a run exit with status 1.';
COMMENT ON COLUMN skipped.unpaired IS 'Whether it is an expected answer without an input, one of an ambiguous choice, or a changed input whose expected answer was not read and must be named. That makes a run exit with status 1.';
COMMENT ON COLUMN skipped.advice IS 'What to do about the file if unpaired is true; otherwise NULL.';

-- Each pack's counts without its missing files. It subtracts those from the stored counts, so it reads the files of a
-- pack only if some are missing.
CREATE OR REPLACE VIEW _puzzleq.present_counts AS
SELECT p.batch_id, p.matched - m.matched AS matched, p.mismatched - m.mismatched AS mismatched,
       p.solved - p.matched - p.mismatched - m.unchecked AS unchecked, p.invalid - m.invalid AS invalid,
       p.files - p.missing - (p.solved + p.invalid - m.matched - m.mismatched - m.unchecked - m.invalid) AS unsolved
FROM _puzzleq.pack p,
LATERAL (
    SELECT count(*) FILTER (WHERE o.verdict = 'match') AS matched, count(*) FILTER (WHERE o.verdict = 'mismatch') AS mismatched,
           count(*) FILTER (WHERE o.verdict = 'unchecked') AS unchecked, count(*) FILTER (WHERE o.state = 'invalid') AS invalid
    FROM _puzzleq.file f, LATERAL (SELECT * FROM _puzzleq.outcome WHERE file_id = f.id OFFSET 0) o
    WHERE p.missing > 0 AND f.id BETWEEN p.first_file AND p.last_file AND f.pack_id = p.id AND f.is_current AND f.missing
) m;

-- Each batch's current counts, with the id of its last run other than a pause or resume. That run's row has no counts
-- until the next run begins, so the view runs takes them from here.
CREATE OR REPLACE VIEW _puzzleq.last_run AS
SELECT b.id AS batch_id,
       (SELECT max(id) FROM _puzzleq.run WHERE batch_id = b.id AND command NOT IN ('pause', 'resume')) AS run_id, n.*
FROM _puzzleq.batch b,
LATERAL (
    SELECT coalesce(sum(matched), 0)::bigint AS matched, coalesce(sum(mismatched), 0)::bigint AS mismatched,
           coalesce(sum(unchecked), 0)::bigint AS unchecked, coalesce(sum(invalid), 0)::bigint AS invalid,
           coalesce(sum(unsolved), 0)::bigint AS unsolved
    FROM _puzzleq.present_counts WHERE batch_id = b.id
) n;

-- The sums in the subquery add up at most one row. They are there because an aggregate lets Postgres skip the join when a
-- query does not use its columns.
CREATE OR REPLACE VIEW runs AS
SELECT r.id, b.name AS batch, r.command, r.started_by, r.sources, r.note, r.started_at, r.finished_at,
       r.added, r.changed, r.unchanged, r.missing, r.removed, r.pruned,
       coalesce(l.matched, r.matched) AS matched, coalesce(l.mismatched, r.mismatched) AS mismatched,
       coalesce(l.unchecked, r.unchecked) AS unchecked, coalesce(l.invalid, r.invalid) AS invalid,
       coalesce(l.unsolved, r.unsolved) AS unsolved
FROM _puzzleq.batch b
JOIN _puzzleq.run r ON r.batch_id = b.id
LEFT JOIN LATERAL (
    SELECT sum(matched)::bigint AS matched, sum(mismatched)::bigint AS mismatched, sum(unchecked)::bigint AS unchecked,
           sum(invalid)::bigint AS invalid, sum(unsolved)::bigint AS unsolved
    FROM _puzzleq.last_run WHERE batch_id = b.id AND run_id = r.id
) l ON true
WHERE b.name IS NOT NULL;

COMMENT ON VIEW runs IS 'One row per run, which is one command applied to a batch. A watch makes a run for each change.';
COMMENT ON COLUMN runs.id IS 'Number of the run. A later run has a higher one.';
COMMENT ON COLUMN runs.batch IS 'Name of the batch.';
COMMENT ON COLUMN runs.command IS 'run, enqueue, retry, cancel, pause or resume. A change of priority alone is recorded as resume, or as pause if the batch stays paused.';
COMMENT ON COLUMN runs.started_by IS 'Who started the run, as user@host. "(page)" follows if it came from the web page; user and host are then those of the server.';
COMMENT ON COLUMN runs.sources IS 'The sources that the run read, up to 100; NULL unless the command is run or enqueue.';
COMMENT ON COLUMN runs.note IS 'The text that was given with --note.';
COMMENT ON COLUMN runs.started_at IS 'When the run began.';
COMMENT ON COLUMN runs.finished_at IS 'When the run ended, after any wait for its files to be solved; NULL if it is still going, or was interrupted.';
COMMENT ON COLUMN runs.added IS 'Files that the run added: new ones, and ones that came back after they were removed.';
COMMENT ON COLUMN runs.changed IS 'Files that got a new version, as when an input or expected answer had changed. For retry and cancel, the files that were queued again or cancelled.';
COMMENT ON COLUMN runs.unchanged IS 'Inputs that had not changed since they were stored; NULL if the run read no sources, or stopped early.';
COMMENT ON COLUMN runs.missing IS 'Files of the batch that the run no longer found in the source, including any that it then removed; NULL where unchanged is.';
COMMENT ON COLUMN runs.removed IS 'Files that the run removed from the batch.';
COMMENT ON COLUMN runs.pruned IS 'Whether prune has deleted versions that this run made, queued or removed.';
COMMENT ON COLUMN runs.matched IS 'Files of the whole batch, as the run left it, that agreed with their expected answer. Missing files do not count. NULL for pause and resume, or if an older puzzleq did not record it.';
COMMENT ON COLUMN runs.mismatched IS 'Files that differed from their expected answer, counted as for matched.';
COMMENT ON COLUMN runs.unchecked IS 'Solved files without an expected answer, counted as for matched.';
COMMENT ON COLUMN runs.invalid IS 'Files that were not valid puzzle files, counted as for matched.';
COMMENT ON COLUMN runs.unsolved IS 'Files that had failed, were cancelled, or were not yet solved when the next run began, counted as for matched.';

CREATE OR REPLACE VIEW unreadable_history AS
SELECT b.name AS batch, u.run_id AS run, u.path, u.reason
FROM _puzzleq.batch b
JOIN _puzzleq.unreadable u ON u.batch_id = b.id
WHERE b.name IS NOT NULL;

COMMENT ON VIEW unreadable_history IS 'One row for each time that a run could not read a file or archive completely.';
COMMENT ON COLUMN unreadable_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN unreadable_history.run IS 'The run that tried, as in runs.id; NULL if an older puzzleq, which recorded no runs, tried.';
COMMENT ON COLUMN unreadable_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN unreadable_history.reason IS 'Why the file could not be read.';

-- A maze is either a row of maze_answer or, if it is its file's only maze, may be packed into outcome.word.
-- Keep each branch of the UNION a plain table with no WHERE, or Postgres will not push the join down into it.
-- Storing several mazes in an array, as for pairs, would make a scan three times as slow.
CREATE OR REPLACE VIEW maze_history AS
SELECT b.name AS batch, f.path, a.case_no, a.width, a.height, a.cycles, a.longest, f.version, f.is_current
FROM _puzzleq.batch b
JOIN _puzzleq.file f ON f.batch_id = b.id
JOIN (
    SELECT file_id, 0::bigint AS word, case_no, width, height, cycles, longest FROM _puzzleq.maze_answer
    UNION ALL
    SELECT file_id, word, 1, (word >> 12 & 4095)::integer, (word >> 24 & 4095)::integer, (word >> 36 & 4095)::integer, (word >> 48)::integer
    FROM _puzzleq.outcome
) a ON a.file_id = f.id AND a.word IS NOT NULL
WHERE b.name IS NOT NULL;

COMMENT ON VIEW maze_history IS 'One row per maze of a solved file, for current and past versions.';
COMMENT ON COLUMN maze_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN maze_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN maze_history.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN maze_history.width IS 'Number of columns in the maze.';
COMMENT ON COLUMN maze_history.height IS 'Number of rows in the maze.';
COMMENT ON COLUMN maze_history.cycles IS 'Number of cycles, which are closed corridors.';
COMMENT ON COLUMN maze_history.longest IS 'Length of the longest cycle, in half cells; 0 if there is no cycle.';
COMMENT ON COLUMN maze_history.version IS 'Number of the file''s version, from 1, as in history.version.';
COMMENT ON COLUMN maze_history.is_current IS 'Whether this version is in the batch now, and has been neither replaced nor removed.';

CREATE OR REPLACE VIEW mazes AS
SELECT batch, path, case_no, width, height, cycles, longest
FROM maze_history
WHERE is_current;

COMMENT ON VIEW mazes IS 'One row per maze in the current version of a solved file.';
COMMENT ON COLUMN mazes.batch IS 'Name of the batch.';
COMMENT ON COLUMN mazes.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN mazes.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN mazes.width IS 'Number of columns in the maze.';
COMMENT ON COLUMN mazes.height IS 'Number of rows in the maze.';
COMMENT ON COLUMN mazes.cycles IS 'Number of cycles, which are closed corridors.';
COMMENT ON COLUMN mazes.longest IS 'Length of the longest cycle, in half cells; 0 if there is no cycle.';

-- A file's pairs are either packed into outcome.words or are rows of game_answer, never both. This view joins both and
-- avoids a UNION, which would keep Postgres from using its indexes or from working in parallel.
CREATE OR REPLACE VIEW pair_history AS
SELECT b.name AS batch, f.path,
       coalesce((w & 127)::integer, a.case_no) AS case_no,
       coalesce((w >> 7 & 127)::integer, a.pair_no) AS pair_no,
       coalesce((w >> 14 & 127)::integer, a.width) AS width,
       coalesce((w >> 21 & 127)::integer, a.height) AS height,
       coalesce((w >> 28 & 127)::integer, a.x1) AS x1,
       coalesce((w >> 35 & 127)::integer, a.y1) AS y1,
       coalesce((w >> 42 & 127)::integer, a.x2) AS x2,
       coalesce((w >> 49 & 127)::integer, a.y2) AS y2,
       coalesce(nullif((w >> 56)::integer, 127), a.segments) AS segments,
       f.version, f.is_current
FROM _puzzleq.batch b
JOIN _puzzleq.file f ON f.batch_id = b.id
JOIN _puzzleq.outcome o ON o.file_id = f.id AND o.kind = 'game'
LEFT JOIN _puzzleq.game_answer a ON a.file_id = o.file_id
CROSS JOIN unnest(coalesce(o.words, CASE WHEN a.file_id IS NOT NULL THEN '{NULL}'::bigint[] END)) w
WHERE b.name IS NOT NULL;

COMMENT ON VIEW pair_history IS 'One row per pair of squares in a solved file of The Game, for current and past versions.';
COMMENT ON COLUMN pair_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN pair_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN pair_history.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN pair_history.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN pair_history.width IS 'Number of columns on the board.';
COMMENT ON COLUMN pair_history.height IS 'Number of rows on the board.';
COMMENT ON COLUMN pair_history.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN pair_history.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN pair_history.x2 IS 'Column of the second square.';
COMMENT ON COLUMN pair_history.y2 IS 'Row of the second square.';
COMMENT ON COLUMN pair_history.segments IS 'Fewest straight segments that join the two squares; NULL if they cannot be joined.';
COMMENT ON COLUMN pair_history.version IS 'Number of the file''s version, from 1, as in history.version.';
COMMENT ON COLUMN pair_history.is_current IS 'Whether this version is in the batch now, and has been neither replaced nor removed.';

CREATE OR REPLACE VIEW pairs AS
SELECT batch, path, case_no, pair_no, width, height, x1, y1, x2, y2, segments
FROM pair_history
WHERE is_current;

COMMENT ON VIEW pairs IS 'One row per pair of squares in the current version of a solved file of The Game.';
COMMENT ON COLUMN pairs.batch IS 'Name of the batch.';
COMMENT ON COLUMN pairs.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN pairs.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN pairs.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN pairs.width IS 'Number of columns on the board.';
COMMENT ON COLUMN pairs.height IS 'Number of rows on the board.';
COMMENT ON COLUMN pairs.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN pairs.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN pairs.x2 IS 'Column of the second square.';
COMMENT ON COLUMN pairs.y2 IS 'Row of the second square.';
COMMENT ON COLUMN pairs.segments IS 'Fewest straight segments that join the two squares; NULL if they cannot be joined.';

-- Counts a file's failed attempts up to a time. This is a function because a subquery would raise the estimated cost so
-- much that Postgres would JIT-compile every large query.
CREATE OR REPLACE FUNCTION _puzzleq.counted_tries(file bigint, at timestamptz) RETURNS integer
LANGUAGE sql STABLE PARALLEL SAFE COST 1 AS $$
    SELECT count(*)::integer FROM _puzzleq.failed_try WHERE file_id = file AND finished_at <= at AND cause <> 'lost'
$$;

-- Returns the rows of file_state that were current at a time, as they were then. If a version was changed in place later,
-- its former values come from the table phase. Otherwise they come from its own row, without what happened after that time.
-- Postgres inlines this function, so a query's conditions reach the indexes, and the joins that it does not use are skipped.
CREATE OR REPLACE FUNCTION _puzzleq.file_state_at(at timestamptz) RETURNS SETOF _puzzleq.file_state
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT f.id, f.batch_id, f.path, CASE WHEN reached.solved THEN coalesce(o.kind, f.kind) ELSE f.kind END,
           CASE WHEN p.created_at > at THEN NULL -- unknown: it changed packs before the table phase existed
                WHEN reached.outcome THEN was.state
                WHEN reached.closing AND p.state = 'cancelled' THEN 'cancelled'
                WHEN at <@ ANY (p.claimed) OR c.started_at <= at AND c.deadline > least(at, now()) THEN 'running'
                ELSE 'queued' END,
           CASE WHEN reached.solved THEN CASE WHEN reached.pairing THEN was.verdict ELSE 'unchecked' END END,
           CASE WHEN reached.invalid THEN f.path || ':' || o.error_line || ':' || o.error_column || ': ' || o.error
                WHEN reached.outcome THEN was.error END COLLATE "default",
           CASE WHEN reached.solved THEN coalesce(o.warnings, '{}') ELSE '{}' END,
           CASE WHEN reached.solved THEN o.cases END, encode(f.sha256, 'hex'), f.size,
           CASE WHEN f.attempts = 0 THEN 0 ELSE _puzzleq.counted_tries(f.id, at) END + (reached.solved OR reached.invalid)::integer,
           CASE WHEN reached.outcome THEN p.solver_version END, f.enqueued_at, CASE WHEN reached.closing THEN p.finished_at END,
           CASE WHEN reached.outcome THEN was.cause END, CASE WHEN reached.solved AND reached.pairing THEN was.difference END,
           CASE WHEN reached.pairing THEN was.expected_path END,
           CASE WHEN reached.solved OR reached.invalid THEN o.solve_ns / 1e6::double precision END,
           CASE WHEN reached.outcome THEN p.worker END, f.version, f.is_current,
           CASE WHEN reached.invalid THEN o.error_line END, CASE WHEN reached.invalid THEN o.error_column END,
           CASE WHEN reached.solved OR reached.invalid THEN o.solve_ns END, f.kind_forced, f.scan,
           coalesce(e.other_problem, f.other_problem) AND reached.invalid, f.case_sensitive, f.space_sensitive,
           coalesce(e.pack_id, f.pack_id), f.run_id, CASE WHEN f.version = 1 THEN 'new' ELSE f.reason::text END,
           CASE WHEN reached.pairing THEN encode(was.expected_sha256, 'hex') END, coalesce(e.missing, f.missing),
           f.superseded_at, f.removed_at,
           CASE WHEN reached.solved AND p.solver_version <> '1'
                THEN coalesce(o.deviations, '{}') || array_remove(ARRAY[CASE WHEN reached.pairing THEN was.answer_format END], NULL) END,
           CASE WHEN NOT reached.solved THEN NULL WHEN o.word IS NULL THEN o.words ELSE ARRAY[o.word] END, f.moved_from
    FROM _puzzleq.file f
    LEFT JOIN _puzzleq.phase e ON e.file_id = f.id AND e.number = width_bucket(at, f.changed_at) AND e.until > at
    LEFT JOIN _puzzleq.outcome o ON o.file_id = f.id
    LEFT JOIN _puzzleq.pack p ON p.id = coalesce(e.pack_id, f.pack_id)
    LEFT JOIN _puzzleq.claim c ON c.pack_id = coalesce(e.pack_id, f.pack_id),
    LATERAL (
        SELECT CASE WHEN e.file_id IS NULL THEN o.state ELSE e.state END AS state,
               CASE WHEN e.file_id IS NULL THEN o.verdict ELSE e.verdict END AS verdict,
               CASE WHEN e.file_id IS NULL THEN o.difference ELSE e.difference END AS difference,
               CASE WHEN e.file_id IS NULL THEN o.answer_format ELSE e.answer_format END AS answer_format,
               CASE WHEN e.file_id IS NULL THEN o.cause ELSE e.cause END AS cause,
               CASE WHEN e.file_id IS NULL THEN o.error ELSE e.error END AS error,
               CASE WHEN e.file_id IS NULL THEN f.expected_path ELSE e.expected_path END AS expected_path,
               CASE WHEN e.file_id IS NULL THEN f.expected_sha256 ELSE e.expected_sha256 END AS expected_sha256,
               CASE WHEN e.file_id IS NULL THEN f.paired_at ELSE e.paired_at END AS paired_at) was,
    LATERAL (
        SELECT (p.finished_at <= at AND (p.state = 'cancelled' OR was.state IS NOT NULL)) IS TRUE AS closing,
               (p.finished_at <= at AND was.state IS NOT NULL) IS TRUE AS outcome,
               (p.finished_at <= at AND was.state = 'solved') IS TRUE AS solved,
               (p.finished_at <= at AND was.state = 'invalid') IS TRUE AS invalid,
               (was.paired_at > at) IS NOT TRUE AS pairing) reached
    WHERE f.enqueued_at <= at AND (f.is_current OR coalesce(f.superseded_at, f.removed_at) > at)
$$;

CREATE OR REPLACE FUNCTION _puzzleq.refuse_pruned(batch text, pruned_before timestamptz) RETURNS SETOF files
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 1 AS $$
BEGIN
    RAISE no_data_found USING
        MESSAGE = format('the history of batch "%s" before %s was pruned', batch, pruned_before),
        HINT = 'Ask about a later time, or name another batch in the query.';
END
$$;

CREATE OR REPLACE FUNCTION _puzzleq.warn_of_pruning(at timestamptz) RETURNS boolean
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    batches text := (SELECT string_agg(format('"%s" before %s', name, pruned_before), ', ' ORDER BY name)
                     FROM _puzzleq.batch WHERE name IS NOT NULL AND created_at <= at AND pruned_before > at);
BEGIN
    IF batches IS NOT NULL THEN
        RAISE WARNING 'the history of batch % was pruned; the result holds only for other batches', batches;
    END IF;
    RETURN true;
END
$$;

-- The first branch of the UNION returns no rows: it raises an error for a batch whose history at that time was pruned. As
-- a condition of the second branch, that check would not run for a batch with no files, which is just what pruning can leave.
-- Postgres can still skip both branches if the query joins an empty view, so warn_of_pruning gives a warning as well. That
-- condition is always evaluated, before the rest, but it cannot know which batch the query is about.
CREATE OR REPLACE FUNCTION files_as_of(at timestamptz) RETURNS SETOF files
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT * FROM (
        SELECT b.name, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size, f.attempts, f.solver_version,
               f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path, f.solve_ms, f.worker, f.version, f.other_problem,
               f.run, f.reason, f.expected_sha256, f.missing, f.deviations, f.moved_from
        FROM _puzzleq.batch b, _puzzleq.refuse_pruned(b.name, b.pruned_before) f
        WHERE b.name IS NOT NULL AND b.created_at <= at AND b.pruned_before > at
        UNION ALL
        SELECT b.name, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size, f.attempts, f.solver_version,
               f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path, f.solve_ms, f.worker, f.version, f.other_problem,
               f.run_id, f.reason, f.expected_sha256,
               CASE WHEN f.missing OR f.scan >= b.marked_from OR b.marked_at <= at THEN f.missing END, f.deviations, f.moved_from
        FROM _puzzleq.batch b
        JOIN _puzzleq.file_state_at(at) f ON f.batch_id = b.id
        WHERE b.name IS NOT NULL
    ) files
    WHERE _puzzleq.warn_of_pruning(at)
$$;

COMMENT ON FUNCTION files_as_of IS 'The rows that the view files had at a given time. For their answers, join maze_history or pair_history on batch, path and version.';
