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
    removed_at timestamp with time zone,
    moved_from text COLLATE pg_catalog."C"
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
    differences jsonb,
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
    others integer DEFAULT 0 NOT NULL,
    run_id integer,
    missing integer DEFAULT 0 NOT NULL,
    claimed tstzrange[],
    deviating integer DEFAULT 0 NOT NULL,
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
        END AS deviations,
        CASE
            WHEN (o.word IS NULL) THEN o.words
            ELSE ARRAY[o.word]
        END AS words,
    f.moved_from
   FROM (((_puzzleq.file f
     LEFT JOIN _puzzleq.outcome o ON ((o.file_id = f.id)))
     LEFT JOIN _puzzleq.pack p ON ((p.id = f.pack_id)))
     LEFT JOIN _puzzleq.claim c ON ((c.pack_id = f.pack_id)));
CREATE FUNCTION _puzzleq.file_state_at(at timestamp with time zone) RETURNS SETOF _puzzleq.file_state
    LANGUAGE sql STABLE PARALLEL SAFE
    AS $$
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
    marked_from integer DEFAULT 0 NOT NULL,
    marked_at timestamp with time zone,
    pruned_before timestamp with time zone,
    paused boolean DEFAULT false NOT NULL,
    priority text DEFAULT 'normal'::text NOT NULL,
    answers text[],
    kind text,
    root text,
    bases text[],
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
    f.deviations,
    f.moved_from
   FROM (_puzzleq.batch b
     JOIN _puzzleq.file_state f ON ((f.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.history IS 'One row per version of a file, current or past. A file gets a new version when its input or expected answer changes, for example.';
COMMENT ON COLUMN public.history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.history.kind IS 'Which puzzle the file holds: maze or game; NULL if puzzleq cannot tell.';
COMMENT ON COLUMN public.history.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN public.history.verdict IS 'match, mismatch, or unchecked if there is no expected answer; NULL unless the file is solved.';
COMMENT ON COLUMN public.history.error IS 'Why the file is invalid or has failed; otherwise NULL.';
COMMENT ON COLUMN public.history.warnings IS 'Warnings about a solved file; empty if there are none.';
COMMENT ON COLUMN public.history.cases IS 'Number of mazes or boards in the file; NULL unless it is solved.';
COMMENT ON COLUMN public.history.sha256 IS 'SHA-256 of the input, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN public.history.size IS 'Size of the input in bytes.';
COMMENT ON COLUMN public.history.attempts IS 'Number of attempts to solve the file. One that a shutdown, an outage or a lost worker cut short does not count.';
COMMENT ON COLUMN public.history.solver_version IS 'Version of the solver that worked on the file.';
COMMENT ON COLUMN public.history.enqueued_at IS 'When this version was stored.';
COMMENT ON COLUMN public.history.finished_at IS 'When the file became solved, invalid, failed or cancelled.';
COMMENT ON COLUMN public.history.cause IS 'Why the file failed: timeout, panic (an internal error), crash (the worker died on it) or damaged (its stored bytes are corrupt).';
COMMENT ON COLUMN public.history.difference IS 'For a mismatch, the first difference between the expected answer and the result, in words.';
COMMENT ON COLUMN public.history.expected_path IS 'Path of the expected answer; NULL if the input has none.';
COMMENT ON COLUMN public.history.solve_ms IS 'Milliseconds that it took to read and solve the input.';
COMMENT ON COLUMN public.history.worker IS 'Name of the worker that worked on the file.';
COMMENT ON COLUMN public.history.version IS 'Number of this version of the file, from 1.';
COMMENT ON COLUMN public.history.is_current IS 'Whether this version is in the batch now, and has been neither replaced nor removed.';
COMMENT ON COLUMN public.history.other_problem IS 'Whether the file is invalid and looks like an input of another puzzle.';
COMMENT ON COLUMN public.history.run IS 'The run that made this version, as in runs.id; NULL if an older puzzleq, which recorded no runs, made it.';
COMMENT ON COLUMN public.history.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN public.history.expected_sha256 IS 'SHA-256 of the expected answer, in hex; NULL if the input has none.';
COMMENT ON COLUMN public.history.missing IS 'Whether the file is no longer in its source or, for a past version, was so when the version ended; NULL if an older puzzleq did not record that.';
COMMENT ON COLUMN public.history.superseded_at IS 'When the next version replaced this one; NULL if none did.';
COMMENT ON COLUMN public.history.removed_at IS 'When this version was removed from the batch, as by --sync; NULL if it was not.';
COMMENT ON COLUMN public.history.deviations IS 'Where the input or its expected answer departs from the contest''s exact format, each as "code: line:column: what was found"; NULL unless the file is solved, or if an older puzzleq did not look.';
COMMENT ON COLUMN public.history.moved_from IS 'The former path, if this version was made because the input was renamed or moved; otherwise NULL.';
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
    history.deviations,
    history.moved_from
   FROM public.history
  WHERE history.is_current;
COMMENT ON VIEW public.files IS 'One row per input in a batch, in its current version. The view history also has the past versions.';
COMMENT ON COLUMN public.files.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.files.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.files.kind IS 'Which puzzle the file holds: maze or game; NULL if puzzleq cannot tell.';
COMMENT ON COLUMN public.files.state IS 'queued, running, solved, invalid, failed or cancelled.';
COMMENT ON COLUMN public.files.verdict IS 'match, mismatch, or unchecked if there is no expected answer; NULL unless the file is solved.';
COMMENT ON COLUMN public.files.error IS 'Why the file is invalid or has failed; otherwise NULL.';
COMMENT ON COLUMN public.files.warnings IS 'Warnings about a solved file; empty if there are none.';
COMMENT ON COLUMN public.files.cases IS 'Number of mazes or boards in the file; NULL unless it is solved.';
COMMENT ON COLUMN public.files.sha256 IS 'SHA-256 of the input, in hex; NULL for a file over the size limit.';
COMMENT ON COLUMN public.files.size IS 'Size of the input in bytes.';
COMMENT ON COLUMN public.files.attempts IS 'Number of attempts to solve the file. One that a shutdown, an outage or a lost worker cut short does not count.';
COMMENT ON COLUMN public.files.solver_version IS 'Version of the solver that worked on the file.';
COMMENT ON COLUMN public.files.enqueued_at IS 'When this version was stored.';
COMMENT ON COLUMN public.files.finished_at IS 'When the file became solved, invalid, failed or cancelled.';
COMMENT ON COLUMN public.files.cause IS 'Why the file failed: timeout, panic (an internal error), crash (the worker died on it) or damaged (its stored bytes are corrupt).';
COMMENT ON COLUMN public.files.difference IS 'For a mismatch, the first difference between the expected answer and the result, in words.';
COMMENT ON COLUMN public.files.expected_path IS 'Path of the expected answer; NULL if the input has none.';
COMMENT ON COLUMN public.files.solve_ms IS 'Milliseconds that it took to read and solve the input.';
COMMENT ON COLUMN public.files.worker IS 'Name of the worker that worked on the file.';
COMMENT ON COLUMN public.files.version IS 'Number of this version of the file, from 1.';
COMMENT ON COLUMN public.files.other_problem IS 'Whether the file is invalid and looks like an input of another puzzle.';
COMMENT ON COLUMN public.files.run IS 'The run that made this version, as in runs.id; NULL if an older puzzleq, which recorded no runs, made it.';
COMMENT ON COLUMN public.files.reason IS 'Why this version exists: new, input changed, answer changed, kind changed, retry or restored.';
COMMENT ON COLUMN public.files.expected_sha256 IS 'SHA-256 of the expected answer, in hex; NULL if the input has none.';
COMMENT ON COLUMN public.files.missing IS 'Whether the file is no longer in its source; NULL if an older puzzleq did not record that.';
COMMENT ON COLUMN public.files.deviations IS 'Where the input or its expected answer departs from the contest''s exact format, each as "code: line:column: what was found"; NULL unless the file is solved, or if an older puzzleq did not look.';
COMMENT ON COLUMN public.files.moved_from IS 'The former path, if this version was made because the input was renamed or moved; otherwise NULL.';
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
COMMENT ON FUNCTION public.files_as_of(at timestamp with time zone) IS 'The rows that the view files had at a given time. For their answers, join maze_history or pair_history on batch, path and version.';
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
    unreadable boolean NOT NULL,
    advice text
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
    n.unexamined,
    ( SELECT count(*) AS count
           FROM _puzzleq.skip s
          WHERE ((s.batch_id = b.id) AND (s.advice IS NOT NULL))) AS unpaired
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
CREATE UNLOGGED TABLE _puzzleq.heartbeat (
    worker text NOT NULL,
    backend integer,
    server_started_at timestamp with time zone NOT NULL
);
CREATE TABLE _puzzleq.installation (
    only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    CONSTRAINT one_installation CHECK (only_row)
);
CREATE VIEW _puzzleq.present_counts AS
 SELECT p.batch_id,
    (p.matched - m.matched) AS matched,
    (p.mismatched - m.mismatched) AS mismatched,
    (((p.solved - p.matched) - p.mismatched) - m.unchecked) AS unchecked,
    (p.invalid - m.invalid) AS invalid,
    ((p.files - p.missing) - (((((p.solved + p.invalid) - m.matched) - m.mismatched) - m.unchecked) - m.invalid)) AS unsolved
   FROM _puzzleq.pack p,
    LATERAL ( SELECT count(*) FILTER (WHERE (o.verdict = 'match'::text)) AS matched,
            count(*) FILTER (WHERE (o.verdict = 'mismatch'::text)) AS mismatched,
            count(*) FILTER (WHERE (o.verdict = 'unchecked'::text)) AS unchecked,
            count(*) FILTER (WHERE (o.state = 'invalid'::text)) AS invalid
           FROM _puzzleq.file f,
            LATERAL ( SELECT outcome.file_id,
                    outcome.solve_ns,
                    outcome.batch_id,
                    outcome.cases,
                    outcome.state,
                    outcome.verdict,
                    outcome.kind,
                    outcome.cause,
                    outcome.error,
                    outcome.error_line,
                    outcome.error_column,
                    outcome.difference,
                    outcome.warnings,
                    outcome.problem_path,
                    outcome.deviations,
                    outcome.answer_format,
                    outcome.word,
                    outcome.words,
                    outcome.differences
                   FROM _puzzleq.outcome
                  WHERE (outcome.file_id = f.id)
                 OFFSET 0) o
          WHERE ((p.missing > 0) AND ((f.id >= p.first_file) AND (f.id <= p.last_file)) AND (f.pack_id = p.id) AND f.is_current AND f.missing)) m;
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
    applied_at timestamp with time zone,
    matched bigint,
    mismatched bigint,
    unchecked bigint,
    invalid bigint,
    unsolved bigint,
    CONSTRAINT known_command CHECK ((command = ANY (ARRAY['run'::text, 'enqueue'::text, 'retry'::text, 'cancel'::text, 'pause'::text, 'resume'::text])))
);
CREATE VIEW _puzzleq.last_run AS
 SELECT b.id AS batch_id,
    ( SELECT max(run.id) AS max
           FROM _puzzleq.run
          WHERE ((run.batch_id = b.id) AND (run.command <> ALL (ARRAY['pause'::text, 'resume'::text])))) AS run_id,
    n.matched,
    n.mismatched,
    n.unchecked,
    n.invalid,
    n.unsolved
   FROM _puzzleq.batch b,
    LATERAL ( SELECT (COALESCE(sum(present_counts.matched), (0)::numeric))::bigint AS matched,
            (COALESCE(sum(present_counts.mismatched), (0)::numeric))::bigint AS mismatched,
            (COALESCE(sum(present_counts.unchecked), (0)::numeric))::bigint AS unchecked,
            (COALESCE(sum(present_counts.invalid), (0)::numeric))::bigint AS invalid,
            (COALESCE(sum(present_counts.unsolved), (0)::numeric))::bigint AS unsolved
           FROM _puzzleq.present_counts
          WHERE (present_counts.batch_id = b.id)) n;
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
ALTER TABLE ONLY _puzzleq.unreadable REPLICA IDENTITY FULL;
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
COMMENT ON VIEW public.attempts IS 'One row per attempt to solve a file, for current and past versions.';
COMMENT ON COLUMN public.attempts.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.attempts.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.attempts.attempt IS 'Number of the attempt at this version, from 1.';
COMMENT ON COLUMN public.attempts.worker IS 'Name of the worker that made the attempt.';
COMMENT ON COLUMN public.attempts.started_at IS 'When the worker took the file. It takes many files at once, and they share this time.';
COMMENT ON COLUMN public.attempts.finished_at IS 'When the attempt was recorded.';
COMMENT ON COLUMN public.attempts.outcome IS 'solved, invalid, one of the causes in files.cause (timeout, panic, crash, damaged), or lost (the worker vanished, through no fault of the file).';
COMMENT ON COLUMN public.attempts.error IS 'What went wrong; NULL if the file was solved.';
COMMENT ON COLUMN public.attempts.counted IS 'Whether the attempt counts toward --max-attempts. Only a lost one does not.';
COMMENT ON COLUMN public.attempts.version IS 'Number of the file''s version, from 1, as in history.version.';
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
    b.priority,
    s.unpaired,
    COALESCE(b.answers, '{}'::text[]) AS answer_rules,
    b.kind AS forced_kind,
    b.root
   FROM (_puzzleq.batch_state s
     LEFT JOIN _puzzleq.batch b USING (id));
COMMENT ON VIEW public.batches IS 'One row per batch. Its counts cover the current version of each file, also of a missing one.';
COMMENT ON COLUMN public.batches.name IS 'Name of the batch.';
COMMENT ON COLUMN public.batches.created_at IS 'When the batch was created.';
COMMENT ON COLUMN public.batches.files IS 'Number of inputs in the batch.';
COMMENT ON COLUMN public.batches.queued IS 'Files that are waiting for a worker.';
COMMENT ON COLUMN public.batches.running IS 'Files that a worker is working on.';
COMMENT ON COLUMN public.batches.solved IS 'Files that puzzleq has solved, whatever their verdict.';
COMMENT ON COLUMN public.batches.invalid IS 'Files that are not valid puzzle files.';
COMMENT ON COLUMN public.batches.failed IS 'Files that could not be solved because of a timeout, a crash or damage to their stored bytes.';
COMMENT ON COLUMN public.batches.cancelled IS 'Files that were cancelled before they were solved.';
COMMENT ON COLUMN public.batches.mismatched IS 'Solved files whose result differs from their expected answer.';
COMMENT ON COLUMN public.batches.matched IS 'Solved files whose result agrees with their expected answer.';
COMMENT ON COLUMN public.batches.warned IS 'Solved files with warnings.';
COMMENT ON COLUMN public.batches.unreadable IS 'Files and archives that could not be read completely the last time a run tried. The view skipped lists them.';
COMMENT ON COLUMN public.batches.state IS 'enqueueing (a run is reading or storing files), interrupted (that run stopped early), unfinished (files are queued or running) or finished.';
COMMENT ON COLUMN public.batches.active_at IS 'When a run last began to read the sources, or a file last finished, whichever is later.';
COMMENT ON COLUMN public.batches.other_problems IS 'Invalid files that look like inputs of other puzzles.';
COMMENT ON COLUMN public.batches.missing IS 'Files that are in the batch but no longer in its source; NULL if an older puzzleq stored the batch and did not record that.';
COMMENT ON COLUMN public.batches.pruned_before IS 'The history before this time is incomplete, because prune has deleted old versions; NULL if it has deleted none.';
COMMENT ON COLUMN public.batches.deviating IS 'Solved files that depart from the contest''s exact format; see files.deviations.';
COMMENT ON COLUMN public.batches.unexamined IS 'Files that were solved by an older puzzleq, which did not look for deviations.';
COMMENT ON COLUMN public.batches.paused IS 'Whether the batch is paused. Workers then leave its queued files until it is resumed.';
COMMENT ON COLUMN public.batches.priority IS 'high, normal or low. It applies to the files that are queued now and to those added later.';
COMMENT ON COLUMN public.batches.unpaired IS 'Expected answers without an input, and other files that the view skipped marks as unpaired.';
COMMENT ON COLUMN public.batches.answer_rules IS 'The --answers rules that the batch remembers for later runs; empty if there are none.';
COMMENT ON COLUMN public.batches.forced_kind IS 'The --kind that the batch remembers for later runs; NULL if there is none.';
COMMENT ON COLUMN public.batches.root IS 'The --root folder that the batch remembers for later runs; NULL if there is none.';
CREATE VIEW public.differences AS
 SELECT b.name AS batch,
    o.problem_path AS path,
    d.case_no,
    d.pair_no,
    d.expected,
    d.actual
   FROM ((_puzzleq.batch b
     JOIN _puzzleq.outcome o ON (((o.batch_id = b.id) AND (o.problem_path IS NOT NULL))))
     CROSS JOIN LATERAL jsonb_to_recordset(o.differences) d(case_no integer, pair_no integer, expected text, actual text))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.differences IS 'One row per wrong, missing or extra line of an expected answer, up to 1,000 for each file whose verdict is mismatch.';
COMMENT ON COLUMN public.differences.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.differences.path IS 'Path of the input within its batch.';
COMMENT ON COLUMN public.differences.case_no IS 'Number of the maze or board, from 1; NULL if the line belongs to none.';
COMMENT ON COLUMN public.differences.pair_no IS 'Number of the pair on its board, from 1; NULL if the line is not about a pair.';
COMMENT ON COLUMN public.differences.expected IS 'The line in the expected answer, cut at 100 characters; NULL if the line is missing there. If the encoding or white space is at fault, it shows that instead.';
COMMENT ON COLUMN public.differences.actual IS 'What puzzleq computed for the same place; NULL if the line in the expected answer is extra.';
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
COMMENT ON VIEW public.maze_history IS 'One row per maze of a solved file, for current and past versions.';
COMMENT ON COLUMN public.maze_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.maze_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.maze_history.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN public.maze_history.width IS 'Number of columns in the maze.';
COMMENT ON COLUMN public.maze_history.height IS 'Number of rows in the maze.';
COMMENT ON COLUMN public.maze_history.cycles IS 'Number of cycles, which are closed corridors.';
COMMENT ON COLUMN public.maze_history.longest IS 'Length of the longest cycle, in half cells; 0 if there is no cycle.';
COMMENT ON COLUMN public.maze_history.version IS 'Number of the file''s version, from 1, as in history.version.';
COMMENT ON COLUMN public.maze_history.is_current IS 'Whether this version is in the batch now, and has been neither replaced nor removed.';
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
COMMENT ON COLUMN public.mazes.width IS 'Number of columns in the maze.';
COMMENT ON COLUMN public.mazes.height IS 'Number of rows in the maze.';
COMMENT ON COLUMN public.mazes.cycles IS 'Number of cycles, which are closed corridors.';
COMMENT ON COLUMN public.mazes.longest IS 'Length of the longest cycle, in half cells; 0 if there is no cycle.';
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
COMMENT ON VIEW public.pair_history IS 'One row per pair of squares in a solved file of The Game, for current and past versions.';
COMMENT ON COLUMN public.pair_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.pair_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.pair_history.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN public.pair_history.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN public.pair_history.width IS 'Number of columns on the board.';
COMMENT ON COLUMN public.pair_history.height IS 'Number of rows on the board.';
COMMENT ON COLUMN public.pair_history.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN public.pair_history.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN public.pair_history.x2 IS 'Column of the second square.';
COMMENT ON COLUMN public.pair_history.y2 IS 'Row of the second square.';
COMMENT ON COLUMN public.pair_history.segments IS 'Fewest straight segments that join the two squares; NULL if they cannot be joined.';
COMMENT ON COLUMN public.pair_history.version IS 'Number of the file''s version, from 1, as in history.version.';
COMMENT ON COLUMN public.pair_history.is_current IS 'Whether this version is in the batch now, and has been neither replaced nor removed.';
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
COMMENT ON VIEW public.pairs IS 'One row per pair of squares in the current version of a solved file of The Game.';
COMMENT ON COLUMN public.pairs.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.pairs.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.pairs.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN public.pairs.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN public.pairs.width IS 'Number of columns on the board.';
COMMENT ON COLUMN public.pairs.height IS 'Number of rows on the board.';
COMMENT ON COLUMN public.pairs.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN public.pairs.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN public.pairs.x2 IS 'Column of the second square.';
COMMENT ON COLUMN public.pairs.y2 IS 'Row of the second square.';
COMMENT ON COLUMN public.pairs.segments IS 'Fewest straight segments that join the two squares; NULL if they cannot be joined.';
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
    r.pruned,
    COALESCE(l.matched, r.matched) AS matched,
    COALESCE(l.mismatched, r.mismatched) AS mismatched,
    COALESCE(l.unchecked, r.unchecked) AS unchecked,
    COALESCE(l.invalid, r.invalid) AS invalid,
    COALESCE(l.unsolved, r.unsolved) AS unsolved
   FROM ((_puzzleq.batch b
     JOIN _puzzleq.run r ON ((r.batch_id = b.id)))
     LEFT JOIN LATERAL ( SELECT (sum(last_run.matched))::bigint AS matched,
            (sum(last_run.mismatched))::bigint AS mismatched,
            (sum(last_run.unchecked))::bigint AS unchecked,
            (sum(last_run.invalid))::bigint AS invalid,
            (sum(last_run.unsolved))::bigint AS unsolved
           FROM _puzzleq.last_run
          WHERE ((last_run.batch_id = b.id) AND (last_run.run_id = r.id))) l ON (true))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.runs IS 'One row per run, which is one command applied to a batch. A watch makes a run for each change.';
COMMENT ON COLUMN public.runs.id IS 'Number of the run. A later run has a higher one.';
COMMENT ON COLUMN public.runs.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.runs.command IS 'run, enqueue, retry, cancel, pause or resume. A change of priority alone is recorded as resume, or as pause if the batch stays paused.';
COMMENT ON COLUMN public.runs.started_by IS 'Who started the run, as user@host. "(page)" follows if it came from the web page; user and host are then those of the server.';
COMMENT ON COLUMN public.runs.sources IS 'The sources that the run read, up to 100; NULL unless the command is run or enqueue.';
COMMENT ON COLUMN public.runs.note IS 'The text that was given with --note.';
COMMENT ON COLUMN public.runs.started_at IS 'When the run began.';
COMMENT ON COLUMN public.runs.finished_at IS 'When the run ended, after any wait for its files to be solved; NULL if it is still going, or was interrupted.';
COMMENT ON COLUMN public.runs.added IS 'Files that the run added: new ones, and ones that came back after they were removed.';
COMMENT ON COLUMN public.runs.changed IS 'Files that got a new version, as when an input or expected answer had changed. For retry and cancel, the files that were queued again or cancelled.';
COMMENT ON COLUMN public.runs.unchanged IS 'Inputs that had not changed since they were stored; NULL if the run read no sources, or stopped early.';
COMMENT ON COLUMN public.runs.missing IS 'Files of the batch that the run no longer found in the source, including any that it then removed; NULL where unchanged is.';
COMMENT ON COLUMN public.runs.removed IS 'Files that the run removed from the batch.';
COMMENT ON COLUMN public.runs.pruned IS 'Whether prune has deleted versions that this run made, queued or removed.';
COMMENT ON COLUMN public.runs.matched IS 'Files of the whole batch, as the run left it, that agreed with their expected answer. Missing files do not count. NULL for pause and resume, or if an older puzzleq did not record it.';
COMMENT ON COLUMN public.runs.mismatched IS 'Files that differed from their expected answer, counted as for matched.';
COMMENT ON COLUMN public.runs.unchecked IS 'Solved files without an expected answer, counted as for matched.';
COMMENT ON COLUMN public.runs.invalid IS 'Files that were not valid puzzle files, counted as for matched.';
COMMENT ON COLUMN public.runs.unsolved IS 'Files that had failed, were cancelled, or were not yet solved when the next run began, counted as for matched.';
CREATE VIEW public.skipped AS
 SELECT b.name AS batch,
    s.path,
    s.reason,
    s.unreadable,
    (s.advice IS NOT NULL) AS unpaired,
    s.advice
   FROM (_puzzleq.batch b
     JOIN _puzzleq.skip s ON ((s.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.skipped IS 'One row per file of a source that was skipped or could not be read.';
COMMENT ON COLUMN public.skipped.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.skipped.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.skipped.reason IS 'Why the file was skipped.';
COMMENT ON COLUMN public.skipped.unreadable IS 'Whether the file could not be read completely. That makes a run exit with status 1.';
COMMENT ON COLUMN public.skipped.unpaired IS 'Whether it is an expected answer without an input, one of an ambiguous choice, or a changed input whose expected answer was not read and must be named. That makes a run exit with status 1.';
COMMENT ON COLUMN public.skipped.advice IS 'What to do about the file if unpaired is true; otherwise NULL.';
CREATE VIEW public.unreadable_history AS
 SELECT b.name AS batch,
    u.run_id AS run,
    u.path,
    u.reason
   FROM (_puzzleq.batch b
     JOIN _puzzleq.unreadable u ON ((u.batch_id = b.id)))
  WHERE (b.name IS NOT NULL);
COMMENT ON VIEW public.unreadable_history IS 'One row for each time that a run could not read a file or archive completely.';
COMMENT ON COLUMN public.unreadable_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN public.unreadable_history.run IS 'The run that tried, as in runs.id; NULL if an older puzzleq, which recorded no runs, tried.';
COMMENT ON COLUMN public.unreadable_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN public.unreadable_history.reason IS 'Why the file could not be read.';
COPY _puzzleq.batch (id, name, origin, created_at, scanned_at, scan, sealed_scan, first_sealed_scan, producer, lease_until, marked_from, marked_at, pruned_before, paused, priority, answers, kind, root, bases) FROM stdin;
18	paused		2027-01-01 09:41:27.555825+00	2027-01-01 09:41:27.555825+00	1	1	1	\N	\N	0	2027-01-01 09:41:27.574119+00	\N	t	normal	\N	\N	\N	\N
13	unused		2027-01-01 09:41:26.872279+00	2027-01-01 09:41:26.872279+00	1	1	1	\N	\N	0	2027-01-01 09:41:26.905775+00	\N	f	normal	\N	\N	\N	\N
1	pruned		2027-01-01 09:41:22.493444+00	2027-01-01 09:41:22.568496+00	2	2	1	\N	\N	0	2027-01-01 09:41:22.524886+00	2027-01-01 09:41:22.596944+00	f	normal	\N	\N	\N	\N
8	synced		2027-01-01 09:41:26.033525+00	2027-01-01 09:41:26.322683+00	4	4	1	\N	\N	0	2027-01-01 09:41:26.062467+00	\N	f	normal	\N	game	\N	\N
9	ruled	/drop/ruled	2027-01-01 09:41:26.422048+00	2027-01-01 09:41:26.422048+00	1	1	1	\N	\N	0	2027-01-01 09:41:26.454876+00	\N	f	normal	{q/*.dat=key/r*.txt,q/*.txt=key/s*.txt}	\N	\N	{/drop/ruled}
2	finished		2027-01-01 09:41:23.956078+00	2027-01-01 09:41:24.405825+00	2	2	1	\N	\N	0	2027-01-01 09:41:24.329806+00	\N	f	normal	\N	\N	\N	\N
14	apart	/drop/apart	2027-01-01 09:41:26.956033+00	2027-01-01 09:41:27.050784+00	2	2	1	\N	\N	0	2027-01-01 09:41:26.985763+00	\N	f	normal	\N	\N	\N	{/drop/apart}
3	failed		2027-01-01 09:41:24.601814+00	2027-01-01 09:41:24.601814+00	1	1	1	\N	\N	0	2027-01-01 09:41:24.632161+00	\N	f	normal	\N	\N	\N	\N
10	forced	/drop/forced	2027-01-01 09:41:26.513612+00	2027-01-01 09:41:26.513612+00	1	1	1	\N	\N	0	2027-01-01 09:41:26.543597+00	\N	f	normal	\N	maze	\N	{/drop/forced}
19	hurried		2027-01-01 09:41:27.625073+00	2027-01-01 09:41:27.625073+00	1	1	1	\N	\N	0	2027-01-01 09:41:27.643762+00	\N	f	high	\N	\N	\N	\N
4	cancelled		2027-01-01 09:41:25.266395+00	2027-01-01 09:41:25.266395+00	1	1	1	\N	\N	0	2027-01-01 09:41:25.285152+00	\N	f	normal	\N	\N	\N	\N
11	rooted	/drop/rooted	2027-01-01 09:41:26.599693+00	2027-01-01 09:41:26.599693+00	1	1	1	\N	\N	0	2027-01-01 09:41:26.628085+00	\N	f	normal	\N	\N	/drop/rooted	\N
5	contest		2027-01-01 09:41:25.335347+00	2027-01-01 09:41:25.335347+00	1	1	1	\N	\N	0	2027-01-01 09:41:25.37033+00	\N	f	normal	\N	\N	\N	\N
6	folded		2027-01-01 09:41:25.422973+00	2027-01-01 09:41:25.422973+00	1	1	1	\N	\N	0	2027-01-01 09:41:25.453636+00	\N	f	normal	\N	\N	\N	\N
20	uploaded	upload:contest.tar	2027-01-01 09:41:27.726979+00	2027-01-01 09:41:27.726979+00	1	1	1	\N	\N	0	2027-01-01 09:41:27.747307+00	\N	f	normal	\N	\N	\N	{upload/contest.tar}
15	different		2027-01-01 09:41:27.120317+00	2027-01-01 09:41:27.206101+00	2	2	1	\N	\N	0	2027-01-01 09:41:27.149037+00	\N	f	normal	\N	\N	\N	\N
12	based	/drop/beside	2027-01-01 09:41:26.692929+00	2027-01-01 09:41:26.788947+00	2	2	1	\N	\N	0	2027-01-01 09:41:26.720162+00	\N	f	normal	\N	\N	\N	{/drop/based,/drop/beside}
7	watched	/drop/watched	2027-01-01 09:41:25.505534+00	2027-01-01 09:41:25.822013+00	2	2	1	\N	\N	0	2027-01-01 09:41:25.535673+00	\N	f	normal	\N	\N	\N	{/drop/watched}
21	waiting		2027-01-01 09:41:27.770827+00	2027-01-01 09:41:27.770827+00	1	1	1	\N	\N	0	2027-01-01 09:41:27.790984+00	\N	f	low	\N	maze	\N	\N
16	moved		2027-01-01 09:41:27.307236+00	2027-01-01 09:41:27.384289+00	2	2	1	\N	\N	0	2027-01-01 09:41:27.335921+00	\N	f	normal	\N	\N	\N	\N
17	misleading		2027-01-01 09:41:27.469494+00	2027-01-01 09:41:27.469494+00	1	1	1	\N	\N	0	2027-01-01 09:41:27.500276+00	\N	f	normal	\N	\N	\N	\N
23	claimed		2027-01-01 09:41:27.887932+00	2027-01-01 09:41:27.887932+00	1	1	1	\N	\N	0	2027-01-01 09:41:27.915717+00	\N	f	normal	\N	\N	\N	\N
22	interrupted		2027-01-01 09:41:27.814924+00	2027-01-01 09:41:27.859944+00	2	1	1	c3ae5e44-c8fc-41d6-be0a-6be4735a1a80	2027-01-01 09:41:27.995885+00	0	2027-01-01 09:41:27.83301+00	\N	f	normal	\N	\N	\N	\N
\.
COPY _puzzleq.blob (id, sha256, body, body_sha256) FROM stdin;
2	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	\\x28b52ffd04007100003220320a2f2f0a2f2f0a3020300a096f2d06	\\x9037c4e9414692711f6b4cbff9b60ccbfd141b22495975ae5c52898b86ca7778
1	\N	\\x28b52ffd040035010092420609d0199f599ed9109a3fd16af6a2b556f68e239cefb50d27040300c52c6e571887bb025afc1cc7	\\x9130e8111a9d6c597d61851bf8a8338f996bc26b9127edb984d1bfeadb4ada55
3	\\x3278093a149c3c86bc4dde8bc3cbac7220943c354ee1e35c5b4991231f4bf61d	\\x28b52ffd4400260085020072c50b0bd027e0d3c89dbcc3c82c01e3bc77b4ce692c62b200e7206a5031885ac5641927ad779c73ae775936cfbd44b479020b007d23006206ed71c9763a809566a772009581a1881293fc621677e18cca6873f2	\\xf2b84df6e4d59355dc0851f8de6dcf19b0b8e522c07215864f3d56401d8cc349
4	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	\\x502a4d180000000028b52ffd64a5032925008d4710073130302039300a00645a043020300ab84fb46b9fe34aff0b5a111c00ac7db6d167851adddc7c473504c509a5f8ca4d0f49569b5e9307e282a9aca146f9cf6d22b1870a73a6b2559cc7728d1cbf4656092d20382139852761ea1092b1028f04e47c488ca2597ea5feee02ed7cd786e355d40148f0553a04405a6055484efd1f9a5d626d05269fa9a41fa0325c3aac5be001bb664d84f96e15475c46b50102f9037568d585c8c22e8d7713008ef6f6a344ad9d599635e05909ba80bba16cb9e0ed5b1b640f02992d04d9cd258f961e574f4401609bde3099e6b3cfb26253720f34edfacf0cf66016f45be8800453ec55571583608efe97ea7b01be21f76af4cc655599a59e590d1c52cc59b74c399d809465900b4b0b02d43dd7d7597ec5c919061307b0a018569130fbcc8ddf0821741dc7b4399aeb5fc9c2a104839cede22696ff6c90d883940f22d350e4edd7f0daa6bdb2d30050b3aeec1fe3649cb46c9dd40576c67f7c41229e3900403ef206bbc3fb8e4a2166e096d6dd0000834c28587cb0f6cd9252e70700c899730721a73c1ce64132cf050673a902da44010848c3cb7e0acb0732811ff5f84ade25ef5d04e8637c76cba6755f2d8348d501b91430a46ce92a8e525b497b03acbde4ebf23cea5e75f1bac304bfd9ebf844fcccf33c0294140a6a1ea84cb3aea503d06840e9035815f49f9950da28146556590d08a02e0b389c64b6b287d71506dd9fe4a616a23653d4da86d6024e144ab0cbbb6489364ffe440f3be9869f29741bddf1a584f20989ec8e4326275ae81cce305d0a83c3f6c185e1a82cd18698ad04b1fe2bed340b039ca59c6cb20191cf012e92bc713eddcc86a00b8fd767e65a179c9f832cd3a0032a306c6f71ca2f5e72f95c2f054fac73f7f132e7eca89d6a2d0437b4e2e7e247daf681ee840d0785ed0b7374b9f027c7dff394000c4a2fbc39970453376cdc34079702ab2d33199ce4738b0f710577b3750258990f78230b97060db3e30ca6b9d2c310a591735f0ee66fcc2a17ba48aae17e3f5f0f69b90b3d128e9f668358e6e0019ca115e65d37aaed46d06ad30cced31f6e80a8ffc6bd23968f0634d96e266c197c6209682ecd0c28ffaaa12a60d917ab10b61c04e5de320fb663d5201dbebe170ffebcd8f19d50b5fd275dae430c4f3f819fcb9cf0f18d1177280fcc83f72422e89bc42feebd1607a3e4a6c10c05920cf36cf5bd035a77848457e3f90208be3a310a68f799a0e06a0202e6e52deb0ebc276e2791690096ef5672e806e9b3cea3d88410139e24999d09f3435f05452dbbae7f3e8e3901d68c3a5da8d9784b9168453f06e20b5d8e97f6bd496c15144c0d0ba2f301d0000230c89d15400b1b65ef55a2815698bbd6617505168a554d0247c84ca9dad4cf0a9f59b91189c3a8ccefd2bb550e2ef55ae39e5b6fdf972f72ed0acc12ef61064d109745163e3309f752031ec8196a71a6d330950f88273d3a7d5bc1ff19986c6c068f7b2e64c25bc7af2bafae1704f365848cf7bb846dfc779af70715c30e091da5643f988defdc0a9c3d3f8e3daa78d4c20580b60132f9d7bedb138dcbfa654eb3026ddcebafbfcb7a553f501b8e002d940f47562b626a8734097a0774a79a11096786444216ab46023f23a8e9cf72e5571c72382004cb352645	\\xab13cc1b95452bb091bfd04bcb81a6c5c3abf98adde485b62b02f25ddcf6c596
5	\\xe62cce6431a247c130102470e903110ddf3c3f6bb5a36c6e887ae0ecbaeedaea	\\x28b52ffd0400e102004d415a452023313a0a31204359434c45533b20544845204c4f4e4745535420484153204c454e47544820342e0a0a4d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a552021f3	\\x0eac1864d275a6d04a53106528565ed9b293ce6e13bd8801e09eac409e951b22
6	\\xb18c2bd8991cca11945e0342d5ced61e0d445eeb3cb2b6aa31139e220278bc63	\\x28b52ffd0400e100003220320a2f5c0a5c2f0a3020300a3220320a2f2f0a2f2f0a3020300a6fde5114	\\x277d655549d746ff5c3951653c9ac53fb672ad0245dab5dfa86c8cffcd9386d5
7	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	\\x28b52ffd04007101004d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0aa560649e	\\xf91c0527ab0d5aea6548717eceb84220c4bc561a8c2265fc04e653a63c77f79b
8	\\x4244675cc4208339de851f7b1e705ae3e7b280e117daee48dc50ef75ca0d01cc	\\x28b52ffd04005501006203080bd01100042525ef612f58036a8d7b6aade5de7128cb7b33a32c6a0982011847020406c574774c27fa56d9	\\xd969eabc25affb073be6b786453937da90a29b92165a45cf736c21f433fc47e6
10	\\x630d05a666c40b994364387f2be4f9ac19ce801cc904beb19cddbfd29cd3057d	\\x28b52ffd04009100003220320a2f5c0a5c2f0a3020300a3120320a116593ee	\\x18d4bf26b852b61bcbc78e3077e2cd56c4663bf7ba0e8a93b544ef55e17c1cb7
11	\\x1941e93296d14a862a2b251365024d6048add8d94082a8a02853b237812acba0	\\x28b52ffd0400f902004d415a452023313a0a31204359434c45533b20544845204c4f4e4745535420484153204c454e47544820342e0a0a204d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a330ab6b50d34	\\x5f44f22af2b6d8ae14831c9dc87915336b0d5d9a160e63bb91aa2443c88e047d
12	\\x840bbcc4013ec8bb4f8f0fed0572b60d8af4babccfe5114bae7051f8edfc79a7	\\x502a4d180000000028b52ffd04009d0300d405dc055d06313920380d0a0313081d31203120302030203020300d0a3020300d0a313920380a0213081b0a3020300a0113080a313920380a001308043020300acb35065a5e051b8106164f016e010595e505a967008c7d02fc3207030f060700ec04c7296041cb55611d8a84449126861906ad25f044	\\xee3095354a90836e8946fc216f59dbe94a4c3aede27aa614577df04b46840b47
13	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	\\x28b52ffd04007100003220320a2f5c0a5c2f0a3020300a7f50ba22	\\x59a63eb7e6b79c95ce18f0115b6cb9e424dccf6c5331bf6e57d2e8ac328148be
23	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	\\x28b52ffd040015010082020609e0213046fa13110c0ce6845ae69ca3d630b8b75644b817020406c5743b23dec4b6e0	\\xe8b0fbd5cc2964ab599d246627d686d7035d63a45d931f1aeb2a7a86ac812eda
26	\\x41b95660e844bc9790315e443fa5573dea33ee3808fa1b9f1dc604501e7cf491	\\x28b52ffd04005501006203080bd01100042525ef612f58036a09820118875ae39e5a6bb9771ccaf2decc284b020406c5743b23adbcd566	\\xedfb2aa08dd16a81c7c8ff83323d0bdbb003303c0be5de8d47c4a4284a2106c7
31	\\x1ca4663b69f8b3d571c6d04cddfac33b4b1dfd5468f4a2fec910a109f7db9f92	\\x28b52ffd04008501004284090bd011a00637a5c4612f5803ee2929298b7bc038dc7bcf3896c5798e0300e03ceea96090b204020406c574774c236cadc1	\\x79eeb1aa0cc7feb4ebdbf251da259454ed6c7a1ed09bd49c9630dbf1f029dca1
32	\\x368d94ea624e5eb78bccc7296f91cd5800deffbbe12f8846667a75e9d7ac1123	\\x28b52ffd04003d03000206161ea00900f09099401ed92fc6bd30c97de2ffbebc13fe762d19cc8386d70a1586015d75c6b97a603c378b44189e62a6c95530ddd4d027ec6a310924a2c8c50c2030daa39eac89bcfaa356f2d19aa04f8bc3e0333cc57fe42103006c210e846e1e4c98c10c4bfd9516	\\xc796e6a800e4399534de8447f2a12b01bea75548cb55cfc18403f0b0f9b6873a
34	\\x9f64b9d6c0126c77de140e9ce095fb365325883c08e66cf6bcd7edb347574146	\\x28b52ffd0400f900004d617a652023313a0a546865726520617265206e6f206379636c65732e0a0a71dd2623	\\xa77bdb34f97b0b162f318a92d34f3808372f744c8a8a13ea959bff92cbc63453
37	\\xedafef77c326f624cb9173392a5299d5a9f0fe16a6d784c685dcb8bb79b255df	\\x28b52ffd0400a5010062c4090bd01100e46524cf106f50036184b2a865044328cbdee08dda534badb5dc7b036766c6e751060103003f0b28a6e152e2ca50263154	\\x7404c72f4c67ca2a34782e1f164786a14014397dd1b646ec5c63880cd8233119
38	\\x271da610a2b1058231c8c54661ed9bec2068eba7e3d84282fc3e940dfca20167	\\x28b52ffd0400890100efbbbf4d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a1db3f980	\\xa1e4f540abbfdf44c97cbe49860514623cfd4b4fde80ebf9286f0a982c4777b9
44	\\xdae590f4a95f085df6eefffc39458e4a40e5e69c37ff8202038865f03bf1facf	\\x28b52ffd0400e902004d415a452023313a0a31204359434c45533b20544845204c4f4e4745535420484153204c454e47544820342e0a0a204d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a32fa1341	\\xbe2a97623db41b68ebbfc79474fc5efc2db43c49247fbb31559b1377d7130756
45	\\x6fc4907dc2b181077ff3722502fe4aa48aa505b25dac31e8bca86bb4e57da39c	\\x28b52ffd04007d0100a283080bd011a0063725cf106f50036a1961443084b2a805dc536b2df796c579de0300384f030031f72f667117ce08870c04d7	\\xc7fcdcdd9bdbeac72cd434dfe094afe8455f3dd06a7e782f47d3474d697dcf97
\.
COPY _puzzleq.blob_use (batch_id, blob_id, loose) FROM stdin;
1	2	f
1	1	f
2	3	f
2	4	f
2	5	f
2	6	f
2	7	f
3	8	f
4	8	f
5	10	f
5	11	f
6	12	f
7	13	f
8	13	f
8	7	f
9	13	f
9	7	f
10	23	f
11	13	f
12	2	f
12	26	f
13	13	f
13	7	f
14	13	f
14	7	f
15	31	f
15	32	f
15	2	f
15	34	f
16	8	f
17	37	f
17	38	f
18	13	f
18	7	f
19	13	f
19	7	f
20	13	f
20	44	f
21	45	f
21	7	f
22	23	f
23	23	f
\.
COPY _puzzleq.claim (pack_id, token, worker, alone, started_at, deadline) FROM stdin;
deb7c4fb-dfe2-401b-8bcb-71e042a9df53	ebe83e1f-1ae8-49ca-888c-b118ad77e807	worker	f	2027-01-01 09:41:27.926474+00	2027-01-01 09:41:27.995885+00
\.
COPY _puzzleq.failed_try (file_id, try, worker, started_at, finished_at, cause, error) FROM stdin;
20481	1	worker	2027-01-01 09:41:24.642789+00	2027-01-01 09:41:24.64512+00	timeout	not solved within 1ns
20482	1	worker	2027-01-01 09:41:24.642789+00	2027-01-01 09:41:24.64512+00	timeout	not solved within 1ns
20481	2	worker	2027-01-01 09:41:25.136523+00	2027-01-01 09:41:25.139704+00	timeout	not solved within 1ns
20482	2	worker	2027-01-01 09:41:25.136523+00	2027-01-01 09:41:25.139704+00	timeout	not solved within 1ns
\.
COPY _puzzleq.file (id, size, blob_id, memory, work_ns, enqueued_at, pack_id, batch_id, version, scan, blob_offset, tries, attempts, is_current, kind_forced, kind, sha256, path, expected_path, expected_sha256, expected_blob, expected_offset, expected_size, case_sensitive, space_sensitive, other_problem, missing, run_id, reason, paired_at, changed_at, superseded_at, removed_at, moved_from) FROM stdin;
2	58	1	\N	\N	2027-01-01 09:41:22.518772+00	ea43a2c5-ae65-4b17-9982-5b9670114921	1	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	kept.in	\N	\N	\N	\N	\N	f	f	f	f	1	\N	\N	\N	\N	\N	\N
36865	14	13	1225446	141	2027-01-01 09:41:25.533469+00	9daaa4d7-d961-4f4b-8a9f-472d9f8f0083	7	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	first.in	\N	\N	\N	\N	\N	f	f	f	f	12	\N	\N	\N	\N	\N	\N
4097	14	2	1225446	141	2027-01-01 09:41:22.596944+00	b6602037-7da1-47ed-9fb7-296d57d04fb3	1	2	2	0	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	edited.in	\N	\N	\N	\N	\N	f	f	f	f	2	input changed	\N	\N	\N	\N	\N
8194	14	3	1225446	141	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	caf\\xe9\\x0a.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8195	18	3	1225446	142	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	72	0	0	t	f	maze	\\x720d74b6d1a8e724bf5d95cca5d761eb59102e170943c08d09185a235e094552	crlf.in	crlf.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	5	0	46	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8196	7	3	1225446	140	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	90	0	0	t	f	maze	\\x374965052f86a7647133988a85a46d986d2c0bd44a7cab80ce320572e2a24f64	cut.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8198	9101	4	1246014	20677	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	0	0	0	t	f	maze	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	large.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8199	14	3	1225446	141	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	5	46	46	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8201	4	3	\N	\N	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	97	0	0	t	f	\N	\\x0ccdb5a77ba5bf7687f2565a8ed97dfb9c1af45503c496fb646312239fab5101	nothing.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8202	24	3	1225922	283	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	101	0	0	t	f	maze	\\x6d573c25ca596ef4a6dd35da2283eed20cacf0bb9fc128e9e09f2e187d2768f9	two.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8203	10	3	1225446	141	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	125	0	0	t	f	maze	\\x8c816b38432c8f630a21f88727259530ecf11b73c35d3eeaf3c2cbe957535dfd	unclosed.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8204	159	3	\N	\N	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	135	0	0	t	f	game	\\xccccbb08611321ec645ee57f9b3c8338e11877b7ba69ab9430d490235ea2b1b7	wide.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	\N	\N	\N
8200	14	3	1225446	141	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	58	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	mismatch.in	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	5	46	46	f	f	f	f	3	\N	\N	\N	2027-01-01 09:41:24.439596+00	\N	\N
12289	14	6	1225446	141	2027-01-01 09:41:24.439596+00	90b2bc5a-44b8-4b31-ab0e-b3c789d5ac15	2	1	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	added.in	\N	\N	\N	\N	\N	f	f	f	f	4	\N	\N	\N	\N	\N	mismatch.in
12290	14	6	1225446	141	2027-01-01 09:41:24.439596+00	90b2bc5a-44b8-4b31-ab0e-b3c789d5ac15	2	2	2	14	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	mismatch.in	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	4	input changed	\N	\N	\N	\N	\N
8197	134217729	\N	\N	\N	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	0	0	0	t	f	\N	\N	huge.in	\N	\N	\N	\N	\N	f	f	f	t	3	\N	\N	{"2027-01-01 09:41:24.445985+00"}	\N	\N	\N
16385	58	3	\N	\N	2027-01-01 09:41:24.522049+00	33504dd3-9ad1-4fd5-8f55-4edb91029eab	2	2	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	f	f	f	f	5	retry	\N	\N	\N	\N	\N
8193	58	3	\N	\N	2027-01-01 09:41:24.325715+00	af864f9b-b16c-4eaf-a768-c48dda60b54a	2	1	1	0	0	0	f	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	f	f	f	f	3	\N	\N	\N	2027-01-01 09:41:24.522049+00	\N	\N
40961	14	13	1225446	141	2027-01-01 09:41:25.835033+00	ea35aeba-b4d4-48ed-9bdc-77af8df97ccb	7	1	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	second.in	\N	\N	\N	\N	\N	f	f	f	f	13	\N	\N	\N	\N	\N	\N
20481	14	8	1225446	141	2027-01-01 09:41:24.629799+00	e4518c08-03fc-4505-8b09-557593c63a7f	3	1	1	0	2	2	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	f	f	f	f	6	\N	\N	{"2027-01-01 09:41:24.650643+00"}	\N	\N	\N
20482	58	8	\N	\N	2027-01-01 09:41:24.629799+00	c93a516b-6cf9-4431-b68d-7b54669b9f1d	3	1	1	14	2	2	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	f	f	f	f	6	\N	\N	{"2027-01-01 09:41:24.650643+00","2027-01-01 09:41:25.19554+00"}	\N	\N	\N
24577	14	8	1225446	141	2027-01-01 09:41:25.28167+00	b9db805a-c79e-454b-baf5-4f82c31f7f13	4	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	f	f	f	f	8	\N	\N	\N	\N	\N	\N
24578	58	8	\N	\N	2027-01-01 09:41:25.28167+00	b9db805a-c79e-454b-baf5-4f82c31f7f13	4	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	f	f	f	f	8	\N	\N	\N	\N	\N	\N
28673	14	10	1225446	141	2027-01-01 09:41:25.364736+00	98a3a261-e3ee-4650-b51c-d7537486e6b2	5	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	case/data/secret/1.in	case/data/secret/1.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	11	0	46	t	f	f	f	10	\N	\N	\N	\N	\N	\N
28674	14	10	1225446	141	2027-01-01 09:41:25.364736+00	98a3a261-e3ee-4650-b51c-d7537486e6b2	5	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	space/data/secret/1.in	space/data/secret/1.ans	\\x194ee608047025a4187e619dbcea9ee76d580894ea4e9609c03c5162d3a14a5b	11	46	47	f	t	f	f	10	\N	\N	\N	\N	\N	\N
28675	4	10	\N	\N	2027-01-01 09:41:25.364736+00	98a3a261-e3ee-4650-b51c-d7537486e6b2	5	1	1	14	0	0	t	f	\N	\\xf251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a	sum/1.in	sum/1.ans	\\x1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2	11	93	2	f	f	t	f	10	\N	\N	\N	\N	\N	\N
32769	198	12	\N	\N	2027-01-01 09:41:25.451519+00	78cc0d61-7132-404b-b1f1-e11ade93ecac	6	1	1	0	0	0	t	f	game	\\x411e6b207210aaea7fc2210315026e2828c7dc9138e9cb2fba2e89e6158ffd1e	game-crlf.in	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N	\N
32770	186	12	\N	\N	2027-01-01 09:41:25.451519+00	78cc0d61-7132-404b-b1f1-e11ade93ecac	6	1	1	198	0	0	t	f	game	\\x3dfb038030c1339a4bfd635ff6ab718b2f261ad5166b1c65988d5628cd5c38d2	game.in	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N	\N
32771	179	12	1225860	554	2027-01-01 09:41:25.451519+00	78cc0d61-7132-404b-b1f1-e11ade93ecac	6	1	1	384	0	0	t	f	maze	\\x8cefece261d73844002c792c9c87e49220781c28efa194c08a3eb7ea6a627a9f	maze-crlf.in	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N	\N
32772	169	12	1225860	553	2027-01-01 09:41:25.451519+00	78cc0d61-7132-404b-b1f1-e11ade93ecac	6	1	1	563	0	0	t	f	maze	\\x006b7ab3a96bd910612c217af9e94c5ff6ed2d8f40d594ee558bb919b7f231e7	maze.in	\N	\N	\N	\N	\N	f	f	f	f	11	\N	\N	\N	\N	\N	\N
45058	14	13	1225446	141	2027-01-01 09:41:26.060405+00	231b5594-04d0-492a-b787-448915330ff1	8	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	b.in	\N	\N	\N	\N	\N	f	f	f	f	14	\N	\N	\N	2027-01-01 09:41:26.158023+00	\N	\N
65537	14	13	1225446	141	2027-01-01 09:41:26.452601+00	c41841d2-e947-4b02-a107-68aa59960648	9	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	q/1.dat	key/r1.txt	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	18	\N	\N	\N	\N	\N	\N
45059	14	13	1225446	141	2027-01-01 09:41:26.060405+00	231b5594-04d0-492a-b787-448915330ff1	8	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	back.in	\N	\N	\N	\N	\N	f	f	f	f	14	\N	\N	\N	\N	2027-01-01 09:41:26.171075+00	\N
45060	14	13	1225446	141	2027-01-01 09:41:26.060405+00	231b5594-04d0-492a-b787-448915330ff1	8	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	gone.in	\N	\N	\N	\N	\N	f	f	f	f	14	\N	\N	\N	\N	2027-01-01 09:41:26.171075+00	\N
57345	14	13	1225446	141	2027-01-01 09:41:26.253342+00	e81e85b6-a35a-4459-b7bb-797739963606	8	2	3	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	back.in	\N	\N	\N	\N	\N	f	f	f	f	16	restored	\N	\N	2027-01-01 09:41:26.35217+00	\N	\N
61441	14	13	\N	\N	2027-01-01 09:41:26.35217+00	dcdc1e54-403d-43c5-b539-22efb6977786	8	3	4	0	0	0	t	t	game	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	back.in	\N	\N	\N	\N	\N	f	f	f	f	17	kind changed	\N	\N	\N	\N	\N
45057	14	13	1225446	141	2027-01-01 09:41:26.060405+00	231b5594-04d0-492a-b787-448915330ff1	8	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	t	14	\N	\N	{"2027-01-01 09:41:26.166123+00","2027-01-01 09:41:26.36256+00"}	\N	\N	\N
49153	14	13	1225446	141	2027-01-01 09:41:26.158023+00	5d17da88-e77e-470a-b295-5d5bbdd4fdba	8	2	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	b.in	b.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	t	15	answer changed	\N	{"2027-01-01 09:41:26.36256+00"}	\N	\N	\N
65538	14	13	1225446	141	2027-01-01 09:41:26.452601+00	c41841d2-e947-4b02-a107-68aa59960648	9	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	q/2.txt	key/s2.txt	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	18	\N	\N	\N	\N	\N	\N
69633	58	23	1225927	291	2027-01-01 09:41:26.541631+00	514d44e5-1308-42d9-b2ae-c91ef5b96a66	10	1	1	0	0	0	t	t	maze	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	f	f	f	f	19	\N	\N	\N	\N	\N	\N
73729	14	13	1225446	141	2027-01-01 09:41:26.625936+00	30c49e90-9359-4283-9210-808a972af44e	11	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	week/1.in	\N	\N	\N	\N	\N	f	f	f	f	20	\N	\N	\N	\N	\N	\N
81921	58	26	\N	\N	2027-01-01 09:41:26.816252+00	8eb6f03f-c6b9-4f65-9a59-7e2f4c09f5af	12	1	2	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	game/1.in	\N	\N	\N	\N	\N	f	f	f	f	22	\N	\N	\N	\N	\N	\N
81922	14	26	1225446	141	2027-01-01 09:41:26.816252+00	8eb6f03f-c6b9-4f65-9a59-7e2f4c09f5af	12	1	2	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	maze/1.in	\N	\N	\N	\N	\N	f	f	f	f	22	\N	\N	\N	\N	\N	\N
77825	14	2	1225446	141	2027-01-01 09:41:26.7183+00	6ff6ca00-8b6d-4695-b81b-697df787b9b2	12	1	1	0	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	2.in	\N	\N	\N	\N	\N	f	f	f	t	21	\N	\N	{"2027-01-01 09:41:26.821191+00"}	\N	\N	\N
86017	14	13	1225446	141	2027-01-01 09:41:26.900287+00	5fc6b457-fbf6-4a37-910d-7f2998f061f9	13	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	1.in	1.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	23	\N	\N	\N	\N	\N	\N
90113	14	13	1225446	141	2027-01-01 09:41:26.983498+00	1540a920-4bff-40b2-891c-f505da107006	14	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	in/1.txt	out/1.txt	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	24	\N	\N	\N	\N	\N	\N
94209	14	31	1225446	141	2027-01-01 09:41:27.147181+00	59cd6a4c-1f4c-4e66-8f79-a7a8b766e17b	15	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	after.in	after.ans	\\xe11c15a3d56a0c4d40411be6d913bdc38ae68cd5181bd018bb1591e2bfd6a1b0	32	0	57	f	f	f	f	26	\N	\N	\N	\N	\N	\N
94210	14	31	1225446	141	2027-01-01 09:41:27.147181+00	59cd6a4c-1f4c-4e66-8f79-a7a8b766e17b	15	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	before.in	before.ans	\\xab8636a2bf5894af8b40ab34ed9a35ab0714fd561ca39f8e5a94f97b9b3a3691	32	57	54	f	f	f	f	26	\N	\N	\N	\N	\N	\N
94211	58	31	\N	\N	2027-01-01 09:41:27.147181+00	59cd6a4c-1f4c-4e66-8f79-a7a8b766e17b	15	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	board.ans	\\xeaae071d39323848cf1214dd73848a9f9f383ead08ecb544dd740f7169d64478	32	111	42	f	f	f	f	26	\N	\N	\N	\N	\N	\N
94212	14	31	1225446	141	2027-01-01 09:41:27.147181+00	59cd6a4c-1f4c-4e66-8f79-a7a8b766e17b	15	1	1	72	0	0	f	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	corrected.in	corrected.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	32	153	46	f	f	f	f	26	\N	\N	\N	2027-01-01 09:41:27.235338+00	\N	\N
98305	14	2	1225446	141	2027-01-01 09:41:27.235338+00	8fbfcc90-dca5-4360-9561-3aebf3889685	15	2	2	0	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	corrected.in	corrected.ans	\\x9f64b9d6c0126c77de140e9ce095fb365325883c08e66cf6bcd7edb347574146	34	0	31	f	f	f	f	27	answer changed	\N	\N	\N	\N	\N
102402	58	8	\N	\N	2027-01-01 09:41:27.333696+00	20c62ded-c908-44b6-b0e3-8256bbc6f159	16	1	1	14	0	0	f	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	2.in	\N	\N	\N	\N	\N	f	f	f	f	28	\N	\N	\N	2027-01-01 09:41:27.417794+00	\N	\N
106497	14	8	1225446	141	2027-01-01 09:41:27.417794+00	9c1677ff-dd8a-4cca-b807-e3885279e600	16	2	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	2.in	\N	\N	\N	\N	\N	f	f	f	f	29	input changed	\N	\N	\N	\N	1.in
106498	58	8	\N	\N	2027-01-01 09:41:27.417794+00	9c1677ff-dd8a-4cca-b807-e3885279e600	16	1	2	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	3.in	\N	\N	\N	\N	\N	f	f	f	f	29	\N	\N	\N	\N	\N	2.in
102401	14	8	1225446	141	2027-01-01 09:41:27.333696+00	20c62ded-c908-44b6-b0e3-8256bbc6f159	16	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	1.in	\N	\N	\N	\N	\N	f	f	f	t	28	\N	\N	{"2027-01-01 09:41:27.423906+00"}	\N	\N	\N
110593	35	37	\N	\N	2027-01-01 09:41:27.496071+00	a2cbbe8f-ba4e-41bd-a48e-a5459162ddd6	17	1	1	0	0	0	t	f	game	\\xee4aef6e923c41f58923ce5e226c9cf113c99c82f256df49da604e17c37d979f	collapsed.in	\N	\N	\N	\N	\N	f	f	f	f	30	\N	\N	\N	\N	\N	\N
110594	32	37	\N	\N	2027-01-01 09:41:27.496071+00	a2cbbe8f-ba4e-41bd-a48e-a5459162ddd6	17	1	1	35	0	0	t	f	game	\\x051ab84044e0031e0a15ad9e409c940b0a02493538e4ea01a1701f6489d2e2ff	cut-number.in	\N	\N	\N	\N	\N	f	f	f	f	30	\N	\N	\N	\N	\N	\N
110595	28	37	1225446	143	2027-01-01 09:41:27.496071+00	a2cbbe8f-ba4e-41bd-a48e-a5459162ddd6	17	1	1	67	0	0	t	f	maze	\\xb18c2bd8991cca11945e0342d5ced61e0d445eeb3cb2b6aa31139e220278bc63	joined.in	\N	\N	\N	\N	\N	f	f	f	f	30	\N	\N	\N	\N	\N	\N
110596	14	37	1225446	141	2027-01-01 09:41:27.496071+00	a2cbbe8f-ba4e-41bd-a48e-a5459162ddd6	17	1	1	95	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	marked/data/secret/1.in	marked/data/secret/1.ans	\\x271da610a2b1058231c8c54661ed9bec2068eba7e3d84282fc3e940dfca20167	38	0	49	t	f	f	f	30	\N	\N	\N	\N	\N	\N
114689	14	13	1225446	141	2027-01-01 09:41:27.572087+00	5b746209-0911-4220-8665-fdbf59b4654a	18	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	31	\N	\N	\N	\N	\N	\N
118785	14	13	1225446	141	2027-01-01 09:41:27.641731+00	fd887236-83f2-4817-b8e6-d5889683d632	19	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	33	\N	\N	\N	\N	\N	\N
122881	14	13	1225446	141	2027-01-01 09:41:27.74369+00	de452475-74a1-412d-93d1-5038aac46897	20	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	case/data/secret/1.in	case/data/secret/1.ans	\\x664f9519f9661f7ac67428dd0cad3dd118292dbe58af9c41c746db670697656c	44	0	46	t	f	f	f	36	\N	\N	\N	\N	\N	\N
122882	14	13	1225446	141	2027-01-01 09:41:27.74369+00	de452475-74a1-412d-93d1-5038aac46897	20	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	space/data/secret/1.in	space/data/secret/1.ans	\\x194ee608047025a4187e619dbcea9ee76d580894ea4e9609c03c5162d3a14a5b	44	46	47	f	t	f	f	36	\N	\N	\N	\N	\N	\N
126977	58	45	1225927	291	2027-01-01 09:41:27.789062+00	1c89198a-25ac-4c11-9fbc-9cdaa78c8128	21	1	1	0	0	0	t	t	maze	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	f	f	f	f	37	\N	\N	\N	\N	\N	\N
126978	14	45	1225446	141	2027-01-01 09:41:27.789062+00	1c89198a-25ac-4c11-9fbc-9cdaa78c8128	21	1	1	58	0	0	t	t	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	37	\N	\N	\N	\N	\N	\N
126979	14	45	1225446	141	2027-01-01 09:41:27.789062+00	1c89198a-25ac-4c11-9fbc-9cdaa78c8128	21	1	1	72	0	0	t	t	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	mismatch.in	mismatch.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	0	46	f	f	f	f	37	\N	\N	\N	\N	\N	\N
131073	58	23	\N	\N	2027-01-01 09:41:27.83103+00	011fc103-acdd-4862-8b30-c03e965faffb	22	1	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	a.in	\N	\N	\N	\N	\N	f	f	f	f	38	\N	\N	\N	\N	\N	\N
135169	58	23	\N	\N	2027-01-01 09:41:27.912819+00	deb7c4fb-dfe2-401b-8bcb-71e042a9df53	23	1	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	a.in	\N	\N	\N	\N	\N	f	f	f	f	40	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.game_answer (file_id, case_no, pair_no, width, height, x1, y1, x2, y2, segments) FROM stdin;
8204	1	1	130	1	1	1	130	1	3
\.
COPY _puzzleq.heartbeat (worker, backend, server_started_at) FROM stdin;
worker	18696	2027-01-01 09:41:19.972781+00
\.
COPY _puzzleq.installation (only_row, id) FROM stdin;
t	fe38086f-f9cf-46d2-89e8-ddeae0677cf6
\.
COPY _puzzleq.login (key, expires_at) FROM stdin;
\\xb6ad1bbc0841ed229cb2850edeb8db029b860d339fab17d319799b5df7dcdc71	9999-01-01 00:00:00+00
\.
COPY _puzzleq.maze_answer (file_id, case_no, width, height, cycles, longest) FROM stdin;
8202	1	2	2	1	4
8202	2	2	2	0	0
\.
COPY _puzzleq.migration (id, version_id, is_applied, tstamp) FROM stdin;
1	1	t	2027-01-01 09:41:22.386698
2	2	t	2027-01-01 09:41:22.386698
3	3	t	2027-01-01 09:41:22.386698
4	4	t	2027-01-01 09:41:22.386698
5	5	t	2027-01-01 09:41:22.386698
6	6	t	2027-01-01 09:41:22.386698
7	7	t	2027-01-01 09:41:22.386698
8	8	t	2027-01-01 09:41:22.386698
9	9	t	2027-01-01 09:41:22.386698
10	10	t	2027-01-01 09:41:22.386698
11	11	t	2027-01-01 09:41:22.386698
12	12	t	2027-01-01 09:41:22.386698
13	13	t	2027-01-01 09:41:22.386698
14	14	t	2027-01-01 09:41:22.386698
15	15	t	2027-01-01 09:41:22.386698
16	16	t	2027-01-01 09:41:22.386698
17	17	t	2027-01-01 09:41:22.386698
18	18	t	2027-01-01 09:41:22.386698
19	19	t	2027-01-01 09:41:22.386698
\.
COPY _puzzleq.outcome (file_id, solve_ns, batch_id, cases, state, verdict, kind, cause, error, error_line, error_column, difference, warnings, problem_path, deviations, answer_format, word, words, differences) FROM stdin;
2	12363	1	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
4097	43502	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	33562625	\N	\N
8193	67867	2	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
8194	34484	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
8195	4208	2	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	{"line-ends: 1:4: found CRLF, expected LF"}	answer-format: 1:2: the expected answer has "A" where the judge prints "a"	1125968659881985	\N	\N
8196	2966	2	\N	invalid	\N	\N	\N	the file ends after 1 of the 2 rows of maze 1; is it cut short?	2	1	\N	\N	cut.in	\N	\N	\N	\N	\N
8197	601	2	\N	invalid	\N	\N	\N	the file is larger than the limit of 128 MiB	1	1	\N	\N	huge.in	\N	\N	\N	\N	\N
8198	76663	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	{"size: 1:1: found a grid of 100 x 90, expected sides up to 75"}	\N	152053457380327425	\N	\N
8199	2124	2	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
8200	1183	2	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
8201	891	2	0	solved	unchecked	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
8202	18394	2	2	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
8203	1984	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	{"3:1: the file ends without \\"0 0\\"; is it cut short?"}	\N	{"frame: 3:1: the file ends without \\"0 0\\""}	\N	1125968659881985	\N	\N
8204	17273	2	1	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	{"size: 1:1: found a grid of 130 x 1, expected sides up to 75"}	\N	\N	\N	\N
12289	43291	2	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
12290	2624	2	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected 1 cycle, longest 4, got no cycles	\N	mismatch.in	\N	\N	33562625	\N	[{"actual": "There are no cycles.", "case_no": 1, "expected": "1 Cycles; the longest has length 4."}]
16385	24466	2	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
20481	\N	3	\N	failed	\N	\N	timeout	not solved within 1ns	\N	\N	\N	\N	a.in	\N	\N	\N	\N	\N
20482	22933	3	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
28673	45174	5	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected "MAZE", got "Maze"; letter case counts here	\N	case/data/secret/1.in	\N	answer-format: 1:2: the expected answer has "A" where the judge prints "a"	1125968659881985	\N	[{"actual": "Maze #1:", "case_no": 1, "expected": "MAZE #1:"}, {"actual": "1 Cycles; the longest has length 4.", "case_no": 1, "expected": "1 CYCLES; THE LONGEST HAS LENGTH 4."}]
28674	2585	5	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected " " at the start, got no white space; white space counts here	\N	space/data/secret/1.in	\N	answer-format: 1:1: the expected answer has a space where the judge prints "M"	1125968659881985	\N	[{"case_no": 1, "expected": " "}]
28675	1823	5	\N	invalid	\N	\N	\N	the file ends after the header, expected a grid; is it cut short?	1	1	\N	\N	sum/1.in	\N	\N	\N	\N	\N
32769	30637	6	1	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	{"line-ends: 1:5: found CRLF, expected LF"}	\N	\N	{292817573308055681}	\N
32770	4318	6	1	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{292817573308055681}	\N
32771	59692	6	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	{"line-ends: 1:5: found CRLF, expected LF"}	\N	3378524488544257	\N	\N
32772	2635	6	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	3378524488544257	\N	\N
36865	56286	7	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
40961	11782	7	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
45057	44173	8	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
45058	2735	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
45059	1283	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
45060	9658	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
49153	61034	8	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
57345	180659	8	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
61441	13094	8	\N	invalid	\N	\N	\N	found "/" in a row of board 1, expected X for a piece, or a space or dot for an empty square	2	1	\N	\N	back.in	\N	\N	\N	\N	\N
65537	74600	9	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
65538	2585	9	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
69633	18545	10	\N	invalid	\N	\N	\N	found "X" in row 1 of maze 1, expected 3 characters, each / or \\	2	1	\N	\N	board.in	\N	\N	\N	\N	\N
73729	40707	11	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
77825	79128	12	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	33562625	\N	\N
81921	27763	12	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
81922	25798	12	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
86017	61886	13	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
90113	85249	14	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
94209	45165	15	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: the expected answer has an extra line, "café done"	\N	after.in	\N	\N	1125968659881985	\N	[{"case_no": 1, "expected": "café done"}]
94210	2655	15	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: the expected answer has an extra line, "Results"	\N	before.in	\N	\N	1125968659881985	\N	[{"case_no": 1, "expected": "Results"}]
94211	12152	15	2	solved	mismatch	game	\N	\N	\N	\N	board 1, pair 1: expected 9 segments, got 4 segments	\N	board.in	\N	\N	\N	{289932454786023553,9151881860079468801}	[{"actual": "Pair 1: 4 segments.", "case_no": 1, "pair_no": 1, "expected": "Pair 1: 9 segments."}, {"actual": "Pair 2: impossible.", "case_no": 1, "pair_no": 2}]
94212	1703	15	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected 1 cycle, longest 4, got no cycles	\N	\N	\N	\N	33562625	\N	[{"actual": "There are no cycles.", "case_no": 1, "expected": "1 Cycles; the longest has length 4."}]
98305	38532	15	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	33562625	\N	\N
102401	45275	16	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
102402	16832	16	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
106497	37090	16	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N	\N	\N	1125968659881985	\N	\N
106498	9578	16	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{289932454786023553,9151881860079468801}	\N
110593	15389	17	\N	invalid	\N	\N	\N	this row is short but ends in a space, and line 4 names an empty square; were runs of spaces collapsed, as by a web page? Get the file itself, or write empty squares as dots	2	4	\N	\N	collapsed.in	\N	\N	\N	\N	\N
110594	3156	17	\N	invalid	\N	\N	\N	the file stops in this number, which may have lost a digit, since the board has 10 rows; if the file is whole, end it with "0 0 0 0" and "0 0"	12	7	\N	\N	cut-number.in	\N	\N	\N	\N	\N
110595	14216	17	\N	invalid	\N	\N	\N	found a whole maze after the closing "0 0" of line 4; were several files joined? Keep them apart, or remove each "0 0" but the last	5	1	\N	\N	joined.in	\N	\N	\N	\N	\N
110596	27692	17	1	solved	mismatch	maze	\N	\N	\N	\N	the expected answer has a byte order mark, but its ICPC package asks for an exact comparison; save it as plain ASCII	\N	marked/data/secret/1.in	\N	answer-format: 1:1: the expected answer has a byte order mark, and the judge prints plain ASCII	1125968659881985	\N	[{"actual": "plain ASCII", "expected": "a byte order mark"}]
\.
COPY _puzzleq.pack (id, batch_id, first_file, last_file, state, priority, express, timeout_ns, max_attempts, attempts_used, losses, alone, dispatch, created_at, not_before, worker, solver_version, started_at, finished_at, files, solved, invalid, failed, matched, mismatched, warned, others, run_id, missing, claimed, deviating) FROM stdin;
b9db805a-c79e-454b-baf5-4f82c31f7f13	4	24577	24578	cancelled	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:25.279956+00	2027-01-01 09:41:25.279956+00	\N	\N	\N	2027-01-01 09:41:25.314076+00	2	0	0	0	0	0	0	0	8	0	\N	0
ea35aeba-b4d4-48ed-9bdc-77af8df97ccb	7	40961	40961	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:25.832547+00	2027-01-01 09:41:25.832547+00	worker	3	2027-01-01 09:41:25.926175+00	2027-01-01 09:41:25.927879+00	1	1	0	0	0	0	0	0	13	0	{"[\\"2027-01-01 09:41:25.926175+00\\",\\"2027-01-01 09:41:25.927879+00\\")"}	0
ea43a2c5-ae65-4b17-9982-5b9670114921	1	1	2	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:22.516728+00	2027-01-01 09:41:22.516728+00	worker	3	2027-01-01 09:41:22.527556+00	2027-01-01 09:41:22.530256+00	1	1	0	0	0	0	0	0	1	0	{"[\\"2027-01-01 09:41:22.527556+00\\",\\"2027-01-01 09:41:22.530256+00\\")"}	0
b6602037-7da1-47ed-9fb7-296d57d04fb3	1	4097	4097	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:22.59365+00	2027-01-01 09:41:22.59365+00	worker	3	2027-01-01 09:41:22.615441+00	2027-01-01 09:41:22.617621+00	1	1	0	0	0	0	0	0	2	0	{"[\\"2027-01-01 09:41:22.615441+00\\",\\"2027-01-01 09:41:22.617621+00\\")"}	0
20c62ded-c908-44b6-b0e3-8256bbc6f159	16	102401	102402	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.331737+00	2027-01-01 09:41:27.331737+00	worker	3	2027-01-01 09:41:27.345525+00	2027-01-01 09:41:27.347571+00	1	1	0	0	0	0	0	0	28	1	{"[\\"2027-01-01 09:41:27.345525+00\\",\\"2027-01-01 09:41:27.347571+00\\")"}	0
9c1677ff-dd8a-4cca-b807-e3885279e600	16	106497	106498	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.414804+00	2027-01-01 09:41:27.414804+00	worker	3	2027-01-01 09:41:27.426596+00	2027-01-01 09:41:27.430696+00	2	2	0	0	0	0	0	0	\N	0	{"[\\"2027-01-01 09:41:27.426596+00\\",\\"2027-01-01 09:41:27.430696+00\\")"}	0
a2cbbe8f-ba4e-41bd-a48e-a5459162ddd6	17	110593	110596	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.493455+00	2027-01-01 09:41:27.493455+00	worker	3	2027-01-01 09:41:27.506482+00	2027-01-01 09:41:27.508657+00	4	1	3	0	0	1	0	0	30	0	{"[\\"2027-01-01 09:41:27.506482+00\\",\\"2027-01-01 09:41:27.508657+00\\")"}	1
5b746209-0911-4220-8665-fdbf59b4654a	18	114689	114689	open	normal	t	600000000000	3	0	0	f	2	2027-01-01 09:41:27.568498+00	2027-01-01 09:41:27.568498+00	\N	\N	\N	\N	1	0	0	0	0	0	0	0	31	0	\N	0
fd887236-83f2-4817-b8e6-d5889683d632	19	118785	118785	open	high	t	600000000000	3	0	0	f	4	2027-01-01 09:41:27.638419+00	2027-01-01 09:41:27.638419+00	\N	\N	\N	\N	1	0	0	0	0	0	0	0	33	0	\N	0
de452475-74a1-412d-93d1-5038aac46897	20	122881	122882	open	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.739718+00	2027-01-01 09:41:27.739718+00	\N	\N	\N	\N	2	0	0	0	0	0	0	0	36	0	\N	0
1c89198a-25ac-4c11-9fbc-9cdaa78c8128	21	126977	126979	open	low	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.785578+00	2027-01-01 09:41:27.785578+00	\N	\N	\N	\N	3	0	0	0	0	0	0	0	37	0	\N	0
011fc103-acdd-4862-8b30-c03e965faffb	22	131073	131073	open	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.828099+00	2027-01-01 09:41:27.828099+00	\N	\N	\N	\N	1	0	0	0	0	0	0	0	38	0	\N	0
deb7c4fb-dfe2-401b-8bcb-71e042a9df53	23	135169	135169	open	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.910887+00	2027-01-01 09:41:27.910887+00	\N	\N	\N	\N	1	0	0	0	0	0	0	0	40	0	\N	0
e4518c08-03fc-4505-8b09-557593c63a7f	3	20481	20482	done	normal	t	1	2	1	0	f	1	2027-01-01 09:41:24.64512+00	2027-01-01 09:41:25.181784+00	worker	3	2027-01-01 09:41:25.136523+00	2027-01-01 09:41:25.139704+00	1	0	0	1	0	0	0	0	6	0	{"[\\"2027-01-01 09:41:25.136523+00\\",\\"2027-01-01 09:41:25.139704+00\\")"}	0
c93a516b-6cf9-4431-b68d-7b54669b9f1d	3	20482	20482	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:25.191445+00	2027-01-01 09:41:25.191445+00	worker	3	2027-01-01 09:41:25.216621+00	2027-01-01 09:41:25.219982+00	1	1	0	0	0	0	0	0	7	0	{"[\\"2027-01-01 09:41:25.216621+00\\",\\"2027-01-01 09:41:25.219982+00\\")"}	0
90b2bc5a-44b8-4b31-ab0e-b3c789d5ac15	2	12289	12290	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:24.435618+00	2027-01-01 09:41:24.435618+00	worker	3	2027-01-01 09:41:24.460607+00	2027-01-01 09:41:24.463228+00	2	2	0	0	0	1	0	0	4	0	{"[\\"2027-01-01 09:41:24.460607+00\\",\\"2027-01-01 09:41:24.463228+00\\")"}	0
af864f9b-b16c-4eaf-a768-c48dda60b54a	2	8193	8204	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:24.322333+00	2027-01-01 09:41:24.322333+00	worker	3	2027-01-01 09:41:24.334624+00	2027-01-01 09:41:24.337181+00	10	8	2	0	2	0	1	0	3	1	{"[\\"2027-01-01 09:41:24.334624+00\\",\\"2027-01-01 09:41:24.337181+00\\")"}	4
33504dd3-9ad1-4fd5-8f55-4edb91029eab	2	16385	16385	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:24.520475+00	2027-01-01 09:41:24.520475+00	worker	3	2027-01-01 09:41:24.5438+00	2027-01-01 09:41:24.546385+00	1	1	0	0	0	0	0	0	5	0	{"[\\"2027-01-01 09:41:24.5438+00\\",\\"2027-01-01 09:41:24.546385+00\\")"}	0
2c4d4a68-7c8c-4c4d-938e-736050778fd7	3	20481	20482	done	normal	t	1	2	0	0	f	1	2027-01-01 09:41:24.627193+00	2027-01-01 09:41:24.627193+00	worker	3	2027-01-01 09:41:24.642789+00	2027-01-01 09:41:24.64512+00	0	0	0	0	0	0	0	0	6	0	{"[\\"2027-01-01 09:41:24.642789+00\\",\\"2027-01-01 09:41:24.64512+00\\")"}	0
e81e85b6-a35a-4459-b7bb-797739963606	8	57345	57345	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.24975+00	2027-01-01 09:41:26.24975+00	worker	3	2027-01-01 09:41:26.270387+00	2027-01-01 09:41:26.272631+00	0	0	0	0	0	0	0	0	16	0	{"[\\"2027-01-01 09:41:26.270387+00\\",\\"2027-01-01 09:41:26.272631+00\\")"}	0
98a3a261-e3ee-4650-b51c-d7537486e6b2	5	28673	28675	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:25.361879+00	2027-01-01 09:41:25.361879+00	worker	3	2027-01-01 09:41:25.369889+00	2027-01-01 09:41:25.37265+00	3	2	1	0	0	2	0	1	10	0	{"[\\"2027-01-01 09:41:25.369889+00\\",\\"2027-01-01 09:41:25.37265+00\\")"}	2
78cc0d61-7132-404b-b1f1-e11ade93ecac	6	32769	32772	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:25.449353+00	2027-01-01 09:41:25.449353+00	worker	3	2027-01-01 09:41:25.46065+00	2027-01-01 09:41:25.463124+00	4	4	0	0	0	0	0	0	11	0	{"[\\"2027-01-01 09:41:25.46065+00\\",\\"2027-01-01 09:41:25.463124+00\\")"}	2
9daaa4d7-d961-4f4b-8a9f-472d9f8f0083	7	36865	36865	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:25.531565+00	2027-01-01 09:41:25.531565+00	worker	3	2027-01-01 09:41:25.650081+00	2027-01-01 09:41:25.653551+00	1	1	0	0	0	0	0	0	12	0	{"[\\"2027-01-01 09:41:25.650081+00\\",\\"2027-01-01 09:41:25.653551+00\\")"}	0
c41841d2-e947-4b02-a107-68aa59960648	9	65537	65538	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.450026+00	2027-01-01 09:41:26.450026+00	worker	3	2027-01-01 09:41:26.465105+00	2027-01-01 09:41:26.467145+00	2	2	0	0	2	0	0	0	18	0	{"[\\"2027-01-01 09:41:26.465105+00\\",\\"2027-01-01 09:41:26.467145+00\\")"}	0
231b5594-04d0-492a-b787-448915330ff1	8	45057	45060	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.056944+00	2027-01-01 09:41:26.056944+00	worker	3	2027-01-01 09:41:26.071394+00	2027-01-01 09:41:26.073734+00	1	1	0	0	1	0	0	0	14	1	{"[\\"2027-01-01 09:41:26.071394+00\\",\\"2027-01-01 09:41:26.073734+00\\")"}	0
5d17da88-e77e-470a-b295-5d5bbdd4fdba	8	49153	49153	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.15286+00	2027-01-01 09:41:26.15286+00	worker	3	2027-01-01 09:41:26.166785+00	2027-01-01 09:41:26.171459+00	1	1	0	0	1	0	0	0	15	1	{"[\\"2027-01-01 09:41:26.166785+00\\",\\"2027-01-01 09:41:26.171459+00\\")"}	0
dcdc1e54-403d-43c5-b539-22efb6977786	8	61441	61441	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.348199+00	2027-01-01 09:41:26.348199+00	worker	3	2027-01-01 09:41:26.370659+00	2027-01-01 09:41:26.372737+00	1	0	1	0	0	0	0	0	17	0	{"[\\"2027-01-01 09:41:26.370659+00\\",\\"2027-01-01 09:41:26.372737+00\\")"}	0
514d44e5-1308-42d9-b2ae-c91ef5b96a66	10	69633	69633	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.539888+00	2027-01-01 09:41:26.539888+00	worker	3	2027-01-01 09:41:26.547829+00	2027-01-01 09:41:26.552745+00	1	0	1	0	0	0	0	0	19	0	{"[\\"2027-01-01 09:41:26.547829+00\\",\\"2027-01-01 09:41:26.552745+00\\")"}	0
5fc6b457-fbf6-4a37-910d-7f2998f061f9	13	86017	86017	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.897003+00	2027-01-01 09:41:26.897003+00	worker	3	2027-01-01 09:41:26.911147+00	2027-01-01 09:41:26.914241+00	1	1	0	0	1	0	0	0	23	0	{"[\\"2027-01-01 09:41:26.911147+00\\",\\"2027-01-01 09:41:26.914241+00\\")"}	0
30c49e90-9359-4283-9210-808a972af44e	11	73729	73729	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.62332+00	2027-01-01 09:41:26.62332+00	worker	3	2027-01-01 09:41:26.639945+00	2027-01-01 09:41:26.642269+00	1	1	0	0	0	0	0	0	20	0	{"[\\"2027-01-01 09:41:26.639945+00\\",\\"2027-01-01 09:41:26.642269+00\\")"}	0
8eb6f03f-c6b9-4f65-9a59-7e2f4c09f5af	12	81921	81922	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.812728+00	2027-01-01 09:41:26.812728+00	worker	3	2027-01-01 09:41:26.829906+00	2027-01-01 09:41:26.831997+00	2	2	0	0	0	0	0	0	22	0	{"[\\"2027-01-01 09:41:26.829906+00\\",\\"2027-01-01 09:41:26.831997+00\\")"}	0
6ff6ca00-8b6d-4695-b81b-697df787b9b2	12	77825	77825	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.71646+00	2027-01-01 09:41:26.71646+00	worker	3	2027-01-01 09:41:26.735458+00	2027-01-01 09:41:26.73831+00	1	1	0	0	0	0	0	0	21	1	{"[\\"2027-01-01 09:41:26.735458+00\\",\\"2027-01-01 09:41:26.73831+00\\")"}	0
1540a920-4bff-40b2-891c-f505da107006	14	90113	90113	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:26.980678+00	2027-01-01 09:41:26.980678+00	worker	3	2027-01-01 09:41:26.994028+00	2027-01-01 09:41:26.997534+00	1	1	0	0	1	0	0	0	24	0	{"[\\"2027-01-01 09:41:26.994028+00\\",\\"2027-01-01 09:41:26.997534+00\\")"}	0
59cd6a4c-1f4c-4e66-8f79-a7a8b766e17b	15	94209	94212	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.144297+00	2027-01-01 09:41:27.144297+00	worker	3	2027-01-01 09:41:27.153607+00	2027-01-01 09:41:27.158882+00	3	3	0	0	0	3	0	0	26	0	{"[\\"2027-01-01 09:41:27.153607+00\\",\\"2027-01-01 09:41:27.158882+00\\")"}	0
8fbfcc90-dca5-4360-9561-3aebf3889685	15	98305	98305	done	normal	t	600000000000	3	0	0	f	1	2027-01-01 09:41:27.231944+00	2027-01-01 09:41:27.231944+00	worker	3	2027-01-01 09:41:27.257541+00	2027-01-01 09:41:27.259755+00	1	1	0	0	1	0	0	0	27	0	{"[\\"2027-01-01 09:41:27.257541+00\\",\\"2027-01-01 09:41:27.259755+00\\")"}	0
\.
COPY _puzzleq.phase (file_id, number, until, paired_at, pack_id, missing, other_problem, expected_path, expected_sha256, state, verdict, difference, cause, error, answer_format) FROM stdin;
8197	0	2027-01-01 09:41:24.445985+00	\N	af864f9b-b16c-4eaf-a768-c48dda60b54a	f	f	\N	\N	invalid	\N	\N	\N	\N	\N
20481	0	2027-01-01 09:41:24.650643+00	\N	2c4d4a68-7c8c-4c4d-938e-736050778fd7	f	f	\N	\N	\N	\N	\N	\N	\N	\N
20482	0	2027-01-01 09:41:24.650643+00	\N	2c4d4a68-7c8c-4c4d-938e-736050778fd7	f	f	\N	\N	\N	\N	\N	\N	\N	\N
20482	1	2027-01-01 09:41:25.19554+00	\N	e4518c08-03fc-4505-8b09-557593c63a7f	f	f	\N	\N	failed	\N	\N	timeout	not solved within 1ns	\N
45057	0	2027-01-01 09:41:26.166123+00	\N	231b5594-04d0-492a-b787-448915330ff1	f	f	a.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	solved	match	\N	\N	\N	\N
45057	1	2027-01-01 09:41:26.36256+00	\N	231b5594-04d0-492a-b787-448915330ff1	f	f	a.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	solved	match	\N	\N	\N	\N
49153	0	2027-01-01 09:41:26.36256+00	\N	5d17da88-e77e-470a-b295-5d5bbdd4fdba	f	f	b.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	solved	match	\N	\N	\N	\N
77825	0	2027-01-01 09:41:26.821191+00	\N	6ff6ca00-8b6d-4695-b81b-697df787b9b2	f	f	\N	\N	solved	unchecked	\N	\N	\N	\N
102401	0	2027-01-01 09:41:27.423906+00	\N	20c62ded-c908-44b6-b0e3-8256bbc6f159	f	f	\N	\N	solved	unchecked	\N	\N	\N	\N
\.
COPY _puzzleq.run (id, batch_id, command, started_by, sources, note, started_at, finished_at, added, changed, removed, unchanged, missing, whole, pruned, narrow, applied_at, matched, mismatched, unchecked, invalid, unsolved) FROM stdin;
31	18	enqueue	user@host	{-}	\N	2027-01-01 09:41:27.555825+00	2027-01-01 09:41:27.579448+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:27.575931+00	\N	\N	\N	\N	\N
12	7	run	user@host	{/drop/watched}	\N	2027-01-01 09:41:25.505534+00	2027-01-01 09:41:25.664004+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:25.537969+00	0	0	1	0	0
19	10	run	user@host	{/drop/forced}	\N	2027-01-01 09:41:26.513612+00	2027-01-01 09:41:26.562425+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:26.545548+00	\N	\N	\N	\N	\N
2	1	run	user@host	{-}	\N	2027-01-01 09:41:22.568496+00	2027-01-01 09:41:22.627516+00	0	1	0	1	0	t	f	f	2027-01-01 09:41:22.602955+00	\N	\N	\N	\N	\N
1	1	run	user@host	{-}	\N	2027-01-01 09:41:22.493444+00	2027-01-01 09:41:22.544599+00	2	0	0	0	0	t	t	f	2027-01-01 09:41:22.529977+00	0	0	2	0	0
13	7	run	user@host	{/drop/watched}	\N	2027-01-01 09:41:25.822013+00	2027-01-01 09:41:25.942481+00	1	0	0	1	0	t	f	t	2027-01-01 09:41:25.838339+00	\N	\N	\N	\N	\N
24	14	run	user@host	{/drop/apart}	\N	2027-01-01 09:41:26.956033+00	2027-01-01 09:41:27.0102+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:26.988084+00	1	0	0	0	0
3	2	run	user@host	{-}	\N	2027-01-01 09:41:23.956078+00	2027-01-01 09:41:24.348964+00	12	0	0	0	0	t	f	f	2027-01-01 09:41:24.331969+00	3	0	7	2	0
20	11	run	user@host	{/drop/rooted/week}	\N	2027-01-01 09:41:26.599693+00	2027-01-01 09:41:26.651791+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:26.630218+00	\N	\N	\N	\N	\N
14	8	run	user@host	{-}	first\ncafé	2027-01-01 09:41:26.033525+00	2027-01-01 09:41:26.085999+00	4	0	0	0	0	t	f	f	2027-01-01 09:41:26.064688+00	1	0	3	0	0
4	2	run	user@host	{-}	\N	2027-01-01 09:41:24.405825+00	2027-01-01 09:41:24.475065+00	1	1	0	10	1	t	f	f	2027-01-01 09:41:24.449654+00	2	1	8	1	0
5	2	retry	user@host	\N	once more	2027-01-01 09:41:24.516162+00	2027-01-01 09:41:24.567702+00	0	1	0	\N	\N	f	f	f	2027-01-01 09:41:24.527768+00	\N	\N	\N	\N	\N
28	16	run	user@host	{-}	\N	2027-01-01 09:41:27.307236+00	2027-01-01 09:41:27.36133+00	2	0	0	0	0	t	f	f	2027-01-01 09:41:27.338037+00	0	0	2	0	0
25	14	run	user@host	{/drop/apart/in}	\N	2027-01-01 09:41:27.050784+00	2027-01-01 09:41:27.085308+00	0	0	0	0	0	t	f	f	2027-01-01 09:41:27.08004+00	\N	\N	\N	\N	\N
6	3	run	user@host	{-}	\N	2027-01-01 09:41:24.601814+00	2027-01-01 09:41:25.148005+00	2	0	0	0	0	t	f	f	2027-01-01 09:41:24.634639+00	0	0	0	0	2
15	8	run	user@host	{-}	\N	2027-01-01 09:41:26.125445+00	2027-01-01 09:41:26.187218+00	0	1	2	1	2	t	f	f	2027-01-01 09:41:26.175653+00	2	0	0	0	0
7	3	retry	user@host	\N	\N	2027-01-01 09:41:25.186551+00	2027-01-01 09:41:25.237827+00	0	1	0	\N	\N	f	f	f	2027-01-01 09:41:25.198895+00	\N	\N	\N	\N	\N
21	12	run	user@host	{/drop/beside}	\N	2027-01-01 09:41:26.692929+00	2027-01-01 09:41:26.748429+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:26.723081+00	0	0	1	0	0
8	4	enqueue	user@host	{-}	\N	2027-01-01 09:41:25.266395+00	2027-01-01 09:41:25.290967+00	2	0	0	0	0	t	f	f	2027-01-01 09:41:25.28713+00	0	0	0	0	2
16	8	run	user@host	{-}	\N	2027-01-01 09:41:26.215313+00	2027-01-01 09:41:26.283711+00	1	0	0	2	0	t	f	f	2027-01-01 09:41:26.257479+00	2	0	1	0	0
9	4	cancel	user@host	\N	\N	2027-01-01 09:41:25.314076+00	2027-01-01 09:41:25.320235+00	0	2	0	\N	\N	f	f	f	\N	\N	\N	\N	\N	\N
32	18	pause	user@host	\N	not now	2027-01-01 09:41:27.601357+00	2027-01-01 09:41:27.60605+00	0	0	0	\N	\N	f	f	f	\N	\N	\N	\N	\N	\N
10	5	run	user@host	{-}	\N	2027-01-01 09:41:25.335347+00	2027-01-01 09:41:25.386496+00	3	0	0	0	0	t	f	f	2027-01-01 09:41:25.372543+00	\N	\N	\N	\N	\N
22	12	run	user@host	{/drop/based}	\N	2027-01-01 09:41:26.788947+00	2027-01-01 09:41:26.847598+00	2	0	0	0	1	t	f	f	2027-01-01 09:41:26.824816+00	\N	\N	\N	\N	\N
17	8	run	user@host	{-}	\N	2027-01-01 09:41:26.322683+00	2027-01-01 09:41:26.384216+00	0	1	0	0	2	t	f	f	2027-01-01 09:41:26.366804+00	\N	\N	\N	\N	\N
11	6	run	user@host	{-}	\N	2027-01-01 09:41:25.422973+00	2027-01-01 09:41:25.469533+00	4	0	0	0	0	t	f	f	2027-01-01 09:41:25.455756+00	\N	\N	\N	\N	\N
26	15	run	user@host	{-}	\N	2027-01-01 09:41:27.120317+00	2027-01-01 09:41:27.169315+00	4	0	0	0	0	t	f	f	2027-01-01 09:41:27.151169+00	0	4	0	0	0
18	9	run	user@host	{/drop/ruled}	\N	2027-01-01 09:41:26.422048+00	2027-01-01 09:41:26.479316+00	2	0	0	0	0	t	f	f	2027-01-01 09:41:26.457253+00	\N	\N	\N	\N	\N
23	13	run	user@host	{-}	\N	2027-01-01 09:41:26.872279+00	2027-01-01 09:41:26.921166+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:26.907762+00	\N	\N	\N	\N	\N
29	16	run	user@host	{-}	\N	2027-01-01 09:41:27.384289+00	2027-01-01 09:41:27.445065+00	1	1	0	0	1	t	f	f	2027-01-01 09:41:27.427391+00	\N	\N	\N	\N	\N
27	15	run	user@host	{-}	\N	2027-01-01 09:41:27.206101+00	2027-01-01 09:41:27.270997+00	0	1	0	3	0	t	f	f	2027-01-01 09:41:27.24151+00	\N	\N	\N	\N	\N
37	21	enqueue	user@host	{-}	\N	2027-01-01 09:41:27.770827+00	2027-01-01 09:41:27.796649+00	3	0	0	0	0	t	f	f	2027-01-01 09:41:27.79297+00	\N	\N	\N	\N	\N
33	19	enqueue	user@host	{-}	\N	2027-01-01 09:41:27.625073+00	2027-01-01 09:41:27.649181+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:27.645591+00	\N	\N	\N	\N	\N
30	17	run	user@host	{-}	\N	2027-01-01 09:41:27.469494+00	2027-01-01 09:41:27.51927+00	4	0	0	0	0	t	f	f	2027-01-01 09:41:27.502371+00	\N	\N	\N	\N	\N
36	20	enqueue	user@host (page)	{"upload contest.tar"}	by the page	2027-01-01 09:41:27.726979+00	2027-01-01 09:41:27.749616+00	2	0	0	0	0	t	f	f	2027-01-01 09:41:27.748994+00	\N	\N	\N	\N	\N
34	19	pause	user@host	\N	not now	2027-01-01 09:41:27.669801+00	2027-01-01 09:41:27.67419+00	0	0	0	\N	\N	f	f	f	\N	\N	\N	\N	\N	\N
35	19	resume	user@host	\N	\N	2027-01-01 09:41:27.693514+00	2027-01-01 09:41:27.70032+00	0	0	0	\N	\N	f	f	f	\N	\N	\N	\N	\N	\N
40	23	run	user@host	{-}	\N	2027-01-01 09:41:27.887932+00	\N	1	0	0	0	0	t	f	f	2027-01-01 09:41:27.918019+00	\N	\N	\N	\N	\N
38	22	enqueue	user@host	{-}	\N	2027-01-01 09:41:27.814924+00	2027-01-01 09:41:27.838315+00	1	0	0	0	0	t	f	f	2027-01-01 09:41:27.834801+00	0	0	0	0	1
39	22	enqueue	user@host	{-}	\N	2027-01-01 09:41:27.859944+00	\N	0	0	0	\N	\N	f	f	f	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.skip (batch_id, path, reason, unreadable, advice) FROM stdin;
2	broken.zip	is a damaged or truncated zip; copy or download it again	t	\N
2	orphan.ans	answer without an input	f	name its input with --answers 'INPUT=orphan.ans', or leave it out with --exclude './orphan.ans'
2	solution.cpp	program code	f	\N
5	case/problem.yaml	document	f	\N
5	space/problem.yaml	document	f	\N
13	1.expected	one of several answers that fit its input	f	name its input with --answers '*.in=*.expected', or leave it out with --exclude './1.expected'
13	alone.ans	answer without an input	f	name its input with --answers 'INPUT=alone.ans', or leave it out with --exclude './alone.ans'
14	in/1.txt	changed input whose expected answer was not read	f	add out/1.txt to the command
17	@eaDir/1.in	in a system folder	f	\N
17	marked/problem.yaml	document	f	\N
17	pointer.in	is a Git LFS pointer, and not the file itself; fetch that with: git lfs pull	t	\N
20	case/problem.yaml	document	f	\N
20	space/problem.yaml	document	f	\N
20	sum/1.ans	another problem's answer	f	\N
20	sum/1.in	another problem's input	f	\N
\.
COPY _puzzleq.unreadable (batch_id, run_id, path, reason) FROM stdin;
2	3	broken.zip	is a damaged or truncated zip; copy or download it again
2	4	broken.zip	is a damaged or truncated zip; copy or download it again
17	30	pointer.in	is a Git LFS pointer, and not the file itself; fetch that with: git lfs pull
\.
COPY _puzzleq.worker (name, concurrency, started_at, deadline, trouble, batch) FROM stdin;
worker	3	2027-01-01 09:41:27.897838+00	2027-01-01 09:41:27.995885+00		claimed
\.
SELECT pg_catalog.setval('_puzzleq.batch_id_seq', 23, true);
SELECT pg_catalog.setval('_puzzleq.blob_id_seq', 48, true);
SELECT pg_catalog.setval('_puzzleq.file_block', 135169, true);
SELECT pg_catalog.setval('_puzzleq.migration_id_seq', 19, true);
SELECT pg_catalog.setval('_puzzleq.run_id_seq', 40, true);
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
ALTER TABLE ONLY _puzzleq.heartbeat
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
CREATE INDEX skip_unpaired ON _puzzleq.skip USING btree (batch_id) WHERE (advice IS NOT NULL);
CREATE INDEX skip_unreadable ON _puzzleq.skip USING btree (batch_id) WHERE unreadable;
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES _puzzleq.blob(id);
ALTER TABLE ONLY _puzzleq.heartbeat
    ADD CONSTRAINT lifeline_worker_fkey FOREIGN KEY (worker) REFERENCES _puzzleq.worker(name) ON DELETE CASCADE;
ALTER TABLE ONLY _puzzleq.pack
    ADD CONSTRAINT pack_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
ALTER TABLE ONLY _puzzleq.run
    ADD CONSTRAINT run_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
