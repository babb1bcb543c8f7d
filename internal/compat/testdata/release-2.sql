SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA _puzzleq;
CREATE TYPE _puzzleq.reason AS ENUM (
    'input changed',
    'answer changed',
    'kind changed',
    'retry',
    'restored'
);
CREATE FUNCTION _puzzleq.counted_tries(file bigint, at timestamp with time zone) RETURNS integer
    LANGUAGE sql STABLE COST 1 PARALLEL SAFE
    AS $$
    SELECT count(*)::integer FROM _puzzleq.failed_try WHERE file_id = file AND finished_at <= at AND cause <> 'lost'
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE _puzzleq.claim (
    pack_id uuid NOT NULL,
    token uuid NOT NULL,
    worker text NOT NULL,
    alone boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    deadline timestamp with time zone NOT NULL
);
CREATE TABLE _puzzleq.file (
    id bigint NOT NULL,
    size bigint NOT NULL,
    blob_id bigint,
    memory bigint,
    work_ns bigint,
    enqueued_at timestamp with time zone DEFAULT now() NOT NULL,
    pack_id uuid NOT NULL,
    batch_id integer NOT NULL,
    version integer NOT NULL,
    scan integer NOT NULL,
    blob_offset integer NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    is_current boolean DEFAULT true NOT NULL,
    kind_forced boolean NOT NULL,
    kind text,
    sha256 bytea,
    path text NOT NULL COLLATE pg_catalog."C",
    pair_key text COLLATE pg_catalog."C",
    expected_path text COLLATE pg_catalog."C",
    expected_sha256 bytea,
    expected_blob bigint,
    expected_offset integer,
    expected_size bigint,
    case_sensitive boolean DEFAULT false NOT NULL,
    space_sensitive boolean DEFAULT false NOT NULL,
    other_problem boolean DEFAULT false NOT NULL,
    missing boolean DEFAULT false NOT NULL,
    run_id integer,
    reason _puzzleq.reason,
    paired_at timestamp with time zone,
    changed_at timestamp with time zone[],
    superseded_at timestamp with time zone,
    removed_at timestamp with time zone
);
CREATE TABLE _puzzleq.outcome (
    file_id bigint NOT NULL,
    solve_ns bigint,
    batch_id integer NOT NULL,
    cases integer,
    state text NOT NULL,
    verdict text,
    kind text,
    cause text,
    error text,
    error_line integer,
    error_column integer,
    difference text,
    warnings text[],
    problem_path text COLLATE pg_catalog."C",
    deviations text[],
    answer_format text,
    word bigint,
    words bigint[],
    CONSTRAINT known_state CHECK ((state = ANY (ARRAY['solved'::text, 'invalid'::text, 'failed'::text]))),
    CONSTRAINT verdict_when_solved CHECK (((state = 'solved'::text) = (verdict IS NOT NULL)))
);
CREATE TABLE _puzzleq.pack (
    id uuid NOT NULL,
    batch_id integer NOT NULL,
    first_file bigint NOT NULL,
    last_file bigint NOT NULL,
    state text DEFAULT 'open'::text NOT NULL,
    priority text NOT NULL,
    express boolean NOT NULL,
    timeout_ns bigint NOT NULL,
    max_attempts integer NOT NULL,
    attempts_used integer DEFAULT 0 NOT NULL,
    losses integer DEFAULT 0 NOT NULL,
    alone boolean DEFAULT false NOT NULL,
    dispatch integer DEFAULT 1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    not_before timestamp with time zone DEFAULT now() NOT NULL,
    worker text,
    solver_version text,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    files integer DEFAULT 0 NOT NULL,
    solved integer DEFAULT 0 NOT NULL,
    invalid integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    matched integer DEFAULT 0 NOT NULL,
    mismatched integer DEFAULT 0 NOT NULL,
    warned integer DEFAULT 0 NOT NULL,
    causes jsonb,
    others integer DEFAULT 0 NOT NULL,
    run_id integer,
    missing integer DEFAULT 0 NOT NULL,
    claimed tstzrange[],
    deviating integer DEFAULT 0 NOT NULL,
    revised boolean DEFAULT false NOT NULL,
    CONSTRAINT closed_pack_has_time CHECK (((state = 'open'::text) = (finished_at IS NULL))),
    CONSTRAINT known_pack_state CHECK ((state = ANY (ARRAY['open'::text, 'done'::text, 'cancelled'::text]))),
    CONSTRAINT known_priority CHECK ((priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text]))),
    CONSTRAINT open_pack_has_attempts CHECK (((state <> 'open'::text) OR (attempts_used < max_attempts))),
    CONSTRAINT positive_timeout CHECK ((timeout_ns > 0))
);
CREATE VIEW _puzzleq.file_state AS
 SELECT f.id,
    f.batch_id,
    f.path,
    COALESCE(o.kind, f.kind) AS kind,
        CASE
            WHEN (o.state IS NOT NULL) THEN o.state
            WHEN (p.state = 'cancelled'::text) THEN 'cancelled'::text
            WHEN (c.deadline > now()) THEN 'running'::text
            ELSE 'queued'::text
        END AS state,
    o.verdict,
    (
        CASE
            WHEN (o.state = 'invalid'::text) THEN ((((((f.path || ':'::text) || o.error_line) || ':'::text) || o.error_column) || ': '::text) || o.error)
            ELSE o.error
        END COLLATE "default") AS error,
    COALESCE(o.warnings, '{}'::text[]) AS warnings,
    o.cases,
    encode(f.sha256, 'hex'::text) AS sha256,
    f.size,
    (f.attempts + ((o.solve_ns IS NOT NULL))::integer) AS attempts,
    p.solver_version,
    f.enqueued_at,
    p.finished_at,
    o.cause,
    o.difference,
    f.expected_path,
    ((o.solve_ns)::double precision / ('1000000'::numeric)::double precision) AS solve_ms,
    p.worker,
    f.version,
    f.is_current,
    o.error_line,
    o.error_column,
    o.solve_ns,
    f.kind_forced,
    f.scan,
    (f.other_problem AND (NOT (o.state IS DISTINCT FROM 'invalid'::text))) AS other_problem,
    f.case_sensitive,
    f.space_sensitive,
    f.pack_id,
    f.run_id,
        CASE
            WHEN (f.version = 1) THEN 'new'::text
            ELSE (f.reason)::text
        END AS reason,
    encode(f.expected_sha256, 'hex'::text) AS expected_sha256,
    f.missing,
    f.superseded_at,
    f.removed_at,
        CASE
            WHEN ((o.state = 'solved'::text) AND (p.solver_version <> '1'::text)) THEN (COALESCE(o.deviations, '{}'::text[]) || array_remove(ARRAY[o.answer_format], NULL::text))
            ELSE NULL::text[]
        END AS deviations
   FROM (((_puzzleq.file f
     LEFT JOIN _puzzleq.outcome o ON ((o.file_id = f.id)))
     LEFT JOIN _puzzleq.pack p ON ((p.id = f.pack_id)))
     LEFT JOIN _puzzleq.claim c ON ((c.pack_id = f.pack_id)));
