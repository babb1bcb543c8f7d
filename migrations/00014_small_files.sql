-- A small file takes less room and time. No table is rewritten: what is stored keeps its form, and both forms are read.

-- +goose Up

-- NULL for a file that is too light for either estimate to matter.
ALTER TABLE _puzzleq.file ALTER memory DROP NOT NULL, ALTER work_ns DROP NOT NULL;

ALTER TABLE _puzzleq.pack ADD revised boolean NOT NULL DEFAULT false; -- a member has changed since it was stored

-- Ids only grow, and a change in place seldom needs a new entry.
ALTER INDEX _puzzleq.file_pkey SET (fillfactor = 100);
ALTER INDEX _puzzleq.outcome_pkey SET (fillfactor = 100);

-- A small file's answers lie in its outcome, and not in the table of their kind. Each is one word, whose
-- 63 bits are shared equally among the kind's columns, the first lowest. All ones stand for NULL.
ALTER TABLE _puzzleq.outcome
    ADD word  bigint,   -- the only maze
    ADD words bigint[]; -- the pairs

-- Postgres carries a join into these arms only because each is a plain table with no condition.
-- An array of mazes would take three times as long to scan.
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

-- A file has words or rows, never both. A union would keep Postgres from using its indexes, or from working in parallel.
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
