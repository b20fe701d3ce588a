-- +goose Up

-- The entries that a player has had on a board, the present one included. They go when that one does.
CREATE TABLE best_steps (
    player    TEXT NOT NULL,
    board     TEXT NOT NULL,
    merit     BIGINT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, board, merit)
);
INSERT INTO best_steps (player, board, merit, played_at) SELECT player, board, merit, played_at FROM bests;
