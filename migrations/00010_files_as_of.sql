-- The files as they stood at a given time.

-- +goose Up

-- A function, since as a subquery its estimated cost would have Postgres compile every large query.
CREATE FUNCTION _puzzleq.counted_tries(file bigint, at timestamptz) RETURNS integer
LANGUAGE sql STABLE PARALLEL SAFE COST 1 AS $$
    SELECT count(*)::integer FROM _puzzleq.failed_try WHERE file_id = file AND finished_at <= at AND cause <> 'lost'
$$;

-- The rows of file_state that were current then. A file is read from the phase that it was in, or else from
-- its own row, less what came later. Postgres inlines such a function, so conditions reach the indexes,
-- and the joins that a query does not use are dropped.
-- +goose StatementBegin
CREATE FUNCTION _puzzleq.file_state_at(at timestamptz) RETURNS SETOF _puzzleq.file_state
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT f.id, f.batch_id, f.path, CASE WHEN reached.solved THEN coalesce(o.kind, f.kind) ELSE f.kind END,
           CASE WHEN p.created_at > at THEN NULL -- it was moved before phases were kept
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
                THEN coalesce(o.deviations, '{}') || array_remove(ARRAY[CASE WHEN reached.pairing THEN was.answer_format END], NULL) END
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
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION _puzzleq.refuse_pruned(batch text, pruned_before timestamptz) RETURNS SETOF files
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 1 AS $$
BEGIN
    RAISE no_data_found USING
        MESSAGE = format('the history of batch "%s" before %s was pruned', batch, pruned_before),
        HINT = 'Ask about a later time, or name another batch in the query.';
END
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION _puzzleq.warn_of_pruning(at timestamptz) RETURNS boolean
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
-- +goose StatementEnd

-- The first arm gives no rows, only the error. As a condition of the second, that could be skipped
-- for lack of files, which is just what pruning leaves. A join to an empty view can skip both arms,
-- so there is also the warning: Postgres tests such a condition first, but it cannot know the batch.
-- +goose StatementBegin
CREATE FUNCTION files_as_of(at timestamptz) RETURNS SETOF files
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT * FROM (
        SELECT b.name, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size, f.attempts, f.solver_version,
               f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path, f.solve_ms, f.worker, f.version, f.other_problem,
               f.run, f.reason, f.expected_sha256, f.missing, f.deviations
        FROM _puzzleq.batch b, _puzzleq.refuse_pruned(b.name, b.pruned_before) f
        WHERE b.name IS NOT NULL AND b.created_at <= at AND b.pruned_before > at
        UNION ALL
        SELECT b.name, f.path, f.kind, f.state, f.verdict, f.error, f.warnings, f.cases, f.sha256, f.size, f.attempts, f.solver_version,
               f.enqueued_at, f.finished_at, f.cause, f.difference, f.expected_path, f.solve_ms, f.worker, f.version, f.other_problem,
               f.run_id, f.reason, f.expected_sha256,
               CASE WHEN f.missing OR f.scan >= b.marked_from OR b.marked_at <= at THEN f.missing END, f.deviations
        FROM _puzzleq.batch b
        JOIN _puzzleq.file_state_at(at) f ON f.batch_id = b.id
        WHERE b.name IS NOT NULL
    ) files
    WHERE _puzzleq.warn_of_pruning(at)
$$;
-- +goose StatementEnd

COMMENT ON FUNCTION files_as_of IS 'The rows of files as they stood at a time. Join them to maze_history or pair_history by batch, path and version.';
