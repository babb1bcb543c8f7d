-- The answers of kind maze.

-- +goose Up

CREATE TABLE _puzzleq.maze_answer (
    file_id  bigint NOT NULL,
    case_no  integer NOT NULL,
    width    integer NOT NULL,
    height   integer NOT NULL,
    cycles   integer NOT NULL,
    longest  integer NOT NULL,
    PRIMARY KEY (file_id, case_no)
);

CREATE VIEW maze_history AS
SELECT b.name AS batch, f.path, a.case_no, a.width, a.height, a.cycles, a.longest,
       f.version, f.is_current
FROM _puzzleq.batch b
JOIN _puzzleq.file f ON f.batch_id = b.id
JOIN _puzzleq.maze_answer a ON a.file_id = f.id
WHERE b.name IS NOT NULL;

CREATE VIEW mazes AS
SELECT batch, path, case_no, width, height, cycles, longest
FROM maze_history
WHERE is_current;

COMMENT ON VIEW mazes IS 'One row per maze in the current version of a solved file.';
COMMENT ON COLUMN mazes.batch IS 'Name of the batch.';
COMMENT ON COLUMN mazes.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN mazes.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN mazes.width IS 'Columns of the maze.';
COMMENT ON COLUMN mazes.height IS 'Rows of the maze.';
COMMENT ON COLUMN mazes.cycles IS 'Number of closed corridors.';
COMMENT ON COLUMN mazes.longest IS 'Length of the longest cycle in half cells; 0 without a cycle.';

COMMENT ON VIEW maze_history IS 'One row per maze in any version of a solved file.';
COMMENT ON COLUMN maze_history.batch IS 'Name of the batch.';
COMMENT ON COLUMN maze_history.path IS 'Path of the file within its batch.';
COMMENT ON COLUMN maze_history.case_no IS 'Number of the maze in its file, from 1.';
COMMENT ON COLUMN maze_history.width IS 'Columns of the maze.';
COMMENT ON COLUMN maze_history.height IS 'Rows of the maze.';
COMMENT ON COLUMN maze_history.cycles IS 'Number of closed corridors.';
COMMENT ON COLUMN maze_history.longest IS 'Length of the longest cycle in half cells; 0 without a cycle.';
COMMENT ON COLUMN maze_history.version IS 'Version of the path, from 1.';
COMMENT ON COLUMN maze_history.is_current IS 'Whether this is the newest version of the path.';
