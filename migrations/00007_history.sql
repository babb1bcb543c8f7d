-- What it takes to say when and why a file changed: runs, the end of each version, and
-- what was changed in place. Of the files, only those with several versions are written to.

-- +goose Up

CREATE TABLE _puzzleq.run (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    batch_id    integer NOT NULL REFERENCES _puzzleq.batch,
    command     text NOT NULL CONSTRAINT known_command CHECK (command IN ('run', 'enqueue', 'retry', 'cancel')),
    started_by  text NOT NULL,
    sources     text[],
    note        text,
    started_at  timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    added       bigint NOT NULL DEFAULT 0,
    changed     bigint NOT NULL DEFAULT 0,
    removed     bigint NOT NULL DEFAULT 0,
    unchanged   bigint, -- this and the next two are set by the seal
    missing     bigint,
    whole       boolean NOT NULL DEFAULT false, -- no source broke off
    pruned      boolean NOT NULL DEFAULT false
);
CREATE INDEX ON _puzzleq.run (batch_id, id);

CREATE TABLE _puzzleq.unreadable (
    batch_id integer NOT NULL,
    run_id   integer,
    path     text COLLATE "C" NOT NULL,
    reason   text NOT NULL,
    UNIQUE (batch_id, path, run_id)
);
INSERT INTO _puzzleq.unreadable SELECT batch_id, NULL, path, reason FROM _puzzleq.skip WHERE unreadable;

-- Scans have not always marked what is missing. Until the first whole one that does, at
-- marked_at, it is known only of the files that were stored from scan marked_from on.
ALTER TABLE _puzzleq.batch
    ADD marked_from   integer NOT NULL DEFAULT 0,
    ADD marked_at     timestamptz,
    ADD pruned_before timestamptz; -- the latest end of a version that was pruned
UPDATE _puzzleq.batch SET marked_from = sealed_scan;

-- A bundle is loose when versions in it were pruned. It has no sum once their bytes are being taken out.
ALTER TABLE _puzzleq.blob_use ADD loose boolean NOT NULL DEFAULT false;
ALTER TABLE _puzzleq.blob ALTER sha256 DROP NOT NULL;

ALTER TABLE _puzzleq.pack
    ADD run_id  integer,                     -- that queued its members
    ADD missing integer NOT NULL DEFAULT 0,  -- a count, like files
    ADD claimed tstzrange[];                 -- the claims that have ended
UPDATE _puzzleq.pack SET claimed = ARRAY[tstzrange(least(started_at, finished_at), finished_at)] WHERE started_at IS NOT NULL;

CREATE TYPE _puzzleq.reason AS ENUM ('input changed', 'answer changed', 'kind changed', 'retry', 'restored');

ALTER TABLE _puzzleq.file
    ADD missing       boolean NOT NULL DEFAULT false,
    ADD run_id        integer,
    ADD reason        _puzzleq.reason, -- NULL for a first version
    ADD paired_at     timestamptz,     -- set if it began without an expected answer, and got one in place
    ADD changed_at    timestamptz[],   -- when each of its phases ended
    ADD superseded_at timestamptz,
    ADD removed_at    timestamptz;

WITH step AS (
    SELECT old.id AS old_id, new.id AS new_id, new.enqueued_at,
           CASE WHEN (old.sha256, old.size) IS DISTINCT FROM (new.sha256, new.size) THEN 'input changed'
                WHEN old.kind IS DISTINCT FROM new.kind THEN 'kind changed'
                WHEN old.expected_sha256 IS DISTINCT FROM new.expected_sha256 THEN 'answer changed'
                ELSE 'retry' END::_puzzleq.reason AS reason
    FROM _puzzleq.file old
    JOIN _puzzleq.file new ON (new.batch_id, new.path, new.version) = (old.batch_id, old.path, old.version + 1)
    WHERE NOT old.is_current)
UPDATE _puzzleq.file f SET reason = made.reason, superseded_at = ended.enqueued_at
FROM step made FULL JOIN step ended ON ended.old_id = made.new_id
WHERE f.id = coalesce(made.new_id, ended.old_id);

-- What a version was like before it was changed in place: moved to another pack,
-- paired anew, or marked missing or found.
CREATE TABLE _puzzleq.phase (
    file_id         bigint,
    number          integer,              -- from 0
    until           timestamptz NOT NULL, -- as in changed_at; it lets a query pass over earlier phases at once
    paired_at       timestamptz,
    pack_id         uuid NOT NULL,
    missing         boolean NOT NULL,
    other_problem   boolean NOT NULL,
    expected_path   text COLLATE "C",
    expected_sha256 bytea,
    -- Of its outcome, if it had one. The rest of a solved or invalid file's never changes.
    state           text,
    verdict         text,
    difference      text,
    cause           text,
    error           text,
    PRIMARY KEY (file_id, number)
);
