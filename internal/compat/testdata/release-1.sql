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
    INCREMENT BY 1024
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
1	finished		2026-12-25 10:59:59.712813+00	2026-12-25 11:00:00.844992+00	2	2	1	\N	\N
2	failed		2026-12-25 11:00:01.571589+00	2026-12-25 11:00:01.571589+00	1	1	1	\N	\N
3	cancelled		2026-12-25 11:00:02.681425+00	2026-12-25 11:00:02.681425+00	1	1	1	\N	\N
4	waiting		2026-12-25 11:00:03.124865+00	2026-12-25 11:00:03.124865+00	1	1	1	\N	\N
5	interrupted		2026-12-25 11:00:03.385043+00	2026-12-25 11:00:03.385043+00	1	0	\N	\N	\N
\.
COPY _puzzleq.blob (id, sha256, body) FROM stdin;
1	\\x7efcf2399d4bb755ec95d587e770178c4c341cf70085bbcd47b8eb3e2c042cf6	\\x28b52ffd040065010012c3070bd01100042525ef612f580320188071a835eea9b5967bc7a12cefcd8cb204030031f92f667117ce08a979c072
2	\\x599990bb45f7e8ced35ac4f3b25e3cf5c5704a0217d4bae77e5307cc6cc3f8ae	\\x28b52ffd04005102003220320a2f5c0a5c2f0a3020300a3020300a3220320a2f5c0a5c2f0a4d617a652023313a0a31204379636c65733b20746865206c6f6e6765737420686173206c656e67746820342e0a0a658da45f
3	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	\\x28b52ffd648d220541004251120bc001026375ef5f910ab8018910b9b7ba5772d7acaa6dd9d66ab56bf5aadeea67956649559d5a55ad4fdd935a4acd3bb5d3c964cb7e6be5dae94acbeceffc6fbbf6ae6af5441022808516a843ee1640d10fe3110080806052b35b663513c082021f8f73560200932dd0d93e472c02ee48e940f982e10ba10f94874a0b03273292d05290f0913dbe32a6cb08202f417c85422bdd92c310551041596475ed8fe3edb7cd33b54009fe14550ac524097ebe1d48d5889e46f857374d249da8d606709449ada5e3ef6801add50c50f0cfc757878ad38b991d74e5f4ed25025d0e19dda87151266787ac4cbdb35ec0aa94f3a274b6b6f98acbcc98578dd0972c722292bb9975fb0041e876bb7b2bb9f6b8c49692570270836fe5e68a936f8774557f118e5801f3e59768435d2d11cac65709a1a974813074de19f9b3c0dde7d29079490f813f952e9dfb5f3a9c822b454c2c5a1243768ee4fda24cdd706383829b40dbb50250709d256f07291fa906b231c46dfb0d5055c59966b68c93a9663b2419cb6a2ae20fb79bbd4b9882e7ad375d805ddec2535a9c9a7abacae567cab3d6479db831fdec4b21468df2bbc8c37496bfca31dd7244832ad8fab1d6046e09ac536aa62bf730798056d1e37d28fbf197618b5e55f63fc56dac9d77211871c9dfc15522b8f2c255d8b2816401f1d4369ef0730ed74fa070c59a17459cacf779aafbdafb1d3b125e212aa2abe31159e21010dc2768b710a817928d72c56eacaaea305701a7ec9a3d065944c1b8e740ec600b9ea17c31848de6a8eb50c3ccdf134b077b824c7bd48df4f9aa4827b1ae03b9af4b38b3f175be21ac04f7e3ccf1089d3b0879642f63b3d41989d2e66a65c50e09caa83485d71d636c429ae51adda8c1a4c2b4fad53f2890dd78c04a1b4b98166eb558ecba336901d7c8520340c2544a746eca6ab65a3e9438440d6c966d3ce30e81de2377fb973049198f8eecfe8b6be90fd38906d55ab42e64b3bb19e824eab1cb1de297c008831e64e08c486dae3d89e6c929836f46b0a474a55a3f666a97b3e5291d165c652287b42b81a58880622c7c10378ea145588cefe62b7065205abb49a13180f258f4a15794bc502edf19197ae5ab0663fc1bdd0e3a51dd4d913b7a25ec35dfac8f07535e4a56e83c22e604c19647c0e36b5e848dd64be89ec78e0816f2f424115f6656bb7468d1c452e0b08ef9c1ddab94b42dc2943b4617ea47e2c2c0536403dde59720185d1a28b512be535aa5003f4a25a72c3249c48a7363b34ebb5e3a1243ebac0365b6ddf286cb795a5ec76524409f2e301b0c232ee66762002fc22f83fe4e651828be5151c2d404c1c8c191734b3d2d619c3546fa344361a0bf1d8aa030b956410aade4acfde9bcc48653a39d057296287287749e66886147caff46b3354d4c7b619ff7fb54ffeee33e48a80820f5887276c2d54a504f90c46a6db36abb15d01975094e164f449abbd075e5f0c12322b2bd31a9dd4051643198df4643c6711da62c5f3e4d513401315674f7a11335d7e3229e945a9b8452fc126dcff9bd833175399ea72ac59316849c70f7ebb5245d53c30cdee2939b1b03d47f4c49dd57a9170ae969e425a826482391f5741b185a36a073e5f198d30c59233e12bb16edb2532b8c72840ffc68d0867e27c68801eab7260d9fb61a140daa787393548d473972811767f16361a387ef3d89fe9e8df411f5ac2d566a587784b6bf5152ba11ffedbc3dd10eda9e0f92d0f98ad6240b92a32bcc748e5b763b0ba8db9129389daec1857c881b4c387f89fa89f0b6a9fc1ac9e4255b01ca241cfdc5df0c6016a1ba1b48216efc98677d51ec73a1baf6cc0dd540a8134211e7746b3d419352c18d3098c836db482109837c0875920556719d328ce41f619383315f2610c00ecca07cb12035de8d3034e19a64eeb44733ee64550a36a4ae40f77ad90fa6f0999cbc09eda6d7441e012536c3c3139e6b91c136210075b07d196d9d82525a25b4a6a84ab6c775f9eb6af06c45eda0458d064401f026474ba91842c0952f100d916e2937394d7d57af2692669089d3f95f00938f131f0423e0b2fad944015fee43f85a60f8c2d0f683caf7c1805c363cf9bc361bff23f404ca3e9f21f70a08b05a1681bb5a7282b96c60ba3158cabc217ba14c55a215fac652f8da455ab5c78199c0e2845f3261bf14545cbe13936bdb5354b135c545dbf0539b89429a25a960e004d081ac88d8e30702995a1c19def73a51627ea577b0be661b3915c6d932f496d116be4e9104b06d222e817bc1bc26110ee1c56f2ad8b6cec3256ec322b3c604e0a6ec04bc7a23a1de3b026866fb64aead5e52a6ad140181885be3099e2408e06b0e098cd91b8f9714c82f1c812c57ea4218145b7aa1ec800b95f5138bad4b12917d4e28b3d647f57e9cd5270466f148301788f647c3d5f8f880f2079e32a8384bcb6f65f860a21da7e433f64925b7cc17ab33830775e51d35c345d71c6a1c99df1af354b3f3c92598f48ae85b8a51007fd6956ddf64508808b454262b92e9825a37fb7af862428bef2c4af98a9eb5f6793261ab5e93c3f8437f30ada93ca1751fc10d49a020d85caadaca9b4ed03c50c03cded028d5072b25db33091e28bc0832c1f82fbb325012113ce2955907929e5e91a741b2f7be145b0f6707c536ab3ca24bb0b2d4f557b76a29a601f5556abc8b3d2849e13944c269304dd1d3e4e118af001984581041fc6a808b35fb2cce3c97add8c117585ff47b53a23683112f8edef4480a9170f211c8d7e116c1c76041388e5f9bf862d9d0e7b6609436f6e224c9cac7cf3436973983fec3fb3536e1889400397a42352cb0db1d7a67c35b14756e0c0cd43e31f4ca3a01e2c503e2d3bfdf8396542e715b6b85314aef11ef43ebc33adb79d89e4a48fdb1b1dd91
4	\\xb18c2bd8991cca11945e0342d5ced61e0d445eeb3cb2b6aa31139e220278bc63	\\x28b52ffd0400e100003220320a2f5c0a5c2f0a3020300a3220320a2f2f0a2f2f0a3020300a6fde5114
5	\\x4244675cc4208339de851f7b1e705ae3e7b280e117daee48dc50ef75ca0d01cc	\\x28b52ffd04005501006203080bd01100042525ef612f58036a8d7b6aade5de7128cb7b33a32c6a0982011847020406c574774c27fa56d9
7	\\xe0af858709d2068f6e064801e50fb5ed9bc26c96fc33858ec7b3f24879b6da9d	\\x28b52ffd0400bd02004246131890a709d488454444b2813f808e1118b79d32115e8d3b33072d20305a48926975a0974a2439a413ad072a930141f82ab8e24c1c85dad662d428c5b1b69dde57dbb6adf78d63cde6fbce39359b020406c5743b231363f69e
8	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	\\x28b52ffd040015010082020609e0213046fa13110c0ce6845ae69ca3d630b8b75644b817020406c5743b23dec4b6e0
\.
COPY _puzzleq.blob_use (batch_id, blob_id) FROM stdin;
1	1
1	2
1	3
1	4
2	5
3	5
4	7
5	8
\.
COPY _puzzleq.claim (pack_id, token, worker, alone, started_at, deadline) FROM stdin;
0c62e9da-5875-42a0-91b4-a6bc04c37417	cea04631-dc77-4901-bc73-3199a97eee09	worker	f	2026-12-25 11:00:03.438669+00	2026-12-25 11:00:03.668352+00
\.
COPY _puzzleq.expected (batch_id, path, scan, sha256, blob_id, blob_offset, size, doubtful, input_keys, input_paths, input_ranks) FROM stdin;
1	match.ans	2	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	28	46	f	{match.in}	{match.in}	{0}
1	mismatch.out	2	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	28	46	f	{mismatch.in}	{mismatch.in}	{1}
1	orphan.ans	2	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	28	46	f	{orphan.in}	{orphan.in}	{0}
4	match.ans	1	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	72	46	f	{match.in}	{match.in}	{0}
\.
COPY _puzzleq.failed_try (file_id, try, worker, started_at, finished_at, cause, error) FROM stdin;
4097	1	worker	2026-12-25 11:00:01.702005+00	2026-12-25 11:00:01.71916+00	timeout	not solved within 1ns
4098	1	worker	2026-12-25 11:00:01.702005+00	2026-12-25 11:00:01.71916+00	timeout	not solved within 1ns
4097	2	worker	2026-12-25 11:00:02.130283+00	2026-12-25 11:00:02.156094+00	timeout	not solved within 1ns
4098	2	worker	2026-12-25 11:00:02.130283+00	2026-12-25 11:00:02.156094+00	timeout	not solved within 1ns
8193	1	worker	2026-12-25 11:00:03.451059+00	2026-12-25 11:00:03.455324+00	timeout	not solved within 10m0s
\.
COPY _puzzleq.file (id, size, blob_id, memory, work_ns, enqueued_at, pack_id, batch_id, version, scan, blob_offset, tries, attempts, is_current, kind_forced, kind, sha256, path, pair_key, expected_path, expected_sha256, expected_blob, expected_offset, expected_size) FROM stdin;
2	14	1	621190	141	2026-12-25 11:00:00.269599+00	15533d99-86df-4d2f-afbb-e4c071771564	1	1	1	58	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	caf\\xe9\\x0a.in	\N	\N	\N	\N	\N	\N
3	7	1	621190	140	2026-12-25 11:00:00.269599+00	15533d99-86df-4d2f-afbb-e4c071771564	1	1	1	72	0	0	t	f	maze	\\x374965052f86a7647133988a85a46d986d2c0bd44a7cab80ce320572e2a24f64	cut.in	\N	\N	\N	\N	\N	\N
4	134217729	\N	16384	0	2026-12-25 11:00:00.269599+00	15533d99-86df-4d2f-afbb-e4c071771564	1	1	1	0	0	0	t	f	\N	\N	huge.in	\N	\N	\N	\N	\N	\N
1025	9101	3	641758	20677	2026-12-25 11:00:00.54217+00	ed402772-2a9d-4c4c-b924-ca70d616f266	1	1	1	0	0	0	t	f	maze	\\x950d8841ef3b9c069ca8fd084c808ea11bb6a2c64af3ce90379a3928ee8f562f	large.in	\N	\N	\N	\N	\N	\N
1026	14	2	621190	141	2026-12-25 11:00:00.54217+00	ed402772-2a9d-4c4c-b924-ca70d616f266	1	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	\N	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	28	46
1028	4	2	16384	0	2026-12-25 11:00:00.54217+00	ed402772-2a9d-4c4c-b924-ca70d616f266	1	1	1	14	0	0	t	f	\N	\\x0ccdb5a77ba5bf7687f2565a8ed97dfb9c1af45503c496fb646312239fab5101	nothing.in	\N	\N	\N	\N	\N	\N
1029	10	2	621190	141	2026-12-25 11:00:00.54217+00	ed402772-2a9d-4c4c-b924-ca70d616f266	1	1	1	18	0	0	t	f	maze	\\x8c816b38432c8f630a21f88727259530ecf11b73c35d3eeaf3c2cbe957535dfd	unclosed.in	\N	\N	\N	\N	\N	\N
2049	14	4	621190	141	2026-12-25 11:00:00.906956+00	0b8d06da-5d31-48db-a49e-8e40a9ce7cdb	1	1	2	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	added.in	\N	\N	\N	\N	\N	\N
2050	14	4	621190	141	2026-12-25 11:00:00.906956+00	0b8d06da-5d31-48db-a49e-8e40a9ce7cdb	1	2	2	14	0	0	t	f	maze	\\x4def0dfc08a71ae8aa80a2bb001bc64a0c1f66553b203b6b83f5be93f9e195b7	mismatch.in	\N	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	28	46
1027	14	2	621190	141	2026-12-25 11:00:00.54217+00	ed402772-2a9d-4c4c-b924-ca70d616f266	1	1	1	0	0	0	f	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	mismatch.in	\N	mismatch.out	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	2	28	46
3073	58	1	83854	722	2026-12-25 11:00:01.295319+00	b0421467-a31a-4af1-8ae9-e632e29759a3	1	2	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N
1	58	1	83854	722	2026-12-25 11:00:00.269599+00	15533d99-86df-4d2f-afbb-e4c071771564	1	1	1	0	0	0	f	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N
4097	14	5	621190	141	2026-12-25 11:00:01.637712+00	ffa322cf-5c98-4997-b8c3-6ef9d668e2a1	2	1	1	0	2	2	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	\N
4098	58	5	83854	722	2026-12-25 11:00:01.637712+00	cf983c87-70c7-4fcb-b3ce-f83093b4650a	2	1	1	14	2	2	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	\N
5121	14	5	621190	141	2026-12-25 11:00:02.729797+00	f4698ac7-88a3-442f-89d9-1bb61a60ecd4	3	1	1	0	0	0	t	f	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	a.in	\N	\N	\N	\N	\N	\N
5122	58	5	83854	722	2026-12-25 11:00:02.729797+00	f4698ac7-88a3-442f-89d9-1bb61a60ecd4	3	1	1	14	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	b.in	\N	\N	\N	\N	\N	\N
6145	58	7	621703	291	2026-12-25 11:00:03.149826+00	2a09b1c7-a0db-489f-82d3-9e37c23e2e4c	4	1	1	0	0	0	t	t	maze	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	board.in	\N	\N	\N	\N	\N	\N
6146	14	7	621190	141	2026-12-25 11:00:03.149826+00	2a09b1c7-a0db-489f-82d3-9e37c23e2e4c	4	1	1	58	0	0	t	t	maze	\\xb149c47217cb8be82890a1b045565ba4647d38165cd68c8304ef687a77fbd91f	match.in	\N	match.ans	\\xb00b7bfc510a976660ed458107db74b347fefc63c2fab6f7ac8f203b06c43039	7	72	46
7169	58	8	83854	722	2026-12-25 11:00:03.42213+00	0c62e9da-5875-42a0-91b4-a6bc04c37417	5	1	1	0	0	0	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	claimed.in	\N	\N	\N	\N	\N	\N
8193	58	8	83854	722	2026-12-25 11:00:03.447374+00	99245a78-8300-4aea-96c8-9ac3ec1664d0	5	1	1	0	1	1	t	f	game	\\xab80905f6d46f15eba6c0893bc29c5b9e4ed39bbfb4326bca4a86065c17c1379	slow.in	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.game_answer (file_id, case_no, pair_no, width, height, x1, y1, x2, y2, segments) FROM stdin;
1	1	1	3	3	1	1	3	3	4
1	1	2	3	3	2	2	1	1	\N
3073	1	1	3	3	1	1	3	3	4
3073	1	2	3	3	2	2	1	1	\N
4098	1	1	3	3	1	1	3	3	4
4098	1	2	3	3	2	2	1	1	\N
\.
COPY _puzzleq.held (batch_id, path, pair_key, forced_kind, size, body) FROM stdin;
5	claimed.in.notes	claimed.in.notes		5	\\x746578740a
5	slow.in.notes	slow.in.notes		5	\\x746578740a
\.
COPY _puzzleq.installation (only_row, id) FROM stdin;
t	55e7317b-a0be-4160-8af5-870844f7975c
\.
COPY _puzzleq.maze_answer (file_id, case_no, width, height, cycles, longest) FROM stdin;
2	1	2	2	1	4
1025	1	100	90	829	540
1026	1	2	2	1	4
1027	1	2	2	1	4
1029	1	2	2	1	4
2049	1	2	2	1	4
2050	1	2	2	0	0
\.
COPY _puzzleq.migration (id, version_id, is_applied, tstamp) FROM stdin;
1	0	t	2026-12-25 10:59:59.505908
2	1	t	2026-12-25 10:59:59.521736
3	2	t	2026-12-25 10:59:59.617363
4	3	t	2026-12-25 10:59:59.670944
5	4	t	2026-12-25 10:59:59.686861
\.
COPY _puzzleq.outcome (file_id, solve_ns, batch_id, cases, state, verdict, kind, cause, error, error_line, error_column, difference, warnings, problem_path) FROM stdin;
1	21252	1	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N
2	27482	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
3	3906	1	\N	invalid	\N	\N	\N	the file ends after 1 of the 2 rows of maze 1; is it cut short?	2	1	\N	\N	cut.in
4	90	1	\N	invalid	\N	\N	\N	the file is larger than the limit of 128 MiB	1	1	\N	\N	huge.in
1025	50325	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
1026	1723	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
1027	1012	1	1	solved	match	maze	\N	\N	\N	\N	\N	\N	\N
1028	691	1	0	solved	unchecked	\N	\N	\N	\N	\N	\N	\N	\N
1029	1302	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	{"3:1: the file ends without \\"0 0\\"; is it cut short?"}	\N
2049	47171	1	1	solved	unchecked	maze	\N	\N	\N	\N	\N	\N	\N
2050	1763	1	1	solved	mismatch	maze	\N	\N	\N	\N	maze 1: expected 1 cycle, longest 4, got no cycles	\N	mismatch.in
3073	36074	1	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N
4097	\N	2	\N	failed	\N	\N	timeout	not solved within 1ns	\N	\N	\N	\N	a.in
4098	26990	2	2	solved	unchecked	game	\N	\N	\N	\N	\N	\N	\N
\.
COPY _puzzleq.pack (id, batch_id, first_file, last_file, state, priority, express, timeout_ns, max_attempts, attempts_used, losses, alone, dispatch, revision, created_at, not_before, worker, solver_version, started_at, finished_at, files, solved, invalid, failed, matched, mismatched, warned) FROM stdin;
f4698ac7-88a3-442f-89d9-1bb61a60ecd4	3	5121	5122	cancelled	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:02.729797+00	2026-12-25 11:00:02.729797+00	\N	\N	\N	2026-12-25 11:00:03.007233+00	2	0	0	0	0	0	0
2a09b1c7-a0db-489f-82d3-9e37c23e2e4c	4	6145	6146	open	low	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:03.149826+00	2026-12-25 11:00:03.149826+00	\N	\N	\N	\N	2	0	0	0	0	0	0
0c62e9da-5875-42a0-91b4-a6bc04c37417	5	7169	7169	open	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:03.42213+00	2026-12-25 11:00:03.42213+00	\N	\N	\N	\N	1	0	0	0	0	0	0
99245a78-8300-4aea-96c8-9ac3ec1664d0	5	8193	8193	open	normal	t	600000000000	3	1	0	f	1	0	2026-12-25 11:00:03.455324+00	2026-12-25 11:00:03.954318+00	\N	\N	\N	\N	1	0	0	0	0	0	0
ed402772-2a9d-4c4c-b924-ca70d616f266	1	1025	1029	done	normal	t	600000000000	3	0	0	f	1	1	2026-12-25 11:00:00.54217+00	2026-12-25 11:00:00.54217+00	worker	1	2026-12-25 11:00:00.569044+00	2026-12-25 11:00:00.598838+00	4	4	0	0	1	0	1
0b8d06da-5d31-48db-a49e-8e40a9ce7cdb	1	2049	2050	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:00.906956+00	2026-12-25 11:00:00.906956+00	worker	1	2026-12-25 11:00:01.013072+00	2026-12-25 11:00:01.037443+00	2	2	0	0	0	1	0
15533d99-86df-4d2f-afbb-e4c071771564	1	1	4	done	normal	t	600000000000	3	0	0	f	1	1	2026-12-25 11:00:00.269599+00	2026-12-25 11:00:00.269599+00	worker	1	2026-12-25 11:00:00.339932+00	2026-12-25 11:00:00.36126+00	3	1	2	0	0	0	0
b0421467-a31a-4af1-8ae9-e632e29759a3	1	3073	3073	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:01.295319+00	2026-12-25 11:00:01.295319+00	worker	1	2026-12-25 11:00:01.390463+00	2026-12-25 11:00:01.416383+00	1	1	0	0	0	0	0
07b5d0cb-57fa-441d-867c-145d4fe3616d	2	4097	4098	done	normal	t	1	2	0	0	f	1	0	2026-12-25 11:00:01.637712+00	2026-12-25 11:00:01.637712+00	worker	1	2026-12-25 11:00:01.702005+00	2026-12-25 11:00:01.71916+00	0	0	0	0	0	0	0
ffa322cf-5c98-4997-b8c3-6ef9d668e2a1	2	4097	4098	done	normal	t	1	2	1	0	f	1	1	2026-12-25 11:00:01.71916+00	2026-12-25 11:00:02.15111+00	worker	1	2026-12-25 11:00:02.130283+00	2026-12-25 11:00:02.156094+00	1	0	0	1	0	0	0
cf983c87-70c7-4fcb-b3ce-f83093b4650a	2	4098	4098	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:02.353788+00	2026-12-25 11:00:02.353788+00	worker	1	2026-12-25 11:00:02.444111+00	2026-12-25 11:00:02.462849+00	1	1	0	0	0	0	0
b365d684-888b-4cec-bacf-77cda42c9f3a	5	8193	8193	done	normal	t	600000000000	3	0	0	f	1	0	2026-12-25 11:00:03.447374+00	2026-12-25 11:00:03.447374+00	worker	1	2026-12-25 11:00:03.451059+00	2026-12-25 11:00:03.455324+00	0	0	0	0	0	0	0
\.
COPY _puzzleq.pairing (batch_id, file_id, expected_path) FROM stdin;
\.
COPY _puzzleq.skip (batch_id, path, scan, reason, unreadable) FROM stdin;
1	broken.zip	2	is a damaged or truncated zip; copy or download it again	t
1	solution.cpp	2	program code	f
1	orphan.ans	2	answer without an input	f
\.
COPY _puzzleq.worker (name, concurrency, started_at, deadline) FROM stdin;
worker	1	2026-12-25 11:00:03.418528+00	2026-12-25 11:00:03.668352+00
\.
SELECT pg_catalog.setval('_puzzleq.batch_id_seq', 5, true);
SELECT pg_catalog.setval('_puzzleq.blob_id_seq', 9, true);
SELECT pg_catalog.setval('_puzzleq.file_block', 8193, true);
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
ALTER TABLE ONLY _puzzleq.skip
    ADD CONSTRAINT skip_pkey PRIMARY KEY (batch_id, path);
ALTER TABLE ONLY _puzzleq.worker
    ADD CONSTRAINT worker_pkey PRIMARY KEY (name);
CREATE INDEX blob_use_blob_id_idx ON _puzzleq.blob_use USING btree (blob_id);
CREATE INDEX outcome_failed ON _puzzleq.outcome USING btree (batch_id, cause, problem_path) WHERE ((problem_path IS NOT NULL) AND (state = 'failed'::text));
CREATE INDEX outcome_problem ON _puzzleq.outcome USING btree (batch_id, problem_path) WHERE (problem_path IS NOT NULL);
CREATE INDEX pack_batch_id_idx ON _puzzleq.pack USING btree (batch_id);
CREATE INDEX pack_open ON _puzzleq.pack USING btree (batch_id) WHERE (state = 'open'::text);
CREATE INDEX skip_unreadable ON _puzzleq.skip USING btree (batch_id) WHERE unreadable;
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
ALTER TABLE ONLY _puzzleq.blob_use
    ADD CONSTRAINT blob_use_blob_id_fkey FOREIGN KEY (blob_id) REFERENCES _puzzleq.blob(id);
ALTER TABLE ONLY _puzzleq.pack
    ADD CONSTRAINT pack_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES _puzzleq.batch(id);
