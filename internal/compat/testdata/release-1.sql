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
1	finished		2026-12-25 16:09:58.693671+00	2026-12-25 16:09:58.892184+00	2	2	1	\N	\N
2	failed		2026-12-25 16:09:59.069528+00	2026-12-25 16:09:59.069528+00	1	1	1	\N	\N
3	cancelled		2026-12-25 16:09:59.488597+00	2026-12-25 16:09:59.488597+00	1	1	1	\N	\N
4	waiting		2026-12-25 16:09:59.582641+00	2026-12-25 16:09:59.582641+00	1	1	1	\N	\N
5	interrupted		2026-12-25 16:09:59.614614+00	2026-12-25 16:09:59.614614+00	1	0	\N	\N	\N
\.
COPY _puzzleq.blob (id, sha256, body) FROM stdin;
1	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	\\x28b52ffd84388d2300009d3600de3842b3010bc001006375ef5f910ab801b301b101aa01bdeed6d5abb7b76ad5aceeafee75fdaeabd66adb55575bd5aeaaead53a5d75bdd6abedaf5d6fbfbdbeb75555abdaad9dbd5675edda5a55adb75e5bd7eeed7a5d6dad7ae5b6ebfab6765ddbb66bafeb5bddf6bd56dd2fd5bedfb6f67fabd755adea6adbf6b67d575ba7b5aa7aab767fabda7555df555dd7fff66eddcaf75a5b77b55dbb7ed7af5bd7baeabe757755a9b65aad6f7bf5adddea6bed75ef5ad5aadd754dadeabb5675b7fbdd57b5d7eedaaa7bafaaf696b55d5f55ddae5dbbae77bbadd6567ff7ddeaa5aa5af7bebab577d5aed5aabd6db7ea6d55fd6b6a55d5ddb6baf66af56adbbd5f57add6edbabd537d55eddeae7a6bafbab655557f6b6debfab52e6d77bb5a7bd7adfa7f5bafb56adbaeaadd5a5569d55bdb7e556b5555bdadb67df5aabbbd5fefa6f6debfadedaf5db7daea6aadfaf55a55add5a7b6ab6bad5af5b6ae5aebabb65e6bd57a55abaaddac6dd7eaf657afd5edb5abaf57dbeedad6f53adbaaef6aadd6ddeb7f6d755b75bbb675557bb5f4b56edfbadbaeb5567deb5edbafb6b66abddab4eab6d5fb75af7babdbaaedfaadeeaedfed4a55f5aa56dbad6affb7b657afdfeddd6afd5e2582100104a9ee5a77add7d6ae57555db5ebd6bbb5fd6f57d3daeeba5a75b75abbb6d5abaedaabfadd55afea6cedadabae57bddeaadd6abdd6b5ead57bd76acdfab5556b6bbf7a6f75f7566d5d7fd5bdb5def956eb5febeb6eb576adbdafbdab5a5bb5d57aa9dd6ed5ddedb6dabaeeb65ab5dbbad75affde74d5f6f655dfb5dd75adf5aa5755bbf6b6aaaa556ebbb65dd7565bb5d5dddaaa755dff5bd5b65da57e6babaa5bddaaaa7a6bb7b7ebd6b5adaaafdbb2555b6babaa565f5f5fd75fadd6afdebeebfeb4ae7a6f5fed6dfbde565f5f7bfbb5f6ddaed47db7d676b7b5d5ab6d6fedaead5557555b7b4df5b6add5aaaeddf67bbb75d7ee5dbfbafaadd26aeffb5a7b5f6bfbd5b7d55f55eb5a55bf76b6feae7dd5ad55d5aaaada6addadaab6adbdaeead25e5fd75ad5d755affada7aad5ad57bbdaed72a5555fdf5b6b6d6aefbddaeea57bbaaad5ad7aa4e5555d5bdb75bbb57d575b56a6b5bbddf57bd77baafd5af55555555afebabd55ad57ef5bfbadea5bdadf576d76ead57d77a75f5dfb5bd5db755a9baf5aeedbb7577fbaadbdf7dadb6ead6b55a7e6dadeabb5aabbaeb7fed6addabbdbb5eab3aadad7ad5aeb5fdb7d7ad55ebb657b555adebf76e95adaed6db7e55abaadaafaf6efbaab56af5de6ea9f7fdb6bbbeaebad65a555b755dd5ad7badad4eaf76fbbe57fbabb5eeb7aad56aadefabfabaf2b555efd5eaea7ef5abd6ebdaebafaaf5b73e57abde5e7b6bfdef6edbaaf57ef5aef6f52f5fedfbed57bdb5aadb76f5eeaabeaeddf7dab4aad7eeaa55dbaef6bb7655b56dab6edb7f6d95ebbab5d7adaad6aed6afeada5db5ae7b77ad5be956bf76b57adfabfbdf56abaaee55ffd6d7cb75eb6ebb55adeedd6dab7b7b5f576db7ea7aa5faaa5ed7ae5675d7adbf7ad55a7dabf65ebb35df7efdfdbdeab6b5567babf6da765dddbf2eaffd5eafd5adad565df5aded75ebaaae57ef3ab7aa5b7bd5aed57d55f5ebdaaeaa6abddd75ef697bb5ea57bbd7afb55ed5b5ae6b77db55b5b5a7d7ad7b7557dddbbaaab5f67add57ed5b5bd595aab5f5f5fdabd7fa57edb5b77a5db5df5db5e95577d57a6f55fdee6eadfe6aafbfda6ed53daddaedb6f56eab77bd5ed7befabdd7dbd5fab4b56faf5f7bad7db5bfb65eedbebbeaaada967aabba75ed5ad5ebaf57b5b7dbebba7efbeab3b7aa55775df7d6af57f7b5d66aafaa7afd5a0d891069d5aaea55af55afb6bfb6d7ae7febb6aad5f5a7d6eab65ded5ab5566bd575bd6aad56d76debbd95deb7aab56ead7ab775b5da6ebb56affab555bba95abdea6eabea6fdbbe5d7bfff66fdfabbba9edbaf5baf6b76baf6eb5be7bbfdb7fad6ba9ee6e5555d55eb5dbeaab6dabefead55fdff5ca76aff7abbbaeeaef5a5b5bbd556bd5bbea6a9bfe7ddd7affabbbabd6dedf57d7aad5b55fa755eddbdbbeb6b7bf7abbaf5ad7aabdbe579faebbba6b5d55d7ffabdaee7eebadbeb5be5ae5d7b6aebaf5d6f56ab755d76b557d55755bfb9eb5aeeb57ed5aeddaab55ad5bd575d5f7d5da75657bb7d76abff6fbddb77b7daf6eb76f6b2faf6df7beb5f7d7b5adae7ab556ab7b6dd7f5b35d7f5b77dbd6d675ad5abdaad6ba6dbbdaaa5ddade76d5dbedbdaeda6e55dd6a6dfbbe6bab3bbb55556dd77badeaaaaa5a55d5adaaaa7ebdd5aa766eebaab6aa6d77b5d67dbf5bfbeab5b76abf5abafa5b6db75aabaddd5777dd56edadb7d575bb54eb75f5ead77f7b7bd76eabad6adb6fd55f675defbad65aebabd6d5aa55ebaeb6fa7abb7e6bbab7eab5b67bbf765555ddba566bbd7bb5beafbcb76bf7b5afabaa5500b1b1dd91
2	\\xa4e3c2fd8ef3b4bd70e8233f85d7a9de0eaa994db6c6f45606d6e699f2fc5c72	\\x28b52ffd84388b000000750300be08001a001980b10900f73c178fc94430cbdd09214749f2be89039ec45d2010000e001300bdac6bdb783ed7c5bbe3ddf1ee783e0197061119dac65ef6decb635dec3d868b840a9c028a030d2232b48dbd4486b6b101a460f0b1184942568ae345494692404ec7724149080220002faa2d26
3	\\xb18c2bd8991cca11945e0342d5ced61e0d445eeb3cb2b6aa31139e220278bc63	\\x28b52ffd84381c000000e100003220320a2f5c0a5c2f0a3020300a3220320a2f2f0a2f2f0a3020300a6fde5114
4	\\x4244675cc4208339de851f7b1e705ae3e7b280e117daee48dc50ef75ca0d01cc	\\x28b52ffd843848000000a501008e04800b000bd011800637a5e4612f5803080007000700cea396201880b204cf71b8cd6d6e0b6aad651ccbe2046aa9b596338e0027fa56d9
6	\\xe0af858709d2068f6e064801e50fb5ed9bc26c96fc33858ec7b3f24879b6da9d	\\x28b52ffd8438760000001503006e070017001880a901365edb312bc8ecd9430d418425f93d81fa2ff014010e000b001300dbe542b3d936de1def8e7747b30917f6b2f75e1e6d63efbdb40475d24151d83830c0678118d84be3e061b0046440305a09e2a415825eea248844faa075001363f69e
7	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	\\x28b52ffd84383a000000650100ae0380090009e001d7fa3f343e6b01060006000500dbdce636e3086b188c632d0353cb9c7354e698738e0100dec4b6e0
\.
COPY _puzzleq.blob_use (batch_id, blob_id) FROM stdin;
1	1
1	2
1	3
2	4
3	4
4	6
5	7
\.
COPY _puzzleq.claim (pack_id, token, worker, alone, started_at, deadline) FROM stdin;
0dff5dbe-2f34-4851-a861-f97d2a4b00c4	54e77a18-1a5f-4ede-a5d1-37097ec680db	worker	f	2026-12-25 16:09:59.630507+00	2026-12-25 16:09:59.704158+00
\.
COPY _puzzleq.expected (batch_id, path, scan, sha256, blob_id, blob_offset, size, doubtful, input_keys, input_paths, input_ranks) FROM stdin;
1	match.ans	2	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	93	46	f	{match.in}	{match.in}	{0}
1	mismatch.out	2	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	93	46	f	{mismatch.in}	{mismatch.in}	{1}
1	orphan.ans	2	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	93	46	f	{orphan.in}	{orphan.in}	{0}
4	match.ans	1	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	6	72	46	f	{match.in}	{match.in}	{0}
\.
COPY _puzzleq.failed_try (file_id, try, worker, started_at, finished_at, cause, error) FROM stdin;
6145	1	worker	2026-12-25 16:09:59.082893+00	2026-12-25 16:09:59.093533+00	timeout	not solved within 1ns
6146	1	worker	2026-12-25 16:09:59.082893+00	2026-12-25 16:09:59.093533+00	timeout	not solved within 1ns
6145	2	worker	2026-12-25 16:09:59.330585+00	2026-12-25 16:09:59.332724+00	timeout	not solved within 1ns
6146	2	worker	2026-12-25 16:09:59.330585+00	2026-12-25 16:09:59.332724+00	timeout	not solved within 1ns
14337	1	worker	2026-12-25 16:09:59.634797+00	2026-12-25 16:09:59.636139+00	timeout	not solved within 10m0s
\.
COPY _puzzleq.file (id, size, blob_id, memory, work_ns, enqueued_at, pack_id, batch_id, version, scan, blob_offset, tries, attempts, is_current, kind_forced, kind, sha256, path, pair_key, expected_path, expected_sha256, expected_blob, expected_offset, expected_size) FROM stdin;
2	14	2	621190	141	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	caf\\xe9\\x0a.in	\N	\N	\N	\N	\N	\N
3	7	2	621190	140	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	72	0	0	t	f	maze	\\x374965052f86a7647133988a85a46d986d2c0bd44a7cab80ce320572e2a24f64	cut.in	\N	\N	\N	\N	\N	\N
4	134217729	\N	16384	0	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	0	0	0	t	f	\N	\N	huge.in	\N	\N	\N	\N	\N	\N
5	9101	1	641758	20677	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	0	0	0	t	f	maze	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	large.in	\N	\N	\N	\N	\N	\N
6	14	2	621190	141	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	\N	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	93	46
8	4	2	16384	0	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	79	0	0	t	f	\N	\\x0ccdb5a77ba5bf7687f2565a8ed97dfb9c1af45503c496fb646312239fab5101	nothing.in	\N	\N	\N	\N	\N	\N
9	10	2	621190	141	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	83	0	0	t	f	maze	\\x8c816b38432c8f630a21f88727259530ecf11b73c35d3eeaf3c2cbe957535dfd	unclosed.in	\N	\N	\N	\N	\N	\N
2049	14	3	621190	141	2026-12-25 16:09:58.907136+00	1b8e56f6-d1c7-4068-9e0b-75c182a47c35	1	1	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	added.in	\N	\N	\N	\N	\N	\N
2050	14	3	621190	141	2026-12-25 16:09:58.907136+00	1b8e56f6-d1c7-4068-9e0b-75c182a47c35	1	2	2	14	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	mismatch.in	\N	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	93	46
7	14	2	621190	141	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	58	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	mismatch.in	\N	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	93	46
4097	58	2	83854	722	2026-12-25 16:09:58.992201+00	83444259-0380-4291-9f81-a74a5a49f46f	1	2	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N
1	58	2	83854	722	2026-12-25 16:09:58.81105+00	e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	1	0	0	0	f	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N
6145	14	4	621190	141	2026-12-25 16:09:59.077243+00	6669eb5d-f654-4f3e-869e-ed2006164c6b	2	1	1	0	2	2	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	\N
6146	58	4	83854	722	2026-12-25 16:09:59.077243+00	ef89fa35-70bd-4578-9653-915a51c36f70	2	1	1	14	2	2	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	\N
8193	14	4	621190	141	2026-12-25 16:09:59.499356+00	89a10ff1-058c-447a-91de-ff3162232ae3	3	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	\N
8194	58	4	83854	722	2026-12-25 16:09:59.499356+00	89a10ff1-058c-447a-91de-ff3162232ae3	3	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	\N
10241	58	6	621703	291	2026-12-25 16:09:59.591078+00	4fefd360-3884-44a2-9ad0-13718add9246	4	1	1	0	0	0	t	t	maze	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N
10242	14	6	621190	141	2026-12-25 16:09:59.591078+00	4fefd360-3884-44a2-9ad0-13718add9246	4	1	1	58	0	0	t	t	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	\N	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	6	72	46
12289	58	7	83854	722	2026-12-25 16:09:59.626338+00	0dff5dbe-2f34-4851-a861-f97d2a4b00c4	5	1	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	claimed.in	\N	\N	\N	\N	\N	\N
14337	58	7	83854	722	2026-12-25 16:09:59.633136+00	1ff590a4-29c2-4212-ad6f-af377f7e5578	5	1	1	0	1	1	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	slow.in	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.game_answer (file_id, case_no, pair_no, width, height, x1, y1, x2, y2, segments) FROM stdin;
1	1	1	3	3	1	1	3	3	4
1	1	2	3	3	2	2	1	1	\N
4097	1	1	3	3	1	1	3	3	4
4097	1	2	3	3	2	2	1	1	\N
6146	1	1	3	3	1	1	3	3	4
6146	1	2	3	3	2	2	1	1	\N
\.
COPY _puzzleq.held (batch_id, path, pair_key, forced_kind, size, body) FROM stdin;
5	claimed.in.notes	claimed.in.notes		5	\\x746578740a
5	slow.in.notes	slow.in.notes		5	\\x746578740a
\.
COPY _puzzleq.installation (only_row, id) FROM stdin;
t	3d4feb77-5964-4cac-b3c3-bbf6ae78b597
\.
COPY _puzzleq.maze_answer (file_id, case_no, width, height, cycles, longest) FROM stdin;
2	1	2	2	1	4
5	1	100	90	829	540
6	1	2	2	1	4
7	1	2	2	1	4
9	1	2	2	1	4
2049	1	2	2	1	4
2050	1	2	2	0	0
\.
COPY _puzzleq.migration (id, version_id, is_applied, tstamp) FROM stdin;
1	0	t	2026-12-25 16:09:58.627205
2	1	t	2026-12-25 16:09:58.633157
3	2	t	2026-12-25 16:09:58.658188
4	3	t	2026-12-25 16:09:58.674546
5	4	t	2026-12-25 16:09:58.679435
\.
COPY _puzzleq.outcome (file_id, solve_ns, batch_id, cases, state, verdict, kind, cause, error, error_line, error_column, difference, warnings, problem_path) FROM stdin;
1	25698	1	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N
2	53671	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
3	3496	1	\N	invalid	\N	\N	\N	the file ends after 1 of the 2 rows of maze 1; is it cut short?	2	1	\N	\N	cut.in
4	60	1	\N	invalid	\N	\N	\N	the file is larger than the limit of 128 MiB	1	1	\N	\N	huge.in
5	32781	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
6	1102	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
7	761	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
8	510	1	0	solved	unchecked	\N	\N	\N	\N	\N	\N	\N	\N
9	1273	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	{"3:1: the file ends without \\"0 0\\"; is it cut short?"}	\N
2049	98735	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
2050	10570	1	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected 1 cycle, longest 4, got no cycles	\N	mismatch.in
4097	31860	1	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N
6145	\N	2	\N	failed	\N	\N	timeout	not solved within 1ns	\N	\N	\N	\N	a.in
6146	29556	2	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.pack (id, batch_id, first_file, last_file, state, priority, express, timeout_ns, max_attempts, attempts_used, losses, alone, dispatch, revision, created_at, not_before, worker, solver_version, started_at, finished_at, files, solved, invalid, failed, matched, mismatched, warned, causes, minority) FROM stdin;
89a10ff1-058c-447a-91de-ff3162232ae3	3	8193	8194	cancelled	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:59.499356+00	2026-12-25 16:09:59.499356+00	\N	\N	\N	2026-12-25 16:09:59.542767+00	2	0	0	0	0	0	0	\N	\N
4fefd360-3884-44a2-9ad0-13718add9246	4	10241	10242	open	low	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:59.591078+00	2026-12-25 16:09:59.591078+00	\N	\N	\N	\N	2	0	0	0	0	0	0	\N	\N
0dff5dbe-2f34-4851-a861-f97d2a4b00c4	5	12289	12289	open	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:59.626338+00	2026-12-25 16:09:59.626338+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	\N
1ff590a4-29c2-4212-ad6f-af377f7e5578	5	14337	14337	open	normal	t	600000000000	3	1	0	f	1	0	2026-12-25 16:09:59.636139+00	2026-12-25 16:10:00.229463+00	\N	\N	\N	\N	1	0	0	0	0	0	0	\N	\N
1b8e56f6-d1c7-4068-9e0b-75c182a47c35	1	2049	2050	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:58.907136+00	2026-12-25 16:09:58.907136+00	worker	1	2026-12-25 16:09:58.929524+00	2026-12-25 16:09:58.93369+00	2	2	0	0	0	1	0	\N	\N
e127a7ef-b7aa-4fe6-8a98-728bc5dd80d3	1	1	9	done	normal	t	600000000000	3	0	0	f	1	2	2026-12-25 16:09:58.81105+00	2026-12-25 16:09:58.81105+00	worker	1	2026-12-25 16:09:58.830016+00	2026-12-25 16:09:58.834856+00	7	5	2	0	1	0	1	\N	{6}
83444259-0380-4291-9f81-a74a5a49f46f	1	4097	4097	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:58.992201+00	2026-12-25 16:09:58.992201+00	worker	1	2026-12-25 16:09:59.014414+00	2026-12-25 16:09:59.019761+00	1	1	0	0	0	0	0	\N	\N
899e9d5a-7d50-4f0c-959f-29b10c1c82cf	2	6145	6146	done	normal	t	1	2	0	0	f	1	0	2026-12-25 16:09:59.077243+00	2026-12-25 16:09:59.077243+00	worker	1	2026-12-25 16:09:59.082893+00	2026-12-25 16:09:59.093533+00	0	0	0	0	0	0	0	\N	\N
6669eb5d-f654-4f3e-869e-ed2006164c6b	2	6145	6146	done	normal	t	1	2	1	0	f	1	1	2026-12-25 16:09:59.093533+00	2026-12-25 16:09:59.545859+00	worker	1	2026-12-25 16:09:59.330585+00	2026-12-25 16:09:59.332724+00	1	0	0	1	0	0	0	{"timeout": 1}	\N
ef89fa35-70bd-4578-9653-915a51c36f70	2	6146	6146	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:59.401339+00	2026-12-25 16:09:59.401339+00	worker	1	2026-12-25 16:09:59.431929+00	2026-12-25 16:09:59.441897+00	1	1	0	0	0	0	0	\N	\N
cf35cd11-6392-4f07-ad76-3469b75f9e1d	5	14337	14337	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 16:09:59.633136+00	2026-12-25 16:09:59.633136+00	worker	1	2026-12-25 16:09:59.634797+00	2026-12-25 16:09:59.636139+00	0	0	0	0	0	0	0	\N	\N
\.
COPY _puzzleq.pairing (batch_id, file_id, expected_path) FROM stdin;
\.
COPY _puzzleq.path_list (batch_id, first_file, kind, paths) FROM stdin;
1	1	maze	\\x28b52ffd04000102006361665c7865395c7830612e696e006375742e696e006c617267652e696e006d617463682e696e006d69736d617463682e696e00756e636c6f7365642e696e00f925c1cf
1	1		\\x28b52ffd0400990000687567652e696e006e6f7468696e672e696e0065693e0a
1	1	game	\\x28b52ffd0400490000626f6172642e696e00ea6d57aa
1	2049	maze	\\x28b52ffd040049000061646465642e696e005ab0ae04
2	6145	maze	\\x28b52ffd0400290000612e696e009d332548
2	6145	game	\\x28b52ffd0400290000622e696e000e174d2e
3	8193	game	\\x28b52ffd0400290000622e696e000e174d2e
3	8193	maze	\\x28b52ffd0400290000612e696e009d332548
4	10241	maze	\\x28b52ffd0400910000626f6172642e696e006d617463682e696e00ac545749
5	12289	game	\\x28b52ffd0400590000636c61696d65642e696e00f4b9441c
5	14337	game	\\x28b52ffd0400410000736c6f772e696e008872ee16
\.
COPY _puzzleq.skip (batch_id, path, scan, reason, unreadable) FROM stdin;
1	broken.zip	2	is a damaged or truncated zip; copy or download it again	t
1	solution.cpp	2	program code	f
1	orphan.ans	2	answer without an input	f
\.
COPY _puzzleq.worker (name, concurrency, started_at, deadline) FROM stdin;
worker	1	2026-12-25 16:09:59.625624+00	2026-12-25 16:09:59.704158+00
\.
SELECT pg_catalog.setval('_puzzleq.batch_id_seq', 5, true);
SELECT pg_catalog.setval('_puzzleq.blob_id_seq', 8, true);
SELECT pg_catalog.setval('_puzzleq.file_block', 14337, true);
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
