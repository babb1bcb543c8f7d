-- The answers of kind game.

-- +goose Up

CREATE TABLE _puzzleq.game_answer (
    file_id  bigint NOT NULL,
    case_no  integer NOT NULL,
    pair_no  integer NOT NULL,
    width    integer NOT NULL,
    height   integer NOT NULL,
    x1       integer NOT NULL,
    y1       integer NOT NULL,
    x2       integer NOT NULL,
    y2       integer NOT NULL,
    segments integer,
    PRIMARY KEY (file_id, case_no, pair_no)
);

CREATE VIEW pair_history AS
SELECT b.name AS batch, f.path, a.case_no, a.pair_no, a.width, a.height, a.x1, a.y1, a.x2, a.y2, a.segments,
       f.version, f.is_current
FROM _puzzleq.batch b
JOIN _puzzleq.file f ON f.batch_id = b.id
JOIN _puzzleq.game_answer a ON a.file_id = f.id
WHERE b.name IS NOT NULL;

CREATE VIEW pairs AS
SELECT batch, path, case_no, pair_no, width, height, x1, y1, x2, y2, segments
FROM pair_history
WHERE is_current;

COMMENT ON VIEW pairs IS 'One row per pair in the current version of a solved file.';
COMMENT ON COLUMN pairs.batch IS 'Name of the batch.';
COMMENT ON COLUMN pairs.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN pairs.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN pairs.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN pairs.width IS 'Columns of the board.';
COMMENT ON COLUMN pairs.height IS 'Rows of the board.';
COMMENT ON COLUMN pairs.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN pairs.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN pairs.x2 IS 'Column of the second square.';
COMMENT ON COLUMN pairs.y2 IS 'Row of the second square.';
COMMENT ON COLUMN pairs.segments IS 'Fewest straight segments that join the squares; NULL if impossible.';

COMMENT ON VIEW pair_history IS 'One row per pair in any version of a solved file.';
COMMENT ON COLUMN pair_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN pair_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN pair_history.case_no IS 'Number of the board in its file, from 1.';
COMMENT ON COLUMN pair_history.pair_no IS 'Number of the pair on its board, from 1.';
COMMENT ON COLUMN pair_history.width IS 'Columns of the board.';
COMMENT ON COLUMN pair_history.height IS 'Rows of the board.';
COMMENT ON COLUMN pair_history.x1 IS 'Column of the first square, from 1 at the left.';
COMMENT ON COLUMN pair_history.y1 IS 'Row of the first square, from 1 at the top.';
COMMENT ON COLUMN pair_history.x2 IS 'Column of the second square.';
COMMENT ON COLUMN pair_history.y2 IS 'Row of the second square.';
COMMENT ON COLUMN pair_history.segments IS 'Fewest straight segments that join the squares; NULL if impossible.';
COMMENT ON COLUMN pair_history.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN pair_history.is_current IS 'Whether this is the newest version of the path.';
