-- +goose Up

ALTER TABLE entries ADD COLUMN program BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE contenders ADD COLUMN program BOOLEAN NOT NULL DEFAULT FALSE;

-- Each player's best run of a week.
CREATE TABLE week_bests (
    week      BIGINT NOT NULL, -- when it starts
    board     TEXT NOT NULL,
    player    TEXT NOT NULL,
    merit     BIGINT NOT NULL,
    round     TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, board, week)
);
CREATE INDEX week_bests_by_merit ON week_bests (week, board, merit);
CREATE INDEX week_bests_by_round ON week_bests (round);
-- 1970 began three days after a Monday.
INSERT INTO week_bests (week, board, player, merit, round, played_at)
    SELECT played_at - (played_at + 259200000) % 604800000, board, player, merit, round, played_at FROM bests
    WHERE played_at > (SELECT max(played_at) FROM bests) - 604800000;

-- The runs that wait for a moderator: for each player and board, the best of a week.
CREATE TABLE held_runs (
    week      BIGINT NOT NULL,
    board     TEXT NOT NULL,
    player    TEXT NOT NULL,
    merit     BIGINT NOT NULL,
    round     TEXT NOT NULL UNIQUE,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (player, board, week)
);

-- What a player's expired rounds added up to.
CREATE TABLE past_totals (
    player        TEXT PRIMARY KEY,
    rounds        BIGINT NOT NULL,
    versus_rounds BIGINT NOT NULL,
    versus_wins   BIGINT NOT NULL,
    ticks         BIGINT NOT NULL,
    pieces        BIGINT NOT NULL,
    lines         BIGINT NOT NULL,
    attack        BIGINT NOT NULL
);
CREATE INDEX rounds_by_age ON rounds (played_at) WHERE match_id IS NULL;
CREATE INDEX matches_by_age ON matches (played_at);
CREATE INDEX personal_bests_by_round ON personal_bests (round);

-- The tables below belong to the database that they were made for, and are never copied.

-- When each scheduled job last succeeded.
CREATE TABLE jobs (
    name    TEXT PRIMARY KEY,
    done_at BIGINT NOT NULL
);

-- Certificates, their private keys, the ACME account, and challenges under way.
CREATE TABLE tls_files (
    path     TEXT PRIMARY KEY,
    saved_at BIGINT NOT NULL,
    data     BYTEA NOT NULL
);

CREATE TABLE locks (
    name       TEXT PRIMARY KEY,
    holder     TEXT NOT NULL,
    held_until BIGINT NOT NULL -- by the database's clock
);