CREATE FUNCTION _puzzleq.file_state_at(at timestamp with time zone) RETURNS SETOF _puzzleq.file_state
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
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
CREATE TABLE _puzzleq.batch (
    id integer NOT NULL,
    name text COLLATE pg_catalog."C",
    origin text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    scanned_at timestamp with time zone DEFAULT now() NOT NULL,
    scan integer DEFAULT 0 NOT NULL,
    sealed_scan integer DEFAULT 0 NOT NULL,
    first_sealed_scan integer,
    producer uuid,
    lease_until timestamp with time zone,
    whole_scan integer DEFAULT 0 NOT NULL,
    marked_from integer DEFAULT 0 NOT NULL,
    marked_at timestamp with time zone,
    pruned_before timestamp with time zone,
    paused boolean DEFAULT false NOT NULL,
    priority text DEFAULT 'normal'::text NOT NULL,
    CONSTRAINT known_batch_priority CHECK ((priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text]))),
    CONSTRAINT lease_has_producer CHECK (((producer IS NULL) = (lease_until IS NULL)))
);
CREATE VIEW public.history AS
 SELECT b.name AS batch,
    f.path,
    f.kind,
    f.state,
    f.verdict,
    f.error,
    f.warnings,
    f.cases,
    f.sha256,
    f.size,
    f.attempts,
    f.solver_version,
    f.enqueued_at,
    f.finished_at,
    f.cause,
    f.difference,
    f.expected_path,
    f.solve_ms,
    f.worker,
    f.version,
    f.is_current,
    f.other_problem,
    f.run_id AS run,
    f.reason,
    f.expected_sha256,
        CASE
            WHEN (f.missing OR (f.scan >= b.marked_from) OR (b.marked_at IS NOT NULL)) THEN f.missing
            ELSE NULL::boolean
        END AS missing,
    f.superseded_at,
    f.removed_at,
    f.deviations
   FROM (_puzzleq.batch b
     JOIN _puzzleq.file_state f ON ((f.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.history IS 'One row per version of a path.';
COMMENT ON COLUMN public.history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.history.kind IS 'Puzzle kind; NULL if the file shows none.';
COMMENT ON COLUMN public.history.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN public.history.verdict IS 'match, mismatch or unchecked for a solved file; otherwise NULL.';
COMMENT ON COLUMN public.history.error IS 'Why the file is invalid or failed.';
COMMENT ON COLUMN public.history.warnings IS 'What was odd about a solved file; empty if nothing.';
COMMENT ON COLUMN public.history.cases IS 'Number of cases in a solved file.';
COMMENT ON COLUMN public.history.sha256 IS 'SHA-256 of the bytes, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN public.history.size IS 'Size in bytes.';
COMMENT ON COLUMN public.history.attempts IS 'Tries that counted; shutdowns, outages and lost workers do not.';
COMMENT ON COLUMN public.history.solver_version IS 'Version of the solver that gave the outcome.';
COMMENT ON COLUMN public.history.enqueued_at IS 'When this version was accepted.';
COMMENT ON COLUMN public.history.finished_at IS 'When it reached its outcome or was cancelled.';
COMMENT ON COLUMN public.history.cause IS 'Why a file failed: timeout, panic, crash, or damaged (its stored bytes are).';
COMMENT ON COLUMN public.history.difference IS 'First difference from the expected answer, for a mismatch.';
COMMENT ON COLUMN public.history.expected_path IS 'Path of the paired expected answer.';
COMMENT ON COLUMN public.history.solve_ms IS 'Milliseconds that reading and solving took.';
COMMENT ON COLUMN public.history.worker IS 'Worker that gave the outcome.';
COMMENT ON COLUMN public.history.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN public.history.is_current IS 'Whether this is the version of the path that is in the batch now.';
COMMENT ON COLUMN public.history.other_problem IS 'Whether it is invalid and looks like the input of another problem.';
COMMENT ON COLUMN public.history.run IS 'Run that made this version; NULL if it was stored before runs were recorded.';
COMMENT ON COLUMN public.history.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN public.history.expected_sha256 IS 'SHA-256 of the expected answer, in hex.';
COMMENT ON COLUMN public.history.missing IS 'What files.missing says, or last said, of this version.';
COMMENT ON COLUMN public.history.superseded_at IS 'When the next version took its place.';
COMMENT ON COLUMN public.history.removed_at IS 'When it was taken out of the batch, with no version in its place.';
COMMENT ON COLUMN public.history.deviations IS 'How it departs from the contest''s format, each as "code: line:column: what was found"; NULL unless solved, or if that was not recorded.';
CREATE VIEW public.files AS
 SELECT history.batch,
    history.path,
    history.kind,
    history.state,
    history.verdict,
    history.error,
    history.warnings,
    history.cases,
    history.sha256,
    history.size,
    history.attempts,
    history.solver_version,
    history.enqueued_at,
    history.finished_at,
    history.cause,
    history.difference,
    history.expected_path,
    history.solve_ms,
    history.worker,
    history.version,
    history.other_problem,
    history.run,
    history.reason,
    history.expected_sha256,
    history.missing,
    history.deviations
   FROM public.history
  WHERE history.is_current;
COMMENT ON VIEW public.files IS 'One row per path in a batch: its current version.';
COMMENT ON COLUMN public.files.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.files.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.files.kind IS 'Puzzle kind; NULL if the file shows none.';
COMMENT ON COLUMN public.files.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN public.files.verdict IS 'match, mismatch or unchecked for a solved file; otherwise NULL.';
COMMENT ON COLUMN public.files.error IS 'Why the file is invalid or failed.';
COMMENT ON COLUMN public.files.warnings IS 'What was odd about a solved file; empty if nothing.';
COMMENT ON COLUMN public.files.cases IS 'Number of cases in a solved file.';
COMMENT ON COLUMN public.files.sha256 IS 'SHA-256 of the bytes, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN public.files.size IS 'Size in bytes.';
COMMENT ON COLUMN public.files.attempts IS 'Tries that counted; shutdowns, outages and lost workers do not.';
COMMENT ON COLUMN public.files.solver_version IS 'Version of the solver that gave the outcome.';
COMMENT ON COLUMN public.files.enqueued_at IS 'When this version was accepted.';
COMMENT ON COLUMN public.files.finished_at IS 'When it reached its outcome or was cancelled.';
COMMENT ON COLUMN public.files.cause IS 'Why a file failed: timeout, panic, crash, or damaged (its stored bytes are).';
COMMENT ON COLUMN public.files.difference IS 'First difference from the expected answer, for a mismatch.';
COMMENT ON COLUMN public.files.expected_path IS 'Path of the paired expected answer.';
COMMENT ON COLUMN public.files.solve_ms IS 'Milliseconds that reading and solving took.';
COMMENT ON COLUMN public.files.worker IS 'Worker that gave the outcome.';
COMMENT ON COLUMN public.files.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN public.files.other_problem IS 'Whether it is invalid and looks like the input of another problem.';
COMMENT ON COLUMN public.files.run IS 'Run that made this version; NULL if it was stored before runs were recorded.';
COMMENT ON COLUMN public.files.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN public.files.expected_sha256 IS 'SHA-256 of the expected answer, in hex.';
COMMENT ON COLUMN public.files.missing IS 'Whether the last whole reading of the source lacked the file; NULL if that was not recorded.';
COMMENT ON COLUMN public.files.deviations IS 'How it departs from the contest''s format, each as "code: line:column: what was found"; NULL unless solved, or if that was not recorded.';
CREATE FUNCTION _puzzleq.refuse_pruned(batch text, pruned_before timestamp with time zone) RETURNS SETOF public.files
    LANGUAGE plpgsql STABLE ROWS 1 PARALLEL SAFE
    AS $$
BEGIN
    RAISE no_data_found USING
        MESSAGE = format('the history of batch "%s" before %s was pruned', batch, pruned_before),
        HINT = 'Ask about a later time, or name another batch in the query.';
END
$$;
CREATE FUNCTION _puzzleq.warn_of_pruning(at timestamp with time zone) RETURNS boolean
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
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
CREATE FUNCTION public.files_as_of(at timestamp with time zone) RETURNS SETOF public.files
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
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
COMMENT ON FUNCTION public.files_as_of(at timestamp with time zone) IS 'The rows of files as they stood at a time. Join them to maze_history or pair_history by batch, path and version.';
CREATE TABLE _puzzleq.failed_try (
    file_id bigint NOT NULL,
    try integer NOT NULL,
    worker text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone DEFAULT now() NOT NULL,
    cause text NOT NULL,
    error text NOT NULL,
    CONSTRAINT known_cause CHECK ((cause = ANY (ARRAY['timeout'::text, 'panic'::text, 'crash'::text, 'damaged'::text, 'lost'::text])))
);
CREATE VIEW _puzzleq.attempt AS
 SELECT f.id AS file_id,
    b.name AS batch,
    f.path,
    f.version,
    t.try AS attempt,
    t.worker,
    t.started_at,
    t.finished_at,
    t.cause AS outcome,
    t.error,
    (t.cause <> 'lost'::text) AS counted
   FROM ((_puzzleq.batch b
     JOIN _puzzleq.file f ON ((f.batch_id = b.id)))
     JOIN _puzzleq.failed_try t ON ((t.file_id = f.id)))
  WHERE (b.name IS NOT NULL)
UNION ALL
 SELECT f.id AS file_id,
    b.name AS batch,
    f.path,
    f.version,
    (f.tries + 1) AS attempt,
    p.worker,
    p.started_at,
    p.finished_at,
    o.state AS outcome,
    (((((((f.path || ':'::text) || o.error_line) || ':'::text) || o.error_column) || ': '::text) || o.error) COLLATE "default") AS error,
    true AS counted
   FROM (((_puzzleq.batch b
     JOIN _puzzleq.file f ON ((f.batch_id = b.id)))
     JOIN _puzzleq.outcome o ON ((o.file_id = f.id)))
     JOIN _puzzleq.pack p ON ((p.id = f.pack_id)))
  WHERE ((b.name IS NOT NULL) AND (o.state <> 'failed'::text));
ALTER TABLE _puzzleq.batch ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME _puzzleq.batch_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW _puzzleq.pack_counts AS
 SELECT p.id,
    p.batch_id,
    p.state,
    p.finished_at,
    p.files,
    p.solved,
    p.invalid,
    p.failed,
    p.matched,
    p.mismatched,
    p.warned,
    p.others,
    p.missing,
        CASE
            WHEN (p.solver_version = '1'::text) THEN 0
            ELSE p.deviating
        END AS deviating,
        CASE
            WHEN (p.solver_version = '1'::text) THEN p.solved
            ELSE 0
        END AS unexamined,
        CASE
            WHEN ((p.state = 'open'::text) AND (c.pack_id IS NULL)) THEN p.files
            ELSE 0
        END AS queued,
        CASE
            WHEN ((p.state = 'open'::text) AND (c.pack_id IS NOT NULL)) THEN p.files
            ELSE 0
        END AS running,
        CASE
            WHEN (p.state = 'cancelled'::text) THEN p.files
            ELSE 0
        END AS cancelled
   FROM (_puzzleq.pack p
     LEFT JOIN _puzzleq.claim c ON (((c.pack_id = p.id) AND (c.deadline > now()))));
CREATE TABLE _puzzleq.skip (
    batch_id integer NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    unreadable boolean NOT NULL
);
CREATE VIEW _puzzleq.batch_state AS
 SELECT b.id,
    b.name,
    b.created_at,
    b.scan,
    b.first_sealed_scan,
    n.files,
    n.queued,
    n.running,
    n.solved,
    n.invalid,
    n.failed,
    n.cancelled,
    n.matched,
    n.mismatched,
    n.warned,
    n.open_packs,
    n.last_finished_at,
    ( SELECT count(*) AS count
           FROM _puzzleq.skip s
          WHERE ((s.batch_id = b.id) AND s.unreadable)) AS unreadable,
        CASE
            WHEN (b.lease_until > now()) THEN 'enqueueing'::text
            WHEN (b.scan > b.sealed_scan) THEN 'interrupted'::text
            WHEN (n.open_packs > 0) THEN 'unfinished'::text
            ELSE 'finished'::text
        END AS state,
    GREATEST(b.scanned_at, n.last_finished_at) AS active_at,
    n.other_problems,
        CASE
            WHEN ((b.marked_from <= 1) OR (b.marked_at IS NOT NULL)) THEN n.missing
            ELSE NULL::bigint
        END AS missing,
    b.pruned_before,
    n.deviating,
    n.unexamined
   FROM _puzzleq.batch b,
    LATERAL ( SELECT COALESCE(sum(p.files), (0)::bigint) AS files,
            COALESCE(sum(p.queued), (0)::bigint) AS queued,
            COALESCE(sum(p.running), (0)::bigint) AS running,
            COALESCE(sum(p.solved), (0)::bigint) AS solved,
            COALESCE(sum(p.invalid), (0)::bigint) AS invalid,
            COALESCE(sum(p.failed), (0)::bigint) AS failed,
            COALESCE(sum(p.cancelled), (0)::bigint) AS cancelled,
            COALESCE(sum(p.matched), (0)::bigint) AS matched,
            COALESCE(sum(p.mismatched), (0)::bigint) AS mismatched,
            COALESCE(sum(p.warned), (0)::bigint) AS warned,
            COALESCE(sum(p.others), (0)::bigint) AS other_problems,
            COALESCE(sum(p.missing), (0)::bigint) AS missing,
            COALESCE(sum(p.deviating), (0)::bigint) AS deviating,
            COALESCE(sum(p.unexamined), (0)::bigint) AS unexamined,
            count(*) FILTER (WHERE (p.state = 'open'::text)) AS open_packs,
            max(p.finished_at) AS last_finished_at
           FROM _puzzleq.pack_counts p
          WHERE (p.batch_id = b.id)) n
  WHERE (b.name IS NOT NULL);
CREATE TABLE _puzzleq.blob (
    id bigint NOT NULL,
    sha256 bytea,
    body bytea NOT NULL,
    body_sha256 bytea
);
ALTER TABLE ONLY _puzzleq.blob ALTER COLUMN body SET STORAGE EXTERNAL;
ALTER TABLE _puzzleq.blob ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME _puzzleq.blob_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE _puzzleq.blob_use (
    batch_id integer NOT NULL,
    blob_id bigint NOT NULL,
    loose boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE _puzzleq.file_block
    START WITH 1
    INCREMENT BY 4096
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE _puzzleq.game_answer (
    file_id bigint NOT NULL,
    case_no integer NOT NULL,
    pair_no integer NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    x1 integer NOT NULL,
    y1 integer NOT NULL,
    x2 integer NOT NULL,
    y2 integer NOT NULL,
    segments integer
);
CREATE TABLE _puzzleq.installation (
    only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    CONSTRAINT one_installation CHECK (only_row)
);
CREATE UNLOGGED TABLE _puzzleq.lifeline (
    worker text NOT NULL,
    backend integer,
    server_started_at timestamp with time zone NOT NULL
);
CREATE TABLE _puzzleq.login (
    key bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE _puzzleq.maze_answer (
    file_id bigint NOT NULL,
    case_no integer NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    cycles integer NOT NULL,
    longest integer NOT NULL
);
CREATE TABLE _puzzleq.migration (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE _puzzleq.migration ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME _puzzleq.migration_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE _puzzleq.phase (
    file_id bigint NOT NULL,
    number integer NOT NULL,
    until timestamp with time zone NOT NULL,
    paired_at timestamp with time zone,
    pack_id uuid NOT NULL,
    missing boolean NOT NULL,
    other_problem boolean NOT NULL,
    expected_path text COLLATE pg_catalog."C",
    expected_sha256 bytea,
    state text,
    verdict text,
    difference text,
    cause text,
    error text,
    answer_format text
);
CREATE TABLE _puzzleq.run (
    id integer NOT NULL,
    batch_id integer NOT NULL,
    command text NOT NULL,
    started_by text NOT NULL,
    sources text[],
    note text,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    added bigint DEFAULT 0 NOT NULL,
    changed bigint DEFAULT 0 NOT NULL,
    removed bigint DEFAULT 0 NOT NULL,
    unchanged bigint,
    missing bigint,
    whole boolean DEFAULT false NOT NULL,
    pruned boolean DEFAULT false NOT NULL,
    narrow boolean DEFAULT false NOT NULL,
    CONSTRAINT known_command CHECK ((command = ANY (ARRAY['run'::text, 'enqueue'::text, 'retry'::text, 'cancel'::text, 'pause'::text, 'resume'::text])))
);
ALTER TABLE _puzzleq.run ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME _puzzleq.run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE _puzzleq.unreadable (
    batch_id integer NOT NULL,
    run_id integer,
    path text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL
);
CREATE TABLE _puzzleq.worker (
    name text NOT NULL,
    concurrency integer NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    deadline timestamp with time zone NOT NULL,
    trouble text DEFAULT ''::text NOT NULL,
    batch text DEFAULT ''::text NOT NULL
);
CREATE VIEW public.attempts AS
 SELECT attempt.batch,
    attempt.path,
    attempt.attempt,
    attempt.worker,
    attempt.started_at,
    attempt.finished_at,
    attempt.outcome,
    attempt.error,
    attempt.counted,
    attempt.version
   FROM _puzzleq.attempt;
COMMENT ON VIEW public.attempts IS 'One row per try at any version of a file.';
COMMENT ON COLUMN public.attempts.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.attempts.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.attempts.attempt IS 'Number of the try at this version, from 1.';
COMMENT ON COLUMN public.attempts.worker IS 'Worker that made the try.';
COMMENT ON COLUMN public.attempts.started_at IS 'When the worker claimed the pack that held the file.';
COMMENT ON COLUMN public.attempts.finished_at IS 'When the try was recorded.';
COMMENT ON COLUMN public.attempts.outcome IS 'solved, invalid, timeout, panic, crash, damaged, or lost (the worker vanished, and the file is not to blame).';
COMMENT ON COLUMN public.attempts.error IS 'What went wrong.';
COMMENT ON COLUMN public.attempts.counted IS 'Whether the try counted toward the attempt limit.';
COMMENT ON COLUMN public.attempts.version IS 'Version of the path, from 1.';
CREATE VIEW public.batches AS
 SELECT s.name,
    s.created_at,
    s.files,
    s.queued,
    s.running,
    s.solved,
    s.invalid,
    s.failed,
    s.cancelled,
    s.mismatched,
    s.matched,
    s.warned,
    s.unreadable,
    s.state,
    s.active_at,
    s.other_problems,
    s.missing,
    s.pruned_before,
    s.deviating,
    s.unexamined,
    b.paused,
    b.priority
   FROM (_puzzleq.batch_state s
     LEFT JOIN _puzzleq.batch b USING (id));
COMMENT ON VIEW public.batches IS 'One row per batch, counting current versions.';
COMMENT ON COLUMN public.batches.name IS 'Name of the batch.';
COMMENT ON COLUMN public.batches.created_at IS 'When it was first enqueued.';
COMMENT ON COLUMN public.batches.files IS 'Paths in the batch.';
COMMENT ON COLUMN public.batches.queued IS 'Files that wait for a worker.';
COMMENT ON COLUMN public.batches.running IS 'Files that a worker holds.';
COMMENT ON COLUMN public.batches.solved IS 'Files with answers.';
COMMENT ON COLUMN public.batches.invalid IS 'Files that are not valid puzzle files.';
COMMENT ON COLUMN public.batches.failed IS 'Files that timed out or crashed on every attempt.';
COMMENT ON COLUMN public.batches.cancelled IS 'Files cancelled before their outcome.';
COMMENT ON COLUMN public.batches.mismatched IS 'Solved files that differ from their expected answer.';
COMMENT ON COLUMN public.batches.matched IS 'Solved files that agree with their expected answer.';
COMMENT ON COLUMN public.batches.warned IS 'Solved files with warnings.';
COMMENT ON COLUMN public.batches.unreadable IS 'Files and archives that the last enqueue could not read whole.';
COMMENT ON COLUMN public.batches.state IS 'enqueueing, interrupted (the last enqueue stopped early), unfinished or finished.';
COMMENT ON COLUMN public.batches.active_at IS 'When it was last enqueued, or a file of it last finished.';
COMMENT ON COLUMN public.batches.other_problems IS 'Invalid files that look like inputs of other problems.';
COMMENT ON COLUMN public.batches.missing IS 'Files that the source lacks; NULL if that was not recorded.';
COMMENT ON COLUMN public.batches.pruned_before IS 'The history is whole only from this time on; NULL if no version was pruned.';
COMMENT ON COLUMN public.batches.deviating IS 'Solved files that depart from the contest''s format.';
COMMENT ON COLUMN public.batches.unexamined IS 'Files that were solved before deviations were recorded.';
COMMENT ON COLUMN public.batches.paused IS 'Whether workers leave its queued files alone, until it is resumed.';
COMMENT ON COLUMN public.batches.priority IS 'high, normal or low: that of its waiting files, and of those added later.';
CREATE VIEW public.maze_history AS
 SELECT b.name AS batch,
    f.path,
    a.case_no,
    a.width,
    a.height,
    a.cycles,
    a.longest,
    f.version,
    f.is_current
   FROM ((_puzzleq.batch b
     JOIN _puzzleq.file f ON ((f.batch_id = b.id)))
     JOIN ( SELECT maze_answer.file_id,
            (0)::bigint AS word,
            maze_answer.case_no,
            maze_answer.width,
            maze_answer.height,
            maze_answer.cycles,
            maze_answer.longest
           FROM _puzzleq.maze_answer
        UNION ALL
         SELECT outcome.file_id,
            outcome.word,
            1,
            (((outcome.word >> 12) & (4095)::bigint))::integer AS int4,
            (((outcome.word >> 24) & (4095)::bigint))::integer AS int4,
            (((outcome.word >> 36) & (4095)::bigint))::integer AS int4,
            ((outcome.word >> 48))::integer AS int4
           FROM _puzzleq.outcome) a ON (((a.file_id = f.id) AND (a.word IS NOT NULL))))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.maze_history IS 'One row per maze in any version of a solved file.';
COMMENT ON COLUMN public.maze_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.maze_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.maze_history.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN public.maze_history.width IS 'Columns of the maze.';
COMMENT ON COLUMN public.maze_history.height IS 'Rows of the maze.';
COMMENT ON COLUMN public.maze_history.cycles IS 'Number of closed corridors.';
COMMENT ON COLUMN public.maze_history.longest IS 'Length of the longest cycle in half cells; 0 without a cycle.';
COMMENT ON COLUMN public.maze_history.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN public.maze_history.is_current IS 'Whether this is the newest version of the path.';
CREATE VIEW public.mazes AS
 SELECT maze_history.batch,
    maze_history.path,
    maze_history.case_no,
    maze_history.width,
    maze_history.height,
    maze_history.cycles,
    maze_history.longest
   FROM public.maze_history
  WHERE maze_history.is_current;
COMMENT ON VIEW public.mazes IS 'One row per maze in the current version of a solved file.';
COMMENT ON COLUMN public.mazes.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.mazes.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.mazes.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN public.mazes.width IS 'Columns of the maze.';
COMMENT ON COLUMN public.mazes.height IS 'Rows of the maze.';
COMMENT ON COLUMN public.mazes.cycles IS 'Number of closed corridors.';
COMMENT ON COLUMN public.mazes.longest IS 'Length of the longest cycle in half cells; 0 without a cycle.';
CREATE VIEW public.pair_history AS
 SELECT b.name AS batch,
    f.path,
    COALESCE(((w.w & (127)::bigint))::integer, a.case_no) AS case_no,
    COALESCE((((w.w >> 7) & (127)::bigint))::integer, a.pair_no) AS pair_no,
    COALESCE((((w.w >> 14) & (127)::bigint))::integer, a.width) AS width,
    COALESCE((((w.w >> 21) & (127)::bigint))::integer, a.height) AS height,
    COALESCE((((w.w >> 28) & (127)::bigint))::integer, a.x1) AS x1,
    COALESCE((((w.w >> 35) & (127)::bigint))::integer, a.y1) AS y1,
    COALESCE((((w.w >> 42) & (127)::bigint))::integer, a.x2) AS x2,
    COALESCE((((w.w >> 49) & (127)::bigint))::integer, a.y2) AS y2,
    COALESCE(NULLIF(((w.w >> 56))::integer, 127), a.segments) AS segments,
    f.version,
    f.is_current
   FROM ((((_puzzleq.batch b
     JOIN _puzzleq.file f ON ((f.batch_id = b.id)))
     JOIN _puzzleq.outcome o ON (((o.file_id = f.id) AND (o.kind = 'game'::text))))
     LEFT JOIN _puzzleq.game_answer a ON ((a.file_id = o.file_id)))
     CROSS JOIN LATERAL unnest(COALESCE(o.words,
        CASE
            WHEN (a.file_id IS NOT NULL) THEN '{NULL}'::bigint[]
            ELSE NULL::bigint[]
        END)) w(w))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.pair_history IS 'One row per pair in any version of a solved file.';
COMMENT ON COLUMN public.pair_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.pair_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.pair_history.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN public.pair_history.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN public.pair_history.width IS 'Columns of the board.';
COMMENT ON COLUMN public.pair_history.height IS 'Rows of the board.';
COMMENT ON COLUMN public.pair_history.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN public.pair_history.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN public.pair_history.x2 IS 'Column of the second square.';
COMMENT ON COLUMN public.pair_history.y2 IS 'Row of the second square.';
COMMENT ON COLUMN public.pair_history.segments IS 'Fewest straight segments that join the squares; NULL if impossible.';
COMMENT ON COLUMN public.pair_history.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN public.pair_history.is_current IS 'Whether this is the newest version of the path.';
CREATE VIEW public.pairs AS
 SELECT pair_history.batch,
    pair_history.path,
    pair_history.case_no,
    pair_history.pair_no,
    pair_history.width,
    pair_history.height,
    pair_history.x1,
    pair_history.y1,
    pair_history.x2,
    pair_history.y2,
    pair_history.segments
   FROM public.pair_history
  WHERE pair_history.is_current;
COMMENT ON VIEW public.pairs IS 'One row per pair in the current version of a solved file.';
COMMENT ON COLUMN public.pairs.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.pairs.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.pairs.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN public.pairs.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN public.pairs.width IS 'Columns of the board.';
COMMENT ON COLUMN public.pairs.height IS 'Rows of the board.';
COMMENT ON COLUMN public.pairs.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN public.pairs.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN public.pairs.x2 IS 'Column of the second square.';
COMMENT ON COLUMN public.pairs.y2 IS 'Row of the second square.';
COMMENT ON COLUMN public.pairs.segments IS 'Fewest straight segments that join the squares; NULL if impossible.';
CREATE VIEW public.runs AS
 SELECT r.id,
    b.name AS batch,
    r.command,
    r.started_by,
    r.sources,
    r.note,
    r.started_at,
    r.finished_at,
    r.added,
    r.changed,
    r.unchanged,
    r.missing,
    r.removed,
    r.pruned
   FROM (_puzzleq.batch b
     JOIN _puzzleq.run r ON ((r.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.runs IS 'One row per command that was applied to a batch.';
COMMENT ON COLUMN public.runs.id IS 'Number of the run. A later run has a higher one.';
COMMENT ON COLUMN public.runs.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.runs.command IS 'run, enqueue, retry, cancel, pause or resume.';
COMMENT ON COLUMN public.runs.started_by IS 'User and host of the process, with (page) after them for a button of the web page.';
COMMENT ON COLUMN public.runs.sources IS 'The first 100 sources that it read; NULL unless it is a run or an enqueue.';
COMMENT ON COLUMN public.runs.note IS 'Text of --note.';
COMMENT ON COLUMN public.runs.started_at IS 'When it began.';
COMMENT ON COLUMN public.runs.finished_at IS 'When it ended, after any wait; NULL while it goes on, or if it was interrupted.';
COMMENT ON COLUMN public.runs.added IS 'Files that were new or restored.';
COMMENT ON COLUMN public.runs.changed IS 'Inputs of the source that got a new version; for retry and cancel, those queued again or cancelled.';
COMMENT ON COLUMN public.runs.unchanged IS 'Inputs that it read and found as they were stored; NULL unless it came to the end of its sources.';
COMMENT ON COLUMN public.runs.missing IS 'Files that it looked for and did not find, removed or not; NULL like unchanged.';
COMMENT ON COLUMN public.runs.removed IS 'Files that it took out of the batch.';
COMMENT ON COLUMN public.runs.pruned IS 'Whether history has lost to prune versions that it made, queued or removed.';
CREATE VIEW public.skipped AS
 SELECT b.name AS batch,
    s.path,
    s.reason,
    s.unreadable
   FROM (_puzzleq.batch b
     JOIN _puzzleq.skip s ON ((s.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.skipped IS 'One row per file that was passed over.';
COMMENT ON COLUMN public.skipped.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.skipped.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.skipped.reason IS 'Why it was passed over.';
COMMENT ON COLUMN public.skipped.unreadable IS 'Whether it could not be read whole, which makes a run exit with 1.';
CREATE VIEW public.unreadable_history AS
 SELECT b.name AS batch,
    u.run_id AS run,
    u.path,
    u.reason
   FROM (_puzzleq.batch b
     JOIN _puzzleq.unreadable u ON ((u.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.unreadable_history IS 'One row per file or archive that a run could not read whole.';
COMMENT ON COLUMN public.unreadable_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.unreadable_history.run IS 'Run that tried; NULL if that was before runs were recorded.';
COMMENT ON COLUMN public.unreadable_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.unreadable_history.reason IS 'What was wrong with it.';
COPY _puzzleq.batch (id, name, origin, created_at, scanned_at, scan, sealed_scan, first_sealed_scan, producer, lease_until, whole_scan, marked_from, marked_at, pruned_before, paused, priority) FROM stdin;
1	pruned		2026-12-30 02:09:48.360936+00	2026-12-30 02:09:48.483417+00	2	2	1	\N	\N	2	0	2026-12-30 02:09:48.384137+00	2026-12-30 02:09:48.521895+00	f	normal
11	hurried		2026-12-30 02:09:55.866928+00	2026-12-30 02:09:55.866928+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:55.897164+00	\N	f	high
12	uploaded	upload:contest.tar	2026-12-30 02:09:56.183075+00	2026-12-30 02:09:56.183075+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:56.252491+00	\N	f	normal
2	finished		2026-12-30 02:09:51.039038+00	2026-12-30 02:09:52.385793+00	2	2	1	\N	\N	2	0	2026-12-30 02:09:52.270606+00	\N	f	normal
3	failed		2026-12-30 02:09:52.828896+00	2026-12-30 02:09:52.828896+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:52.850775+00	\N	f	normal
13	waiting		2026-12-30 02:09:56.344635+00	2026-12-30 02:09:56.344635+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:56.397792+00	\N	f	low
4	cancelled		2026-12-30 02:09:53.786151+00	2026-12-30 02:09:53.786151+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:53.833231+00	\N	f	normal
14	interrupted		2026-12-30 02:09:56.430808+00	2026-12-30 02:09:56.430808+00	1	0	\N	\N	\N	0	0	\N	\N	f	normal
5	contest		2026-12-30 02:09:53.962103+00	2026-12-30 02:09:53.962103+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:54.066008+00	\N	f	normal
7	watched	/drop	2026-12-30 02:09:54.395478+00	2026-12-30 02:09:54.704843+00	2	2	1	\N	\N	2	0	2026-12-30 02:09:54.430525+00	\N	f	normal
6	folded		2026-12-30 02:09:54.212224+00	2026-12-30 02:09:54.212224+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:54.258747+00	\N	f	normal
8	synced		2026-12-30 02:09:54.822944+00	2026-12-30 02:09:55.389939+00	4	4	1	\N	\N	4	0	2026-12-30 02:09:54.872656+00	\N	f	normal
9	late		2026-12-30 02:09:55.551231+00	2026-12-30 02:09:55.551231+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:55.603753+00	\N	f	normal
10	paused		2026-12-30 02:09:55.660243+00	2026-12-30 02:09:55.660243+00	1	1	1	\N	\N	1	0	2026-12-30 02:09:55.717639+00	\N	t	normal
\.
COPY _puzzleq.blob (id, sha256, body, body_sha256) FROM stdin;
2	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	\\x28b52ffd04007100003220320a2f2f0a2f2f0a3020300a096f2d06	\\x9037c4e9414692711f6b4cbff9b60ccbfd141b22495975ae5c52898b86ca7778
1	\N	\\x28b52ffd040035010092420609d0199f599ed9109a3fd16af6a2b556f68e239cefb50d27040300c52c6e571887bb025afc1cc7	\\x9130e8111a9d6c597d61851bf8a8338f996bc26b9127edb984d1bfeadb4ada55
3	\\x8c2720ba66078602740358f5985682453a29e40b8b73b1ced5ae44bf6b497cb0	\\x28b52ffd0400b5010072440a0bd011a006f7a7c410fd4235964893b167481925869425d2e45e701ef7de739e69120c9e2784201804030031c92f667117ce0842e7af2e	\\x527964e425538f71f51d18b8716cc9c88cfc9866ab5c0092fd7ddd89e2319e77
4	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	\\x28b52ffd04007101004d415a452023313a0a31204359434c45533b20544845204c4f4e4745535420484153204c454e47544820342e0a0ae1e62dc7	\\x0616999b65c7b8ef8d4c00f7105272a2d39479c0f451687d5014b6b76ffe1ac8
5	\\x62130d885a7156f9eeec211ddb9ccbc212054ef1ff9708d58bca126cedaa751a	\\x502a4d180000000028b52ffd040015020032830b15c00100c31b0cd75091a453bbdf3b9763586c5f2701c071ef34053305195d81387275ad77bd6359e1ea1a88310206007817462084cc513bf7fa39a2daa61886944781	\\x82694ab7f8b739067d50ca54f9ab18c792d98a6dc01c9265ad7253af6c8f868e
6	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	\\x502a4d180000000028b52ffd64a5032925008d4710073130302039300a00645a043020300ab84fb46b9fe34aff0b5a111c00ac7db6d167851adddc7c473504c509a5f8ca4d0f49569b5e9307e282a9aca146f9cf6d22b1870a73a6b2559cc7728d1cbf4656092d20382139852761ea1092b1028f04e47c488ca2597ea5feee02ed7cd786e355d40148f0553a04405a6055484efd1f9a5d626d05269fa9a41fa0325c3aac5be001bb664d84f96e15475c46b50102f9037568d585c8c22e8d7713008ef6f6a344ad9d599635e05909ba80bba16cb9e0ed5b1b640f02992d04d9cd258f961e574f4401609bde3099e6b3cfb26253720f34edfacf0cf66016f45be8800453ec55571583608efe97ea7b01be21f76af4cc655599a59e590d1c52cc59b74c399d809465900b4b0b02d43dd7d7597ec5c919061307b0a018569130fbcc8ddf0821741dc7b4399aeb5fc9c2a104839cede22696ff6c90d883940f22d350e4edd7f0daa6bdb2d30050b3aeec1fe3649cb46c9dd40576c67f7c41229e3900403ef206bbc3fb8e4a2166e096d6dd0000834c28587cb0f6cd9252e70700c899730721a73c1ce64132cf050673a902da44010848c3cb7e0acb0732811ff5f84ade25ef5d04e8637c76cba6755f2d8348d501b91430a46ce92a8e525b497b03acbde4ebf23cea5e75f1bac304bfd9ebf844fcccf33c0294140a6a1ea84cb3aea503d06840e9035815f49f9950da28146556590d08a02e0b389c64b6b287d71506dd9fe4a616a23653d4da86d6024e144ab0cbbb6489364ffe440f3be9869f29741bddf1a584f20989ec8e4326275ae81cce305d0a83c3f6c185e1a82cd18698ad04b1fe2bed340b039ca59c6cb20191cf012e92bc713eddcc86a00b8fd767e65a179c9f832cd3a0032a306c6f71ca2f5e72f95c2f054fac73f7f132e7eca89d6a2d0437b4e2e7e247daf681ee840d0785ed0b7374b9f027c7dff394000c4a2fbc39970453376cdc34079702ab2d33199ce4738b0f710577b3750258990f78230b97060db3e30ca6b9d2c310a591735f0ee66fcc2a17ba48aae17e3f5f0f69b90b3d128e9f668358e6e0019ca115e65d37aaed46d06ad30cced31f6e80a8ffc6bd23968f0634d96e266c197c6209682ecd0c28ffaaa12a60d917ab10b61c04e5de320fb663d5201dbebe170ffebcd8f19d50b5fd275dae430c4f3f819fcb9cf0f18d1177280fcc83f72422e89bc42feebd1607a3e4a6c10c05920cf36cf5bd035a77848457e3f90208be3a310a68f799a0e06a0202e6e52deb0ebc276e2791690096ef5672e806e9b3cea3d88410139e24999d09f3435f05452dbbae7f3e8e3901d68c3a5da8d9784b9168453f06e20b5d8e97f6bd496c15144c0d0ba2f301d0000230c89d15400b1b65ef55a2815698bbd6617505168a554d0247c84ca9dad4cf0a9f59b91189c3a8ccefd2bb550e2ef55ae39e5b6fdf972f72ed0acc12ef61064d109745163e3309f752031ec8196a71a6d330950f88273d3a7d5bc1ff19986c6c068f7b2e64c25bc7af2bafae1704f365848cf7bb846dfc779af70715c30e091da5643f988defdc0a9c3d3f8e3daa78d4c20580b60132f9d7bedb138dcbfa654eb3026ddcebafbfcb7a553f501b8e002d940f47562b626a8734097a0774a79a11096786444216ab46023f23a8e9cf72e5571c72382004cb352645	\\xab13cc1b95452bb091bfd04bcb81a6c5c3abf98adde485b62b02f25ddcf6c596
7	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	\\x28b52ffd04007101004d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0aa560649e	\\xf91c0527ab0d5aea6548717eceb84220c4bc561a8c2265fc04e653a63c77f79b
8	\\xb18c2bd8991cca11945e0342d5ced61e0d445eeb3cb2b6aa31139e220278bc63	\\x28b52ffd0400e100003220320a2f5c0a5c2f0a3020300a3220320a2f2f0a2f2f0a3020300a6fde5114	\\x277d655549d746ff5c3951653c9ac53fb672ad0245dab5dfa86c8cffcd9386d5
9	\\x4244675cc4208339de851f7b1e705ae3e7b280e117daee48dc50ef75ca0d01cc	\\x28b52ffd04005501006203080bd01100042525ef612f58036a8d7b6aade5de7128cb7b33a32c6a0982011847020406c574774c27fa56d9	\\xd969eabc25affb073be6b786453937da90a29b92165a45cf736c21f433fc47e6
11	\\x630d05a666c40b994364387f2be4f9ac19ce801cc904beb19cddbfd29cd3057d	\\x28b52ffd04009100003220320a2f5c0a5c2f0a3020300a3120320a116593ee	\\x18d4bf26b852b61bcbc78e3077e2cd56c4663bf7ba0e8a93b544ef55e17c1cb7
12	\\x1941e93296d14a862a2b251365024d6048add8d94082a8a02853b237812acba0	\\x28b52ffd0400f902004d415a452023313a0a31204359434c45533b20544845204c4f4e4745535420484153204c454e47544820342e0a0a204d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a330ab6b50d34	\\x5f44f22af2b6d8ae14831c9dc87915336b0d5d9a160e63bb91aa2443c88e047d
13	\\x840bbcc4013ec8bb4f8f0fed0572b60d8af4babccfe5114bae7051f8edfc79a7	\\x502a4d180000000028b52ffd04009d0300d405dc055d06313920380d0a0313081d31203120302030203020300d0a3020300d0a313920380a0213081b0a3020300a0113080a313920380a001308043020300acb35065a5e051b8106164f016e010595e505a967008c7d02fc3207030f060700ec04c7296041cb55611d8a84449126861906ad25f044	\\xee3095354a90836e8946fc216f59dbe94a4c3aede27aa614577df04b46840b47
14	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	\\x28b52ffd04007100003220320a2f5c0a5c2f0a3020300a7f50ba22	\\x59a63eb7e6b79c95ce18f0115b6cb9e424dccf6c5331bf6e57d2e8ac328148be
28	\\xdae590f4a95f085df6eefffc39458e4a40e5e69c37ff8202038865f03bf1facf	\\x28b52ffd0400e902004d415a452023313a0a31204359434c45533b20544845204c4f4e4745535420484153204c454e47544820342e0a0a204d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a32fa1341	\\xbe2a97623db41b68ebbfc79474fc5efc2db43c49247fbb31559b1377d7130756
29	\\x41b95660e844bc9790315e443fa5573dea33ee3808fa1b9f1dc604501e7cf491	\\x28b52ffd04005501006203080bd01100042525ef612f58036a09820118875ae39e5a6bb9771ccaf2decc284b020406c5743b23adbcd566	\\xedfb2aa08dd16a81c7c8ff83323d0bdbb003303c0be5de8d47c4a4284a2106c7
31	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	\\x28b52ffd040015010082020609e0213046fa13110c0ce6845ae69ca3d630b8b75644b817020406c5743b23dec4b6e0	\\xe8b0fbd5cc2964ab599d246627d686d7035d63a45d931f1aeb2a7a86ac812eda
\.
COPY _puzzleq.blob_use (batch_id, blob_id, loose) FROM stdin;
1	2	f
1	1	f
2	3	f
2	4	f
2	5	f
2	6	f
2	7	f
2	8	f
3	9	f
4	9	f
5	11	f
5	12	f
6	13	f
7	14	f
8	14	f
8	7	f
9	14	f
9	7	f
10	14	f
10	7	f
11	14	f
11	7	f
12	14	f
12	28	f
13	29	f
13	7	f
14	31	f
\.
COPY _puzzleq.claim (pack_id, token, worker, alone, started_at, deadline) FROM stdin;
d3434671-5fb2-44d8-88c8-80400be352e0	716487a0-13a0-45b5-802d-47ede9452b21	worker	f	2026-12-30 02:09:56.472418+00	2026-12-30 02:09:56.634535+00
\.
COPY _puzzleq.failed_try (file_id, try, worker, started_at, finished_at, cause, error) FROM stdin;
24577	1	worker	2026-12-30 02:09:52.887391+00	2026-12-30 02:09:52.901579+00	timeout	not solved within 1ns
24578	1	worker	2026-12-30 02:09:52.887391+00	2026-12-30 02:09:52.901579+00	timeout	not solved within 1ns
24577	2	worker	2026-12-30 02:09:53.45879+00	2026-12-30 02:09:53.463444+00	timeout	not solved within 1ns
24578	2	worker	2026-12-30 02:09:53.45879+00	2026-12-30 02:09:53.463444+00	timeout	not solved within 1ns
90113	1	worker	2026-12-30 02:09:56.48337+00	2026-12-30 02:09:56.486644+00	timeout	not solved within 10m0s
\.
COPY _puzzleq.file (id, size, blob_id, memory, work_ns, enqueued_at, pack_id, batch_id, version, scan, blob_offset, tries, attempts, is_current, kind_forced, kind, sha256, path, pair_key, expected_path, expected_sha256, expected_blob, expected_offset, expected_size, case_sensitive, space_sensitive, other_problem, missing, run_id, reason, paired_at, changed_at, superseded_at, removed_at) FROM stdin;
2	58	1	\N	\N	2026-12-30 02:09:48.379875+00	6af897a3-2839-405d-ac2a-bbdc0f6dccee	1	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	kept.in	\N	\N	\N	\N	\N	\N	f	f	f	f	1	\N	\N	\N	\N	\N
36865	198	13	\N	\N	2026-12-30 02:09:54.245299+00	a5b10696-ccaf-4fca-b3b2-88b8bb3e0349	6	1	1	0	0	0	t	f	game	\\x411e6b207210aaea7fc2210315026e2828c7dc9138e9cb2fba2e89e6158ffd1e	game-crlf.in	\N	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N
4097	14	2	1225446	141	2026-12-30 02:09:48.521895+00	80e260f7-9751-41c4-8ca2-9cd08684bf20	1	2	2	0	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	edited.in	\N	\N	\N	\N	\N	\N	f	f	f	f	2	input changed	\N	\N	\N	\N
8194	14	3	1225446	141	2026-12-30 02:09:51.589445+00	a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	2	1	1	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	caf\\xe9\\x0a.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
8195	18	3	1225446	142	2026-12-30 02:09:51.589445+00	a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	2	1	1	72	0	0	t	f	maze	\\x720d74b6d1a8e724bf5d95cca5d761eb59102e170943c08d09185a235e094552	crlf.in	\N	crlf.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	4	0	46	f	f	f	f	3	\N	\N	\N	\N	\N
8196	7	3	1225446	140	2026-12-30 02:09:51.589445+00	a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	2	1	1	90	0	0	t	f	maze	\\x374965052f86a7647133988a85a46d986d2c0bd44a7cab80ce320572e2a24f64	cut.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
12289	9101	6	1246014	20677	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	0	0	0	t	f	maze	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	large.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
12290	14	5	1225446	141	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	\N	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	3	\N	\N	\N	\N	\N
12292	4	5	\N	\N	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	14	0	0	t	f	\N	\\x0ccdb5a77ba5bf7687f2565a8ed97dfb9c1af45503c496fb646312239fab5101	nothing.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
12293	24	5	1225922	283	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	18	0	0	t	f	maze	\\x6d573c25ca596ef4a6dd35da2283eed20cacf0bb9fc128e9e09f2e187d2768f9	two.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
12294	10	5	1225446	141	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	42	0	0	t	f	maze	\\x8c816b38432c8f630a21f88727259530ecf11b73c35d3eeaf3c2cbe957535dfd	unclosed.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
12295	159	5	\N	\N	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	52	0	0	t	f	game	\\xccccbb08611321ec645ee57f9b3c8338e11877b7ba69ab9430d490235ea2b1b7	wide.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N
12291	14	5	1225446	141	2026-12-30 02:09:52.261164+00	4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	mismatch.in	\N	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	3	\N	\N	\N	2026-12-30 02:09:52.435035+00	\N
16385	14	8	1225446	141	2026-12-30 02:09:52.435035+00	2eb4512f-a206-46f2-9ef7-281f8d086938	2	1	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	added.in	\N	\N	\N	\N	\N	\N	f	f	f	f	4	\N	\N	\N	\N	\N
16386	14	8	1225446	141	2026-12-30 02:09:52.435035+00	2eb4512f-a206-46f2-9ef7-281f8d086938	2	2	2	14	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	mismatch.in	\N	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	4	input changed	\N	\N	\N	\N
8197	134217729	\N	\N	\N	2026-12-30 02:09:51.589445+00	a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	2	1	1	0	0	0	t	f	\N	\N	huge.in	\N	\N	\N	\N	\N	\N	f	f	t	t	3	\N	\N	{"2026-12-30 02:09:52.483611+00"}	\N	\N
20481	58	3	\N	\N	2026-12-30 02:09:52.621524+00	a5204004-d911-42ab-ac3c-a38f377dea27	2	2	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N	f	f	f	f	5	retry	\N	\N	\N	\N
8193	58	3	\N	\N	2026-12-30 02:09:51.589445+00	a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	2	1	1	0	0	0	f	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	2026-12-30 02:09:52.621524+00	\N
36866	186	13	\N	\N	2026-12-30 02:09:54.245299+00	a5b10696-ccaf-4fca-b3b2-88b8bb3e0349	6	1	1	198	0	0	t	f	game	\\x3dfb038030c1339a4bfd635ff6ab718b2f261ad5166b1c65988d5628cd5c38d2	game.in	\N	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N
36867	179	13	1225860	554	2026-12-30 02:09:54.245299+00	a5b10696-ccaf-4fca-b3b2-88b8bb3e0349	6	1	1	384	0	0	t	f	maze	\\x8cefece261d73844002c792c9c87e49220781c28efa194c08a3eb7ea6a627a9f	maze-crlf.in	\N	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N
36868	169	13	1225860	553	2026-12-30 02:09:54.245299+00	a5b10696-ccaf-4fca-b3b2-88b8bb3e0349	6	1	1	563	0	0	t	f	maze	\\x006b7ab3a96bd910612c217af9e94c5ff6ed2d8f40d594ee558bb919b7f231e7	maze.in	\N	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N
40961	14	14	1225446	141	2026-12-30 02:09:54.420674+00	d751088e-7f56-49b8-8c1b-97e327bc822a	7	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	first.in	\N	\N	\N	\N	\N	\N	f	f	f	f	12	\N	\N	\N	\N	\N
24577	14	9	1225446	141	2026-12-30 02:09:52.843915+00	f0a74e3c-efa8-42a1-bbdc-75f2749fbe52	3	1	1	0	2	2	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	\N	f	f	f	f	6	\N	\N	{"2026-12-30 02:09:52.92695+00"}	\N	\N
45057	14	14	1225446	141	2026-12-30 02:09:54.724625+00	b0602a29-0690-44c9-8b41-42b43ae1548f	7	1	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	second.in	\N	\N	\N	\N	\N	\N	f	f	f	f	13	\N	\N	\N	\N	\N
24578	58	9	\N	\N	2026-12-30 02:09:52.843915+00	9bfe1a6f-73b0-4865-b3fa-77b91a03233d	3	1	1	14	2	2	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	\N	f	f	f	f	6	\N	\N	{"2026-12-30 02:09:52.92695+00","2026-12-30 02:09:53.586124+00"}	\N	\N
28673	14	9	1225446	141	2026-12-30 02:09:53.807633+00	6457c2a8-fd48-4894-aa62-51cc6f8f73bc	4	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	\N	f	f	f	f	8	\N	\N	\N	\N	\N
28674	58	9	\N	\N	2026-12-30 02:09:53.807633+00	6457c2a8-fd48-4894-aa62-51cc6f8f73bc	4	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	\N	f	f	f	f	8	\N	\N	\N	\N	\N
32771	4	11	\N	\N	2026-12-30 02:09:54.02044+00	c3d17076-6042-46d5-a6cb-31bb15c04e14	5	1	1	14	0	0	t	f	\N	\\xf251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a	sum/1.in	\N	sum/1.ans	\\x1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2	12	93	2	f	f	t	f	10	\N	\N	\N	\N	\N
32769	14	11	1225446	141	2026-12-30 02:09:54.02044+00	c3d17076-6042-46d5-a6cb-31bb15c04e14	5	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	case/data/secret/1.in	\N	case/data/secret/1.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	12	0	46	t	f	f	f	10	\N	\N	{"2026-12-30 02:09:54.052082+00"}	\N	\N
32770	14	11	1225446	141	2026-12-30 02:09:54.02044+00	c3d17076-6042-46d5-a6cb-31bb15c04e14	5	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	space/data/secret/1.in	\N	space/data/secret/1.ans	\\x194ee608047025a4187e619dbcea9ee76d580894ea4e9609c03c5162d3a14a5b	12	46	47	f	t	f	f	10	\N	\N	{"2026-12-30 02:09:54.052082+00"}	\N	\N
49155	14	14	1225446	141	2026-12-30 02:09:54.853133+00	14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	8	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	back.in	\N	\N	\N	\N	\N	\N	f	f	f	f	14	\N	\N	\N	\N	2026-12-30 02:09:55.032477+00
49156	14	14	1225446	141	2026-12-30 02:09:54.853133+00	14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	8	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	gone.in	\N	\N	\N	\N	\N	\N	f	f	f	f	14	\N	\N	\N	\N	2026-12-30 02:09:55.032477+00
49154	14	14	1225446	141	2026-12-30 02:09:54.853133+00	14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	8	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	b.in	\N	\N	\N	\N	\N	\N	f	f	f	f	14	\N	\N	\N	2026-12-30 02:09:55.06311+00	\N
65537	14	14	1225446	141	2026-12-30 02:09:55.57649+00	fe04ccc7-ff6a-4a80-b3cb-f0cc48cbe205	9	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	18	\N	2026-12-30 02:09:55.600793+00	\N	\N	\N
57345	14	14	1225446	141	2026-12-30 02:09:55.246943+00	33474c7a-8d58-420e-b2d0-8436bd50befb	8	2	3	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	back.in	\N	\N	\N	\N	\N	\N	f	f	f	f	16	restored	\N	\N	2026-12-30 02:09:55.422288+00	\N
61441	14	14	\N	\N	2026-12-30 02:09:55.422288+00	c605eae0-16bc-4182-a95c-86be12d8c8af	8	3	4	0	0	0	t	t	game	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	back.in	\N	\N	\N	\N	\N	\N	f	f	f	f	17	kind changed	\N	\N	\N	\N
49153	14	14	1225446	141	2026-12-30 02:09:54.853133+00	14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	8	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	t	14	\N	\N	{"2026-12-30 02:09:55.079761+00","2026-12-30 02:09:55.436699+00"}	\N	\N
53249	14	14	1225446	141	2026-12-30 02:09:55.06311+00	904db9db-11d5-4ee0-83d1-3531740c00a3	8	2	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	b.in	\N	b.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	t	15	answer changed	\N	{"2026-12-30 02:09:55.436699+00"}	\N	\N
69633	14	14	1225446	141	2026-12-30 02:09:55.704017+00	3d1fdf08-3730-456a-84ac-6c11672fbbd7	10	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	19	\N	\N	\N	\N	\N
73729	14	14	1225446	141	2026-12-30 02:09:55.890168+00	d564a9e2-fcae-4174-a9eb-fa5f93d5d1c2	11	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	21	\N	\N	\N	\N	\N
77825	14	14	1225446	141	2026-12-30 02:09:56.220681+00	9283fb1f-1027-4394-b205-aae4fc186007	12	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	case/data/secret/1.in	\N	case/data/secret/1.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	28	0	46	t	f	f	f	24	\N	\N	{"2026-12-30 02:09:56.246617+00"}	\N	\N
77826	14	14	1225446	141	2026-12-30 02:09:56.220681+00	9283fb1f-1027-4394-b205-aae4fc186007	12	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	space/data/secret/1.in	\N	space/data/secret/1.ans	\\x194ee608047025a4187e619dbcea9ee76d580894ea4e9609c03c5162d3a14a5b	28	46	47	f	t	f	f	24	\N	\N	{"2026-12-30 02:09:56.246617+00"}	\N	\N
81921	58	29	1225927	291	2026-12-30 02:09:56.390134+00	4d529063-af27-4071-b5ea-09b846ff33d0	13	1	1	0	0	0	t	t	maze	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N	f	f	f	f	25	\N	\N	\N	\N	\N
81922	14	29	1225446	141	2026-12-30 02:09:56.390134+00	4d529063-af27-4071-b5ea-09b846ff33d0	13	1	1	58	0	0	t	t	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	\N	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	25	\N	\N	\N	\N	\N
86017	58	31	\N	\N	2026-12-30 02:09:56.468703+00	d3434671-5fb2-44d8-88c8-80400be352e0	14	1	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	claimed.in	\N	\N	\N	\N	\N	\N	f	f	f	f	26	\N	\N	\N	\N	\N
90113	58	31	\N	\N	2026-12-30 02:09:56.481405+00	2ef3678d-987c-41f6-baa0-1356cf534f07	14	1	1	0	1	1	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	slow.in	\N	\N	\N	\N	\N	\N	f	f	f	f	26	\N	\N	{"2026-12-30 02:09:56.4961+00"}	\N	\N
\.
COPY _puzzleq.game_answer (file_id, case_no, pair_no, width, height, x1, y1, x2, y2, segments) FROM stdin;
12295	1	1	130	1	1	1	130	1	3
\.
COPY _puzzleq.installation (only_row, id) FROM stdin;
t	c11fb360-843f-4088-ae2a-2915af2f4542
\.
COPY _puzzleq.lifeline (worker, backend, server_started_at) FROM stdin;
worker	20652	2026-12-30 02:09:41.789026+00
\.
COPY _puzzleq.login (key, expires_at) FROM stdin;
\\xb6ad1bbc0841ed229cb2850edeb8db029b860d339fab17d319799b5df7dcdc71	9999-01-01 00:00:00+00
\.
COPY _puzzleq.maze_answer (file_id, case_no, width, height, cycles, longest) FROM stdin;
12293	1	2	2	1	4
12293	2	2	2	0	0
\.
COPY _puzzleq.migration (id, version_id, is_applied, tstamp) FROM stdin;
1	1	t	2026-12-30 02:09:48.21194
2	2	t	2026-12-30 02:09:48.21194
3	3	t	2026-12-30 02:09:48.21194
4	4	t	2026-12-30 02:09:48.21194
5	5	t	2026-12-30 02:09:48.21194
6	6	t	2026-12-30 02:09:48.21194
7	7	t	2026-12-30 02:09:48.21194
8	8	t	2026-12-30 02:09:48.21194
9	9	t	2026-12-30 02:09:48.21194
10	10	t	2026-12-30 02:09:48.21194
11	11	t	2026-12-30 02:09:48.21194
12	12	t	2026-12-30 02:09:48.21194
13	13	t	2026-12-30 02:09:48.21194
14	14	t	2026-12-30 02:09:48.21194
15	15	t	2026-12-30 02:09:48.21194
\.
COPY _puzzleq.outcome (file_id, solve_ns, batch_id, cases, state, verdict, kind, cause, error, error_line, error_column, difference, warnings, problem_path, deviations, answer_format, word, words) FROM stdin;
2	14617	1	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}
4097	91200	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	33562625	\N
8193	50224	2	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}
8194	39594	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
8195	5560	2	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	{"line-ends: 1:4: found CRLF, expected LF"}	answer-format: 1:2: the expected answer has "A" where the judge prints "a"	1125968659881985	\N
8196	3968	2	\N	invalid	\N	\N	\N	the file ends after 1 of the 2 rows of maze 1; is it cut short?	2	1	\N	\N	cut.in	\N	\N	\N	\N
8197	80	2	\N	invalid	\N	\N	\N	the file is larger than the limit of 128 MiB	1	1	\N	\N	huge.in	\N	\N	\N	\N
12289	214692	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	{"size: 1:1: found a grid of 100 x 90, expected sides up to 75"}	\N	152053457380327425	\N
12290	6893	2	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
12291	1222	2	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
12292	510	2	0	solved	unchecked	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
12293	1693	2	2	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
12294	1954	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	{"3:1: the file ends without \\"0 0\\"; is it cut short?"}	\N	{"frame: 3:1: the file ends without \\"0 0\\""}	\N	1125968659881985	\N
12295	41919	2	1	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	{"size: 1:1: found a grid of 130 x 1, expected sides up to 75"}	\N	\N	\N
16385	96872	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
16386	2926	2	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected 1 cycle, longest 4, got no cycles	\N	mismatch.in	\N	\N	33562625	\N
20481	38381	2	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}
24577	\N	3	\N	failed	\N	\N	timeout	not solved within 1ns	\N	\N	\N	\N	a.in	\N	\N	\N	\N
24578	35165	3	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}
32769	220323	5	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected "MAZE", got "Maze"; letter case counts here	\N	case/data/secret/1.in	\N	answer-format: 1:2: the expected answer has "A" where the judge prints "a"	1125968659881985	\N
32770	3366	5	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected " " before "Maze", got no white space; white space counts here	\N	space/data/secret/1.in	\N	answer-format: 1:1: the expected answer has a space where the judge prints "M"	1125968659881985	\N
32771	3166	5	\N	invalid	\N	\N	\N	the file ends after the header, expected a grid; is it cut short?	1	1	\N	\N	sum/1.in	\N	\N	\N	\N
36865	51616	6	1	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	{"line-ends: 1:5: found CRLF, expected LF"}	\N	\N	{292817573308055681}
36866	5961	6	1	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{292817573308055681}
36867	63749	6	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	{"line-ends: 1:5: found CRLF, expected LF"}	\N	3378524488544257	\N
36868	2956	6	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	3378524488544257	\N
40961	68718	7	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
45057	40796	7	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
49153	91311	8	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
49154	2555	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
49155	1603	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
49156	1342	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
53249	98024	8	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
57345	175409	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N
61441	56656	8	\N	invalid	\N	\N	\N	found "/" in a row of board 1, expected X for a piece, or a space or dot for an empty square	2	1	\N	\N	back.in	\N	\N	\N	\N
\.
COPY _puzzleq.pack (id, batch_id, first_file, last_file, state, priority, express, timeout_ns, max_attempts, attempts_used, losses, alone, dispatch, created_at, not_before, worker, solver_version, started_at, finished_at, files, solved, invalid, failed, matched, mismatched, warned, causes, others, run_id, missing, claimed, deviating, revised) FROM stdin;
6457c2a8-fd48-4894-aa62-51cc6f8f73bc	4	28673	28674	cancelled	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:53.80246+00	2026-12-30 02:09:53.80246+00	\N	\N	\N	2026-12-30 02:09:53.907011+00	2	0	0	0	0	0	0	\N	0	8	0	\N	0	f
d3434671-5fb2-44d8-88c8-80400be352e0	14	86017	86017	open	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:56.461555+00	2026-12-30 02:09:56.461555+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	0	26	0	\N	0	f
d564a9e2-fcae-4174-a9eb-fa5f93d5d1c2	11	73729	73729	open	high	t	600000000000	3	0	0	f	4	2026-12-30 02:09:55.88209+00	2026-12-30 02:09:55.88209+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	0	21	0	\N	0	f
fe04ccc7-ff6a-4a80-b3cb-f0cc48cbe205	9	65537	65537	open	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:55.566964+00	2026-12-30 02:09:55.566964+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	0	18	0	\N	0	t
3d1fdf08-3730-456a-84ac-6c11672fbbd7	10	69633	69633	open	normal	t	600000000000	3	0	0	f	2	2026-12-30 02:09:55.678459+00	2026-12-30 02:09:55.678459+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	0	19	0	\N	0	f
a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	2	8193	8197	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:51.569874+00	2026-12-30 02:09:51.569874+00	worker	2	2026-12-30 02:09:51.601179+00	2026-12-30 02:09:51.622729+00	4	2	2	0	1	0	0	\N	1	3	1	{"[\\"2026-12-30 02:09:51.601179+00\\",\\"2026-12-30 02:09:51.622729+00\\")"}	1	t
9bfe1a6f-73b0-4865-b3fa-77b91a03233d	3	24578	24578	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:53.576885+00	2026-12-30 02:09:53.576885+00	worker	2	2026-12-30 02:09:53.654403+00	2026-12-30 02:09:53.689193+00	1	1	0	0	0	0	0	\N	0	7	0	{"[\\"2026-12-30 02:09:53.654403+00\\",\\"2026-12-30 02:09:53.689193+00\\")"}	0	f
9283fb1f-1027-4394-b205-aae4fc186007	12	77825	77826	open	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:56.2056+00	2026-12-30 02:09:56.2056+00	\N	\N	\N	\N	2	0	0	0	0	0	0	\N	0	24	0	\N	0	t
4d529063-af27-4071-b5ea-09b846ff33d0	13	81921	81922	open	low	t	600000000000	3	0	0	f	1	2026-12-30 02:09:56.372747+00	2026-12-30 02:09:56.372747+00	\N	\N	\N	\N	2	0	0	0	0	0	0	\N	0	25	0	\N	0	f
6af897a3-2839-405d-ac2a-bbdc0f6dccee	1	1	2	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:48.37424+00	2026-12-30 02:09:48.37424+00	worker	2	2026-12-30 02:09:48.398874+00	2026-12-30 02:09:48.4149+00	1	1	0	0	0	0	0	\N	0	1	0	{"[\\"2026-12-30 02:09:48.398874+00\\",\\"2026-12-30 02:09:48.4149+00\\")"}	0	t
2ef3678d-987c-41f6-baa0-1356cf534f07	14	90113	90113	open	normal	t	600000000000	3	1	0	f	1	2026-12-30 02:09:56.486644+00	2026-12-30 02:09:56.981434+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	0	26	0	\N	0	f
a5204004-d911-42ab-ac3c-a38f377dea27	2	20481	20481	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:52.615598+00	2026-12-30 02:09:52.615598+00	worker	2	2026-12-30 02:09:52.675869+00	2026-12-30 02:09:52.707272+00	1	1	0	0	0	0	0	\N	0	5	0	{"[\\"2026-12-30 02:09:52.675869+00\\",\\"2026-12-30 02:09:52.707272+00\\")"}	0	f
80e260f7-9751-41c4-8ca2-9cd08684bf20	1	4097	4097	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:48.502629+00	2026-12-30 02:09:48.502629+00	worker	2	2026-12-30 02:09:48.55062+00	2026-12-30 02:09:48.571457+00	1	1	0	0	0	0	0	\N	0	2	0	{"[\\"2026-12-30 02:09:48.55062+00\\",\\"2026-12-30 02:09:48.571457+00\\")"}	0	f
4c4786a5-07e6-4cd0-b693-f9ce9c3cd4c1	2	12289	12295	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:52.254618+00	2026-12-30 02:09:52.254618+00	worker	2	2026-12-30 02:09:52.265603+00	2026-12-30 02:09:52.283131+00	6	6	0	0	1	0	1	\N	0	3	0	{"[\\"2026-12-30 02:09:52.265603+00\\",\\"2026-12-30 02:09:52.283131+00\\")"}	3	t
c419bc48-dcf3-457f-85c5-f5fdccd79775	3	24577	24578	done	normal	t	1	2	0	0	f	1	2026-12-30 02:09:52.839821+00	2026-12-30 02:09:52.839821+00	worker	2	2026-12-30 02:09:52.887391+00	2026-12-30 02:09:52.901579+00	0	0	0	0	0	0	0	\N	0	6	0	{"[\\"2026-12-30 02:09:52.887391+00\\",\\"2026-12-30 02:09:52.901579+00\\")"}	0	t
b0602a29-0690-44c9-8b41-42b43ae1548f	7	45057	45057	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:54.716618+00	2026-12-30 02:09:54.716618+00	worker	2	2026-12-30 02:09:54.730594+00	2026-12-30 02:09:54.735959+00	1	1	0	0	0	0	0	\N	0	13	0	{"[\\"2026-12-30 02:09:54.730594+00\\",\\"2026-12-30 02:09:54.735959+00\\")"}	0	f
2eb4512f-a206-46f2-9ef7-281f8d086938	2	16385	16386	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:52.414775+00	2026-12-30 02:09:52.414775+00	worker	2	2026-12-30 02:09:52.456524+00	2026-12-30 02:09:52.477692+00	2	2	0	0	0	1	0	\N	0	4	0	{"[\\"2026-12-30 02:09:52.456524+00\\",\\"2026-12-30 02:09:52.477692+00\\")"}	0	f
c3d17076-6042-46d5-a6cb-31bb15c04e14	5	32769	32771	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:53.990555+00	2026-12-30 02:09:53.990555+00	worker	2	2026-12-30 02:09:54.052038+00	2026-12-30 02:09:54.094772+00	3	2	1	0	0	2	0	\N	1	10	0	{"[\\"2026-12-30 02:09:54.052038+00\\",\\"2026-12-30 02:09:54.094772+00\\")"}	2	t
f0a74e3c-efa8-42a1-bbdc-75f2749fbe52	3	24577	24578	done	normal	t	1	2	1	0	f	1	2026-12-30 02:09:52.901579+00	2026-12-30 02:09:53.37247+00	worker	2	2026-12-30 02:09:53.45879+00	2026-12-30 02:09:53.463444+00	1	0	0	1	0	0	0	{"timeout": 1}	0	6	0	{"[\\"2026-12-30 02:09:53.45879+00\\",\\"2026-12-30 02:09:53.463444+00\\")"}	0	t
c605eae0-16bc-4182-a95c-86be12d8c8af	8	61441	61441	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:55.404476+00	2026-12-30 02:09:55.404476+00	worker	2	2026-12-30 02:09:55.456785+00	2026-12-30 02:09:55.473413+00	1	0	1	0	0	0	0	\N	0	17	0	{"[\\"2026-12-30 02:09:55.456785+00\\",\\"2026-12-30 02:09:55.473413+00\\")"}	0	f
a5b10696-ccaf-4fca-b3b2-88b8bb3e0349	6	36865	36868	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:54.231818+00	2026-12-30 02:09:54.231818+00	worker	2	2026-12-30 02:09:54.274389+00	2026-12-30 02:09:54.308589+00	4	4	0	0	0	0	0	\N	0	11	0	{"[\\"2026-12-30 02:09:54.274389+00\\",\\"2026-12-30 02:09:54.308589+00\\")"}	2	f
33474c7a-8d58-420e-b2d0-8436bd50befb	8	57345	57345	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:55.228686+00	2026-12-30 02:09:55.228686+00	worker	2	2026-12-30 02:09:55.266562+00	2026-12-30 02:09:55.289002+00	0	0	0	0	0	0	0	\N	0	16	0	{"[\\"2026-12-30 02:09:55.266562+00\\",\\"2026-12-30 02:09:55.289002+00\\")"}	0	t
d751088e-7f56-49b8-8c1b-97e327bc822a	7	40961	40961	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:54.411243+00	2026-12-30 02:09:54.411243+00	worker	2	2026-12-30 02:09:54.463762+00	2026-12-30 02:09:54.495919+00	1	1	0	0	0	0	0	\N	0	12	0	{"[\\"2026-12-30 02:09:54.463762+00\\",\\"2026-12-30 02:09:54.495919+00\\")"}	0	f
14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	8	49153	49156	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:54.842358+00	2026-12-30 02:09:54.842358+00	worker	2	2026-12-30 02:09:54.881703+00	2026-12-30 02:09:54.905568+00	1	1	0	0	1	0	0	\N	0	14	1	{"[\\"2026-12-30 02:09:54.881703+00\\",\\"2026-12-30 02:09:54.905568+00\\")"}	0	t
904db9db-11d5-4ee0-83d1-3531740c00a3	8	53249	53249	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:55.047338+00	2026-12-30 02:09:55.047338+00	worker	2	2026-12-30 02:09:55.093477+00	2026-12-30 02:09:55.112936+00	1	1	0	0	1	0	0	\N	0	15	1	{"[\\"2026-12-30 02:09:55.093477+00\\",\\"2026-12-30 02:09:55.112936+00\\")"}	0	t
e98bbf91-e359-4777-ad62-01979c3c536e	14	90113	90113	done	normal	t	600000000000	3	0	0	f	1	2026-12-30 02:09:56.47751+00	2026-12-30 02:09:56.47751+00	worker	2	2026-12-30 02:09:56.48337+00	2026-12-30 02:09:56.486644+00	0	0	0	0	0	0	0	\N	0	26	0	{"[\\"2026-12-30 02:09:56.48337+00\\",\\"2026-12-30 02:09:56.486644+00\\")"}	0	t
\.
COPY _puzzleq.phase (file_id, number, until, paired_at, pack_id, missing, other_problem, expected_path, expected_sha256, state, verdict, difference, cause, error, answer_format) FROM stdin;
8197	0	2026-12-30 02:09:52.483611+00	\N	a2eebefd-6e74-4b4c-87b7-eaf8635efe3f	f	t	\N	\N	invalid	\N	\N	\N	\N	\N
24577	0	2026-12-30 02:09:52.92695+00	\N	c419bc48-dcf3-457f-85c5-f5fdccd79775	f	f	\N	\N	\N	\N	\N	\N	\N	\N
24578	0	2026-12-30 02:09:52.92695+00	\N	c419bc48-dcf3-457f-85c5-f5fdccd79775	f	f	\N	\N	\N	\N	\N	\N	\N	\N
24578	1	2026-12-30 02:09:53.586124+00	\N	f0a74e3c-efa8-42a1-bbdc-75f2749fbe52	f	f	\N	\N	failed	\N	\N	timeout	not solved within 1ns	\N
32769	0	2026-12-30 02:09:54.052082+00	\N	c3d17076-6042-46d5-a6cb-31bb15c04e14	f	f	case/data/secret/1.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	\N	\N	\N	\N	\N	\N
32770	0	2026-12-30 02:09:54.052082+00	\N	c3d17076-6042-46d5-a6cb-31bb15c04e14	f	f	space/data/secret/1.ans	\\x194ee608047025a4187e619dbcea9ee76d580894ea4e9609c03c5162d3a14a5b	\N	\N	\N	\N	\N	\N
49153	0	2026-12-30 02:09:55.079761+00	\N	14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	f	f	a.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	solved	match	\N	\N	\N	\N
49153	1	2026-12-30 02:09:55.436699+00	\N	14690bb0-1cb5-47af-a4b4-2bf07abe1ac5	f	f	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	solved	match	\N	\N	\N	\N
53249	0	2026-12-30 02:09:55.436699+00	\N	904db9db-11d5-4ee0-83d1-3531740c00a3	f	f	b.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	solved	match	\N	\N	\N	\N
77825	0	2026-12-30 02:09:56.246617+00	\N	9283fb1f-1027-4394-b205-aae4fc186007	f	f	case/data/secret/1.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	\N	\N	\N	\N	\N	\N
77826	0	2026-12-30 02:09:56.246617+00	\N	9283fb1f-1027-4394-b205-aae4fc186007	f	f	space/data/secret/1.ans	\\x194ee608047025a4187e619dbcea9ee76d580894ea4e9609c03c5162d3a14a5b	\N	\N	\N	\N	\N	\N
90113	0	2026-12-30 02:09:56.4961+00	\N	e98bbf91-e359-4777-ad62-01979c3c536e	f	f	\N	\N	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.run (id, batch_id, command, started_by, sources, note, started_at, finished_at, added, changed, removed, unchanged, missing, whole, pruned, narrow) FROM stdin;
12	7	run	user@host	{/drop}	\N	2026-12-30 02:09:54.395478+00	2026-12-30 02:09:54.533076+00	1	0	0	0	0	t	f	f
13	7	run	user@host	{/drop}	\N	2026-12-30 02:09:54.704843+00	2026-12-30 02:09:54.756884+00	1	0	0	0	0	t	f	t
14	8	run	user@host	{-}	first\ncafé	2026-12-30 02:09:54.822944+00	2026-12-30 02:09:54.929936+00	4	0	0	0	0	t	f	f
25	13	enqueue	user@host	{-}	\N	2026-12-30 02:09:56.344635+00	2026-12-30 02:09:56.41819+00	2	0	0	0	0	t	f	f
2	1	run	user@host	{-}	\N	2026-12-30 02:09:48.483417+00	2026-12-30 02:09:48.606843+00	0	1	0	1	0	t	f	f
1	1	run	user@host	{-}	\N	2026-12-30 02:09:48.360936+00	2026-12-30 02:09:48.434118+00	2	0	0	0	0	t	t	f
15	8	run	user@host	{-}	\N	2026-12-30 02:09:54.991036+00	2026-12-30 02:09:55.132358+00	0	1	2	1	2	t	f	f
3	2	run	user@host	{-}	\N	2026-12-30 02:09:51.039038+00	2026-12-30 02:09:52.307432+00	12	0	0	0	0	t	f	f
26	14	enqueue	user@host	\N	\N	2026-12-30 02:09:56.430808+00	\N	2	0	0	\N	\N	f	f	f
4	2	run	user@host	{-}	\N	2026-12-30 02:09:52.385793+00	2026-12-30 02:09:52.523356+00	1	1	0	10	1	t	f	f
16	8	run	user@host	{-}	\N	2026-12-30 02:09:55.19876+00	2026-12-30 02:09:55.317835+00	1	0	0	2	0	t	f	f
5	2	retry	user@host	\N	once more	2026-12-30 02:09:52.608658+00	2026-12-30 02:09:52.745104+00	0	1	0	\N	\N	f	f	f
6	3	run	user@host	{-}	\N	2026-12-30 02:09:52.828896+00	2026-12-30 02:09:53.491029+00	2	0	0	0	0	t	f	f
7	3	retry	user@host	\N	\N	2026-12-30 02:09:53.569934+00	2026-12-30 02:09:53.7202+00	0	1	0	\N	\N	f	f	f
17	8	run	user@host	{-}	\N	2026-12-30 02:09:55.389939+00	2026-12-30 02:09:55.498172+00	0	1	0	0	2	t	f	f
8	4	enqueue	user@host	{-}	\N	2026-12-30 02:09:53.786151+00	2026-12-30 02:09:53.847059+00	2	0	0	0	0	t	f	f
9	4	cancel	user@host	\N	\N	2026-12-30 02:09:53.907011+00	2026-12-30 02:09:53.919461+00	0	2	0	\N	\N	f	f	f
18	9	enqueue	user@host	\N	\N	2026-12-30 02:09:55.551231+00	2026-12-30 02:09:55.6109+00	1	0	0	0	0	t	f	f
10	5	run	user@host	{-}	\N	2026-12-30 02:09:53.962103+00	2026-12-30 02:09:54.126273+00	3	0	0	0	0	t	f	f
11	6	run	user@host	{-}	\N	2026-12-30 02:09:54.212224+00	2026-12-30 02:09:54.326272+00	4	0	0	0	0	t	f	f
19	10	enqueue	user@host	{-}	\N	2026-12-30 02:09:55.660243+00	2026-12-30 02:09:55.731442+00	1	0	0	0	0	t	f	f
20	10	pause	user@host	\N	not now	2026-12-30 02:09:55.797484+00	2026-12-30 02:09:55.810435+00	0	0	0	\N	\N	f	f	f
21	11	enqueue	user@host	{-}	\N	2026-12-30 02:09:55.866928+00	2026-12-30 02:09:55.909729+00	1	0	0	0	0	t	f	f
22	11	pause	user@host	\N	not now	2026-12-30 02:09:55.985347+00	2026-12-30 02:09:56.00099+00	0	0	0	\N	\N	f	f	f
23	11	resume	user@host	\N	\N	2026-12-30 02:09:56.075734+00	2026-12-30 02:09:56.096853+00	0	0	0	\N	\N	f	f	f
24	12	enqueue	user@host (page)	{"upload contest.tar"}	by the page	2026-12-30 02:09:56.183075+00	2026-12-30 02:09:56.257918+00	2	0	0	0	0	t	f	f
\.
COPY _puzzleq.skip (batch_id, path, reason, unreadable) FROM stdin;
2	solution.cpp	program code	f
2	orphan.ans	answer without an input	f
2	broken.zip	is a damaged or truncated zip; copy or download it again	t
5	case/problem.yaml	document	f
5	space/problem.yaml	document	f
12	case/problem.yaml	document	f
12	space/problem.yaml	document	f
12	sum/1.in	another problem's input	f
12	sum/1.ans	another problem's answer	f
\.
COPY _puzzleq.unreadable (batch_id, run_id, path, reason) FROM stdin;
2	3	broken.zip	is a damaged or truncated zip; copy or download it again
2	4	broken.zip	is a damaged or truncated zip; copy or download it again
\.
COPY _puzzleq.worker (name, concurrency, started_at, deadline, trouble, batch) FROM stdin;
worker	1	2026-12-30 02:09:56.444692+00	2026-12-30 02:09:56.634535+00		
\.
SELECT pg_catalog.setval('_puzzleq.batch_id_seq', 14, true);
SELECT pg_catalog.setval('_puzzleq.blob_id_seq', 32, true);
SELECT pg_catalog.setval('_puzzleq.file_block', 90113, true);
SELECT pg_catalog.setval('_puzzleq.migration_id_seq', 15, true);
SELECT pg_catalog.setval('_puzzleq.run_id_seq', 26, true);
ALTER TABLE ONLY _puzzleq.batch
    ADD CONSTRAINT batch_name_key UNIQUE (name);
ALTER TABLE ONLY _puzzleq.batch
    ADD CONSTRAINT batch_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.blob
    ADD CONSTRAINT blob_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.blob
    ADD CONSTRAINT blob_sha256_key UNIQUE (sha256);
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_pkey PRIMARY KEY (batch_id, blob_id);
ALTER TABLE ONLY _puzzleq.claim
    ADD CONSTRAINT claim_pkey PRIMARY KEY (pack_id);
ALTER TABLE ONLY _puzzleq.failed_try
    ADD CONSTRAINT failed_try_pkey PRIMARY KEY (file_id, try);
ALTER TABLE ONLY _puzzleq.file
    ADD CONSTRAINT file_by_path UNIQUE (batch_id, path, version);
ALTER TABLE ONLY _puzzleq.file
    ADD CONSTRAINT file_pkey PRIMARY KEY (id) WITH (fillfactor='100');
ALTER TABLE ONLY _puzzleq.game_answer
    ADD CONSTRAINT game_answer_pkey PRIMARY KEY (file_id, case_no, pair_no);
ALTER TABLE ONLY _puzzleq.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY _puzzleq.lifeline
    ADD CONSTRAINT lifeline_pkey PRIMARY KEY (worker);
ALTER TABLE ONLY _puzzleq.login
    ADD CONSTRAINT login_pkey PRIMARY KEY (key);
ALTER TABLE ONLY _puzzleq.maze_answer
    ADD CONSTRAINT maze_answer_pkey PRIMARY KEY (file_id, case_no);
ALTER TABLE ONLY _puzzleq.migration
    ADD CONSTRAINT migration_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.outcome
    ADD CONSTRAINT outcome_pkey PRIMARY KEY (file_id) WITH (fillfactor='100');
ALTER TABLE ONLY _puzzleq.pack
    ADD CONSTRAINT pack_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.phase
    ADD CONSTRAINT phase_pkey PRIMARY KEY (file_id, number);
ALTER TABLE ONLY _puzzleq.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.skip
    ADD CONSTRAINT skip_pkey PRIMARY KEY (batch_id, path);
ALTER TABLE ONLY _puzzleq.unreadable
    ADD CONSTRAINT unreadable_batch_id_path_run_id_key UNIQUE (batch_id, path, run_id);
ALTER TABLE ONLY _puzzleq.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (name);
CREATE INDEX blob_use_blob_id_idx ON _puzzleq.blob_use USING btree (blob_id);
CREATE INDEX outcome_failed ON _puzzleq.outcome USING btree (batch_id, cause, problem_path) WHERE ((problem_path IS NOT NULL) AND (state = 'failed'::text));
CREATE INDEX outcome_problem ON _puzzleq.outcome USING btree (batch_id, problem_path) WHERE (problem_path IS NOT NULL);
CREATE INDEX outcome_warned ON _puzzleq.outcome USING btree (file_id) WHERE (warnings IS NOT NULL);
CREATE INDEX pack_batch_id_idx ON _puzzleq.pack USING btree (batch_id);
CREATE INDEX pack_open ON _puzzleq.pack USING btree (batch_id) WHERE (state = 'open'::text);
CREATE INDEX run_batch_id_id_idx ON _puzzleq.run USING btree (batch_id, id);
CREATE INDEX skip_unreadable ON _puzzleq.skip USING btree (batch_id) WHERE unreadable;
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES _puzzleq.blob(id);
ALTER TABLE ONLY _puzzleq.lifeline
    ADD CONSTRAINT lifeline_worker_fkey FOREIGN KEY (worker) REFERENCES _puzzleq.worker(name) ON DELETE CASCADE;
ALTER TABLE ONLY _puzzleq.pack
    ADD CONSTRAINT pack_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
ALTER TABLE ONLY _puzzleq.run
    ADD CONSTRAINT run_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
