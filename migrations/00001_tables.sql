-- The private tables. The schema _puzzleq exists already: it holds goose's own table.
--
-- Tables with a row per file have no foreign keys, since a check per row would
-- cost more than the row. Package store writes and deletes them together.

-- +goose Up

-- Queue names carry this id, so that installations can share a Redis.
CREATE TABLE _puzzleq.installation (
    only_row boolean PRIMARY KEY DEFAULT true CONSTRAINT one_installation CHECK (only_row),
    id       uuid NOT NULL DEFAULT gen_random_uuid()
);
INSERT INTO _puzzleq.installation DEFAULT VALUES;

-- A scan is one pass of a producer over a batch's sources.
CREATE TABLE _puzzleq.batch (
    id                integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name              text COLLATE "C" UNIQUE, -- NULL once prune has begun
    origin            text NOT NULL,           -- the absolute source path; empty for a stream
    created_at        timestamptz NOT NULL DEFAULT now(),
    scanned_at        timestamptz NOT NULL DEFAULT now(),
    scan              integer NOT NULL DEFAULT 0,
    sealed_scan       integer NOT NULL DEFAULT 0,
    first_sealed_scan integer,
    producer          uuid,
    lease_until       timestamptz,
    CONSTRAINT lease_has_producer CHECK ((producer IS NULL) = (lease_until IS NULL))
);

-- One large file, or the small files of one pack end to end, as a zstd frame.
CREATE TABLE _puzzleq.blob (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sha256 bytea NOT NULL UNIQUE, -- of the bytes before compression
    body   bytea NOT NULL
);
ALTER TABLE _puzzleq.blob ALTER body SET STORAGE EXTERNAL;

CREATE TABLE _puzzleq.blob_use (
    batch_id integer REFERENCES _puzzleq.batch,
    blob_id  bigint REFERENCES _puzzleq.blob,
    PRIMARY KEY (batch_id, blob_id)
);
CREATE INDEX ON _puzzleq.blob_use (blob_id);

-- A pack's members are the files from first_file to last_file that point at it.
CREATE TABLE _puzzleq.pack (
    id             uuid PRIMARY KEY,
    batch_id       integer NOT NULL REFERENCES _puzzleq.batch,
    first_file     bigint NOT NULL,
    last_file      bigint NOT NULL,
    state          text NOT NULL DEFAULT 'open'
                   CONSTRAINT known_pack_state CHECK (state IN ('open', 'done', 'cancelled')),
    priority       text NOT NULL CONSTRAINT known_priority CHECK (priority IN ('high', 'normal', 'low')),
    express        boolean NOT NULL,
    timeout_ns     bigint NOT NULL CONSTRAINT positive_timeout CHECK (timeout_ns > 0),
    max_attempts   integer NOT NULL,
    attempts_used  integer NOT NULL DEFAULT 0,
    losses         integer NOT NULL DEFAULT 0,     -- claims that lapsed
    alone          boolean NOT NULL DEFAULT false, -- suspected of killing workers
    dispatch       integer NOT NULL DEFAULT 1,
    revision       integer NOT NULL DEFAULT 0,     -- raised when a member changes under a worker
    created_at     timestamptz NOT NULL DEFAULT now(),
    not_before     timestamptz NOT NULL DEFAULT now(),
    worker         text,
    solver_version text,
    started_at     timestamptz,
    finished_at    timestamptz,
    -- Counts of the members that are current versions. A batch's are their sums.
    files          integer NOT NULL DEFAULT 0,
    solved         integer NOT NULL DEFAULT 0,
    invalid        integer NOT NULL DEFAULT 0,
    failed         integer NOT NULL DEFAULT 0,
    matched        integer NOT NULL DEFAULT 0,
    mismatched     integer NOT NULL DEFAULT 0,
    warned         integer NOT NULL DEFAULT 0,
    causes         jsonb,    -- the failed by cause, as {"timeout": 2}; NULL for none
    minority       bigint[], -- ids of the matched, or of the unchecked if those are fewer; NULL for none
    CONSTRAINT open_pack_has_attempts CHECK (state <> 'open' OR attempts_used < max_attempts),
    CONSTRAINT closed_pack_has_time CHECK ((state = 'open') = (finished_at IS NULL))
);
CREATE INDEX ON _puzzleq.pack (batch_id);
CREATE INDEX pack_open ON _puzzleq.pack (batch_id) WHERE state = 'open';

-- Apart from its pack, so that a worker can renew it during its own long commit.
CREATE TABLE _puzzleq.claim (
    pack_id    uuid PRIMARY KEY,
    token      uuid NOT NULL,
    worker     text NOT NULL,
    alone      boolean NOT NULL DEFAULT false, -- nothing else runs in the worker
    started_at timestamptz NOT NULL DEFAULT now(),
    deadline   timestamptz NOT NULL
);

CREATE TABLE _puzzleq.worker (
    name        text PRIMARY KEY,
    concurrency integer NOT NULL,
    started_at  timestamptz NOT NULL DEFAULT now(),
    deadline    timestamptz NOT NULL
);

