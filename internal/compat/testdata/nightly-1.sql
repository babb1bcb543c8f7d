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
SET default_tablespace = '';
SET default_table_access_method = heap;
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
    CONSTRAINT lease_has_producer CHECK (((producer IS NULL) = (lease_until IS NULL)))
);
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
CREATE TABLE _puzzleq.file (
    id bigint NOT NULL,
    size bigint NOT NULL,
    blob_id bigint,
    memory bigint NOT NULL,
    work_ns bigint NOT NULL,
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
    expected_size bigint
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
    revision integer DEFAULT 0 NOT NULL,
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
    minority bigint[],
    CONSTRAINT closed_pack_has_time CHECK (((state = 'open'::text) = (finished_at IS NULL))),
    CONSTRAINT known_pack_state CHECK ((state = ANY (ARRAY['open'::text, 'done'::text, 'cancelled'::text]))),
    CONSTRAINT known_priority CHECK ((priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text]))),
    CONSTRAINT open_pack_has_attempts CHECK (((state <> 'open'::text) OR (attempts_used < max_attempts))),
    CONSTRAINT positive_timeout CHECK ((timeout_ns > 0))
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
CREATE TABLE _puzzleq.claim (
    pack_id uuid NOT NULL,
    token uuid NOT NULL,
    worker text NOT NULL,
    alone boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    deadline timestamp with time zone NOT NULL
);
CREATE TABLE _puzzleq.skip (
    batch_id integer NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    scan integer NOT NULL,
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
    GREATEST(b.scanned_at, n.last_finished_at) AS active_at
   FROM _puzzleq.batch b,
    LATERAL ( SELECT COALESCE(sum(p.files), (0)::bigint) AS files,
            COALESCE(sum(p.files) FILTER (WHERE ((p.state = 'open'::text) AND (c.pack_id IS NULL))), (0)::bigint) AS queued,
            COALESCE(sum(p.files) FILTER (WHERE ((p.state = 'open'::text) AND (c.pack_id IS NOT NULL))), (0)::bigint) AS running,
            COALESCE(sum(p.solved), (0)::bigint) AS solved,
            COALESCE(sum(p.invalid), (0)::bigint) AS invalid,
            COALESCE(sum(p.failed), (0)::bigint) AS failed,
            COALESCE(sum(p.files) FILTER (WHERE (p.state = 'cancelled'::text)), (0)::bigint) AS cancelled,
            COALESCE(sum(p.matched), (0)::bigint) AS matched,
            COALESCE(sum(p.mismatched), (0)::bigint) AS mismatched,
            COALESCE(sum(p.warned), (0)::bigint) AS warned,
            count(*) FILTER (WHERE (p.state = 'open'::text)) AS open_packs,
            max(p.finished_at) AS last_finished_at
           FROM (_puzzleq.pack p
             LEFT JOIN _puzzleq.claim c ON (((c.pack_id = p.id) AND (c.deadline > now()))))
          WHERE (p.batch_id = b.id)) n
  WHERE (b.name IS NOT NULL);
CREATE TABLE _puzzleq.blob (
    id bigint NOT NULL,
    sha256 bytea NOT NULL,
    body bytea NOT NULL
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
    blob_id bigint NOT NULL
);
CREATE TABLE _puzzleq.expected (
    batch_id integer NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    scan integer NOT NULL,
    sha256 bytea NOT NULL,
    blob_id bigint NOT NULL,
    blob_offset integer NOT NULL,
    size bigint NOT NULL,
    doubtful boolean NOT NULL,
    input_keys text[] NOT NULL COLLATE pg_catalog."C",
    input_paths text[] NOT NULL COLLATE pg_catalog."C",
    input_ranks integer[] NOT NULL
);
CREATE SEQUENCE _puzzleq.file_block
    START WITH 1
    INCREMENT BY 2048
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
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
    f.scan
   FROM (((_puzzleq.file f
     LEFT JOIN _puzzleq.outcome o ON ((o.file_id = f.id)))
     LEFT JOIN _puzzleq.pack p ON ((p.id = f.pack_id)))
     LEFT JOIN _puzzleq.claim c ON ((c.pack_id = f.pack_id)));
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
CREATE TABLE _puzzleq.held (
    batch_id integer NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    pair_key text NOT NULL COLLATE pg_catalog."C",
    forced_kind text NOT NULL,
    size bigint NOT NULL,
    body bytea
);
CREATE TABLE _puzzleq.installation (
    only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    CONSTRAINT one_installation CHECK (only_row)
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
CREATE TABLE _puzzleq.pairing (
    batch_id integer NOT NULL,
    file_id bigint NOT NULL,
    expected_path text COLLATE pg_catalog."C"
);
CREATE TABLE _puzzleq.path_list (
    batch_id integer NOT NULL,
    first_file bigint NOT NULL,
    kind text NOT NULL,
    paths bytea NOT NULL
);
ALTER TABLE ONLY _puzzleq.path_list ALTER COLUMN paths SET STORAGE EXTERNAL;
CREATE TABLE _puzzleq.worker (
    name text NOT NULL,
    concurrency integer NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    deadline timestamp with time zone NOT NULL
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
 SELECT batch_state.name,
    batch_state.created_at,
    batch_state.files,
    batch_state.queued,
    batch_state.running,
    batch_state.solved,
    batch_state.invalid,
    batch_state.failed,
    batch_state.cancelled,
    batch_state.mismatched,
    batch_state.matched,
    batch_state.warned,
    batch_state.unreadable,
    batch_state.state,
    batch_state.active_at
   FROM _puzzleq.batch_state;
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
    f.is_current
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
COMMENT ON COLUMN public.history.is_current IS 'Whether this is the newest version of the path.';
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
    history.version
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
     JOIN _puzzleq.maze_answer a ON ((a.file_id = f.id)))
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
    a.case_no,
    a.pair_no,
    a.width,
    a.height,
    a.x1,
    a.y1,
    a.x2,
    a.y2,
    a.segments,
    f.version,
    f.is_current
   FROM ((_puzzleq.batch b
     JOIN _puzzleq.file f ON ((f.batch_id = b.id)))
     JOIN _puzzleq.game_answer a ON ((a.file_id = f.id)))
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
COPY _puzzleq.batch (id, name, origin, created_at, scanned_at, scan, sealed_scan, first_sealed_scan, producer, lease_until) FROM stdin;
1	nightly		2026-12-28 23:57:19.211544+00	2026-12-28 23:57:19.211544+00	1	1	1	\N	\N
\.
COPY _puzzleq.blob (id, sha256, body) FROM stdin;
1	\\xa7a6ffeb8ca8f5aaeff2b3510ee22aecf284396e5df9ca490f4e80f820220b4f	\\x28b52ffd8438ba000000ad0400ae0bc023001b7037155cc998d0b23cb6f076b55af41a22c62ce617fa02ffa0fa0b1a001c001c0085a2e7349d4aa88053d3014546052832ea394da7169c26a722a31e88772c21705665f113aba889772c613e9e0f970fdf0cab2c361c0287cb876f4655163fb18a1252cdc00d41bc3bc7d58cc423dee1fc86044d839a78c712e6e3f970f9f0cda8ca62c3a150d4c43b96301fcf0100eaf13578
\.
COPY _puzzleq.blob_use (batch_id, blob_id) FROM stdin;
1	1
\.
COPY _puzzleq.claim (pack_id, token, worker, alone, started_at, deadline) FROM stdin;
\.
COPY _puzzleq.expected (batch_id, path, scan, sha256, blob_id, blob_offset, size, doubtful, input_keys, input_paths, input_ranks) FROM stdin;
1	match.out	1	\\xd529a5cc5d4f22d35a3ce7b36bf6cf1f1a01f9bf9728d013cdbaf41e472633eb	1	45	30	f	{match.in}	{match.in}	{1}
1	ejudge/001.ans	1	\\xaa4e8792927c5b06fa4a47fccc88a05166242e3e91281eb2e8a9a40094b3b289	1	75	45	f	{ejudge/001.in}	{ejudge/001.in}	{0}
1	points/2.ans	1	\\x64aeb9975f234becd55bb4635e6e2f2da7a6b7bf0a896f0c07763bdfbfb31420	1	120	3	f	{points/2.in}	{points/2.in}	{0}
1	package/data/secret/exact.ans	1	\\x4576856df2799d0249235c3b61d301e24004dac40ab13b319a80b5bdac7f77ba	1	123	30	f	{package/data/secret/exact.in}	{package/data/secret/exact.in}	{0}
1	package/data/secret/upper.ans	1	\\xe5a1d817892bd34d61de2626573d63839edd11b19c3e02951206d483a663f380	1	153	30	f	{package/data/secret/upper.in}	{package/data/secret/upper.in}	{0}
1	01.a	1	\\x4576856df2799d0249235c3b61d301e24004dac40ab13b319a80b5bdac7f77ba	1	123	30	f	{01}	{01}	{2}
1	mismatch.ans	1	\\x084c799cd551dd1d8d5c5f9a5d593b2e931f5e36122ee5c793c1d08a19839cc0	1	183	3	f	{mismatch.in}	{mismatch.in}	{0}
\.
COPY _puzzleq.failed_try (file_id, try, worker, started_at, finished_at, cause, error) FROM stdin;
\.
COPY _puzzleq.file (id, size, blob_id, memory, work_ns, enqueued_at, pack_id, batch_id, version, scan, blob_offset, tries, attempts, is_current, kind_forced, kind, sha256, path, pair_key, expected_path, expected_sha256, expected_blob, expected_offset, expected_size) FROM stdin;
1	4	1	16384	0	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	0	0	0	t	f	\N	\\x0ccdb5a77ba5bf7687f2565a8ed97dfb9c1af45503c496fb646312239fab5101	nothing.in	\N	\N	\N	\N	\N	\N
2	7	1	621190	140	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	4	0	0	t	f	maze	\\x374965052f86a7647133988a85a46d986d2c0bd44a7cab80ce320572e2a24f64	cut.in	\N	\N	\N	\N	\N	\N
3	11	1	621169	121	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	11	0	0	t	f	maze	\\x4c92e8929707ca8ecbc5b003d740192b954653e1b0426b22adaef716123ce6a3	ejudge/001.dat	\N	\N	\N	\N	\N	\N
4	14	1	16384	1	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	22	0	0	t	f	\N	\\x75a008e5d88d439c00c66e18afd587210ca305a54d0d60c5ca6d46df430bd954	points/1.in	\N	\N	\N	\N	\N	\N
5	2	1	16384	0	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	36	0	0	t	f	\N	\\xf0b5c2c2211c8d67ed15e75e656c7862d086e9245420892a7de62cd9ec582a06	points/2.in	\N	points/2.ans	\\x64aeb9975f234becd55bb4635e6e2f2da7a6b7bf0a896f0c07763bdfbfb31420	1	120	3
6	11	1	621169	121	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	11	0	0	t	f	maze	\\x4c92e8929707ca8ecbc5b003d740192b954653e1b0426b22adaef716123ce6a3	package/data/secret/upper.in	\N	package/data/secret/upper.ans	\\xe5a1d817892bd34d61de2626573d63839edd11b19c3e02951206d483a663f380	1	153	30
7	11	1	621169	121	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	11	0	0	t	f	maze	\\x4c92e8929707ca8ecbc5b003d740192b954653e1b0426b22adaef716123ce6a3	package/data/secret/exact.in	\N	package/data/secret/exact.ans	\\x4576856df2799d0249235c3b61d301e24004dac40ab13b319a80b5bdac7f77ba	1	123	30
8	11	1	621169	121	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	11	0	0	t	f	maze	\\x4c92e8929707ca8ecbc5b003d740192b954653e1b0426b22adaef716123ce6a3	mismatch.in	\N	mismatch.ans	\\x084c799cd551dd1d8d5c5f9a5d593b2e931f5e36122ee5c793c1d08a19839cc0	1	183	3
9	7	1	621169	120	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	38	0	0	t	f	maze	\\x82cfc1f8df3f44797716ef500e1d98afd367a9d7b64622db1c5f4496910da8bd	unclosed.in	\N	\N	\N	\N	\N	\N
10	11	1	621169	121	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	11	0	0	t	f	maze	\\x4c92e8929707ca8ecbc5b003d740192b954653e1b0426b22adaef716123ce6a3	01	\N	01.a	\\x4576856df2799d0249235c3b61d301e24004dac40ab13b319a80b5bdac7f77ba	1	123	30
11	11	1	621169	121	2026-12-28 23:57:19.226559+00	c14cb630-9f34-404b-97cd-a791896b24dd	1	1	1	11	0	0	t	f	maze	\\x4c92e8929707ca8ecbc5b003d740192b954653e1b0426b22adaef716123ce6a3	match.in	\N	match.out	\\xd529a5cc5d4f22d35a3ce7b36bf6cf1f1a01f9bf9728d013cdbaf41e472633eb	1	45	30
\.
COPY _puzzleq.game_answer (file_id, case_no, pair_no, width, height, x1, y1, x2, y2, segments) FROM stdin;
\.
COPY _puzzleq.held (batch_id, path, pair_key, forced_kind, size, body) FROM stdin;
\.
COPY _puzzleq.installation (only_row, id) FROM stdin;
t	91bc9822-ff00-42d7-be85-a768dd1ab144
\.
COPY _puzzleq.maze_answer (file_id, case_no, width, height, cycles, longest) FROM stdin;
3	1	2	1	0	0
6	1	2	1	0	0
7	1	2	1	0	0
8	1	2	1	0	0
9	1	2	1	0	0
10	1	2	1	0	0
11	1	2	1	0	0
\.
COPY _puzzleq.migration (id, version_id, is_applied, tstamp) FROM stdin;
1	0	t	2026-12-28 23:57:18.990914
2	1	t	2026-12-28 23:57:19.008294
3	2	t	2026-12-28 23:57:19.152335
4	3	t	2026-12-28 23:57:19.182921
5	4	t	2026-12-28 23:57:19.195078
\.
COPY _puzzleq.outcome (file_id, solve_ns, batch_id, cases, state, verdict, kind, cause, error, error_line, error_column, difference, warnings, problem_path) FROM stdin;
1	11362	1	0	solved	unchecked	\N	\N	\N	\N	\N	\N	\N	\N
2	5650	1	\N	invalid	\N	\N	\N	the file ends after 1 of the 2 rows of maze 1; is it cut short?	2	1	\N	\N	cut.in
3	2404	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
4	3206	1	0	solved	unchecked	\N	\N	\N	\N	\N	\N	{"1:1: ignored 1 line above the first header, from \\"3\\"","3:1: ignored the text after the closing \\"0 0\\", from \\"7 1\\""}	\N
5	2034	1	\N	invalid	\N	\N	\N	found "5", expected a header "width height"	1	1	\N	\N	points/2.in
6	1072	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
7	741	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
8	531	1	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected "42", got "Maze #1:"	\N	mismatch.in
9	712	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	{"2:1: the file ends without \\"0 0\\"; is it cut short?"}	\N
10	561	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
11	571	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.pack (id, batch_id, first_file, last_file, state, priority, express, timeout_ns, max_attempts, attempts_used, losses, alone, dispatch, revision, created_at, not_before, worker, solver_version, started_at, finished_at, files, solved, invalid, failed, matched, mismatched, warned, causes, minority) FROM stdin;
c14cb630-9f34-404b-97cd-a791896b24dd	1	1	11	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-28 23:57:19.226559+00	2026-12-28 23:57:19.226559+00	worker	1	2026-12-28 23:57:19.24592+00	2026-12-28 23:57:19.249891+00	11	9	2	0	4	1	2	\N	{6,7,10,11}
\.
COPY _puzzleq.pairing (batch_id, file_id, expected_path) FROM stdin;
\.
COPY _puzzleq.path_list (batch_id, first_file, kind, paths) FROM stdin;
1	1		\\x28b52ffd04001901006e6f7468696e672e696e00706f696e74732f312e696e00706f696e74732f322e696e004b597f93
1	1	maze	\\x28b52ffd04008d02006245111590851980c8d7b5ddacd944e65233cc5c5999e4a60c3404ad56fe1006b84dab0540be72b4d06a315ee1ab35dc9836fe803f767c692727c033c4973584b093ecc069b5b8310200dc593c019f820260f76c5d
\.
COPY _puzzleq.skip (batch_id, path, scan, reason, unreadable) FROM stdin;
1	package/data/secret/invalid_moves/1.in	1	in an invalid_* folder	f
1	package/problem.yaml	1	document	f
1	ejudge/001.ans	1	answer without an input	f
\.
COPY _puzzleq.worker (name, concurrency, started_at, deadline) FROM stdin;
\.
SELECT pg_catalog.setval('_puzzleq.batch_id_seq', 1, true);
SELECT pg_catalog.setval('_puzzleq.blob_id_seq', 1, true);
SELECT pg_catalog.setval('_puzzleq.file_block', 1, true);
SELECT pg_catalog.setval('_puzzleq.migration_id_seq', 5, true);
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
ALTER TABLE ONLY _puzzleq.expected
    ADD CONSTRAINT expected_pkey PRIMARY KEY (batch_id, path);
ALTER TABLE ONLY _puzzleq.failed_try
    ADD CONSTRAINT failed_try_pkey PRIMARY KEY (file_id, try);
ALTER TABLE ONLY _puzzleq.file
    ADD CONSTRAINT file_by_path UNIQUE (batch_id, path, version);
ALTER TABLE ONLY _puzzleq.file
    ADD CONSTRAINT file_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.game_answer
    ADD CONSTRAINT game_answer_pkey PRIMARY KEY (file_id, case_no, pair_no);
ALTER TABLE ONLY _puzzleq.held
    ADD CONSTRAINT held_pkey PRIMARY KEY (batch_id, path);
ALTER TABLE ONLY _puzzleq.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY _puzzleq.maze_answer
    ADD CONSTRAINT maze_answer_pkey PRIMARY KEY (file_id, case_no);
ALTER TABLE ONLY _puzzleq.migration
    ADD CONSTRAINT migration_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.outcome
    ADD CONSTRAINT outcome_pkey PRIMARY KEY (file_id);
ALTER TABLE ONLY _puzzleq.pack
    ADD CONSTRAINT pack_pkey PRIMARY KEY (id);
ALTER TABLE ONLY _puzzleq.pairing
    ADD CONSTRAINT pairing_pkey PRIMARY KEY (batch_id, file_id);
ALTER TABLE ONLY _puzzleq.path_list
    ADD CONSTRAINT path_list_pkey PRIMARY KEY (batch_id, first_file, kind);
ALTER TABLE ONLY _puzzleq.skip
    ADD CONSTRAINT skip_pkey PRIMARY KEY (batch_id, path);
ALTER TABLE ONLY _puzzleq.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (name);
CREATE INDEX blob_use_blob_id_idx ON _puzzleq.blob_use USING btree (blob_id);
CREATE INDEX outcome_failed ON _puzzleq.outcome USING btree (batch_id, cause, problem_path) WHERE ((problem_path IS NOT NULL) AND (state = 'failed'::text));
CREATE INDEX outcome_problem ON _puzzleq.outcome USING btree (batch_id, problem_path) WHERE (problem_path IS NOT NULL);
CREATE INDEX outcome_warned ON _puzzleq.outcome USING btree (file_id) WHERE (warnings IS NOT NULL);
CREATE INDEX pack_batch_id_idx ON _puzzleq.pack USING btree (batch_id);
CREATE INDEX pack_open ON _puzzleq.pack USING btree (batch_id) WHERE (state = 'open'::text);
CREATE INDEX skip_unreadable ON _puzzleq.skip USING btree (batch_id) WHERE unreadable;
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES _puzzleq.blob(id);
ALTER TABLE ONLY _puzzleq.pack
    ADD CONSTRAINT pack_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
