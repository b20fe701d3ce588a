-- +goose Up

-- Who is on each node of a cluster, rewritten every few seconds.
CREATE TABLE rolls (
    node       TEXT PRIMARY KEY,
    written_at BIGINT NOT NULL, -- by the database's clock
    roll       BYTEA NOT NULL
);

CREATE TABLE hidden_players (
    player TEXT PRIMARY KEY
);

CREATE TABLE challenges (
    id         TEXT PRIMARY KEY,
    challenger TEXT NOT NULL,
    challenged TEXT NOT NULL,
    shown_to   BIGINT NOT NULL, -- until when its players are told of it
    kept_to    BIGINT NOT NULL, -- until when it counts against their limits
    state      TEXT NOT NULL
);
CREATE INDEX challenges_by_challenger ON challenges (challenger);
CREATE INDEX challenges_by_challenged ON challenges (challenged);
CREATE INDEX challenges_by_showing ON challenges (shown_to);
CREATE INDEX challenges_by_keeping ON challenges (kept_to);

-- The rooms that the operator keeps open.
CREATE TABLE standing_rooms (
    code     TEXT PRIMARY KEY,
    title    TEXT NOT NULL,
    settings TEXT NOT NULL,
    made_at  BIGINT NOT NULL
);