-- One version of a path. A pack takes its members' ids from one block.
CREATE SEQUENCE _puzzleq.file_block INCREMENT 2048;
CREATE TABLE _puzzleq.file (
    id              bigint PRIMARY KEY,
    size            bigint NOT NULL,
    blob_id         bigint,          -- NULL, like sha256, for a file over the size limit
    memory          bigint NOT NULL, -- estimates of what solving takes
    work_ns         bigint NOT NULL,
    enqueued_at     timestamptz NOT NULL DEFAULT now(),
    pack_id         uuid NOT NULL,
    batch_id        integer NOT NULL,
    version         integer NOT NULL,
    scan            integer NOT NULL,
    blob_offset     integer NOT NULL,
    tries           integer NOT NULL DEFAULT 0, -- its rows in failed_try
    attempts        integer NOT NULL DEFAULT 0, -- those that counted
    is_current      boolean NOT NULL DEFAULT true,
    kind_forced     boolean NOT NULL,
    kind            text,
    sha256          bytea,
    path            text COLLATE "C" NOT NULL,
    pair_key        text COLLATE "C", -- NULL where it equals path
    expected_path   text COLLATE "C",
    expected_sha256 bytea,
    expected_blob   bigint,
    expected_offset integer,
    expected_size   bigint,
    CONSTRAINT file_by_path UNIQUE (batch_id, path, version)
);

-- For searches: the paths of one kind that a chunk brought, each ended by a NUL, as a zstd frame.
CREATE TABLE _puzzleq.path_list (
    batch_id   integer,
    first_file bigint, -- of the chunk
    kind       text,   -- empty where it is unknown
    paths      bytea NOT NULL,
    PRIMARY KEY (batch_id, first_file, kind)
);
ALTER TABLE _puzzleq.path_list ALTER paths SET STORAGE EXTERNAL;

-- The primary key is the last guard of "recorded once".
CREATE TABLE _puzzleq.outcome (
    file_id      bigint PRIMARY KEY,
    solve_ns     bigint,
    batch_id     integer NOT NULL,
    cases        integer,
    state        text NOT NULL CONSTRAINT known_state CHECK (state IN ('solved', 'invalid', 'failed')),
    verdict      text,
    kind         text,
    cause        text,
    error        text,
    error_line   integer,
    error_column integer,
    difference   text,
    warnings     text[],
    problem_path text COLLATE "C", -- set while a current version is invalid, failed or a mismatch
    CONSTRAINT verdict_when_solved CHECK ((state = 'solved') = (verdict IS NOT NULL))
);
CREATE INDEX outcome_problem ON _puzzleq.outcome (batch_id, problem_path) WHERE problem_path IS NOT NULL;
CREATE INDEX outcome_failed ON _puzzleq.outcome (batch_id, cause, problem_path)
    WHERE problem_path IS NOT NULL AND state = 'failed';
CREATE INDEX outcome_warned ON _puzzleq.outcome (file_id) WHERE warnings IS NOT NULL;

-- A try that ended in an answer needs no row: its outcome and pack describe it.
CREATE TABLE _puzzleq.failed_try (
    file_id     bigint,
    try         integer,
    worker      text NOT NULL,
    started_at  timestamptz NOT NULL,
    finished_at timestamptz NOT NULL DEFAULT now(),
    cause       text NOT NULL
                CONSTRAINT known_cause CHECK (cause IN ('timeout', 'panic', 'crash', 'damaged', 'lost')),
    error       text NOT NULL,
    PRIMARY KEY (file_id, try)
);

-- A file named like an expected answer, with the inputs that its name points at.
CREATE TABLE _puzzleq.expected (
    batch_id    integer,
    path        text COLLATE "C",
    scan        integer NOT NULL,           -- the last scan that saw it
    sha256      bytea NOT NULL,
    blob_id     bigint NOT NULL,
    blob_offset integer NOT NULL,
    size        bigint NOT NULL,
    doubtful    boolean NOT NULL,           -- only a word in its name suggests an answer
    input_keys  text[] COLLATE "C" NOT NULL,
    input_paths text[] COLLATE "C" NOT NULL,
    input_ranks integer[] NOT NULL,
    PRIMARY KEY (batch_id, path)
);

-- A file that is an input only if an answer turns out to point at it. The seal decides.
CREATE TABLE _puzzleq.held (
    batch_id    integer,
    path        text COLLATE "C",
    pair_key    text COLLATE "C" NOT NULL,
    forced_kind text NOT NULL,
    size        bigint NOT NULL,
    body        bytea, -- NULL over the size limit
    PRIMARY KEY (batch_id, path)
);

-- The seal's work list: files whose best answer is not the one they carry.
CREATE TABLE _puzzleq.pairing (
    batch_id      integer,
    file_id       bigint,
    expected_path text COLLATE "C",
    PRIMARY KEY (batch_id, file_id)
);

CREATE TABLE _puzzleq.skip (
    batch_id   integer,
    path       text COLLATE "C",
    scan       integer NOT NULL, -- the last scan that passed it over
    reason     text NOT NULL,
    unreadable boolean NOT NULL,
    PRIMARY KEY (batch_id, path)
);
CREATE INDEX skip_unreadable ON _puzzleq.skip (batch_id) WHERE unreadable;
