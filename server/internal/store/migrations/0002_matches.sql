-- +goose Up

-- The latest revision of each match. As in a round, only contenders name anybody.
CREATE TABLE matches (
    id         TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL,
    played_at  BIGINT NOT NULL,
    visible_at BIGINT NOT NULL, -- after its room's spectator delay
    ending     TEXT NOT NULL,
    players    INTEGER NOT NULL,
    public     BOOLEAN NOT NULL,
    rated      BOOLEAN NOT NULL,
    settings   TEXT NOT NULL,
    rounds     TEXT NOT NULL    -- the ids of those that count, in order
);

CREATE TABLE contenders (
    match_id  TEXT NOT NULL,
    line      INTEGER NOT NULL, -- in the score: two may have had one seat in turn
    seat      INTEGER NOT NULL,
    team      INTEGER NOT NULL,
    bot       INTEGER NOT NULL,
    player    TEXT,             -- null for a bot or an empty seat, or once deleted
    name      TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    wins      INTEGER NOT NULL,
    won       BOOLEAN NOT NULL,
    PRIMARY KEY (match_id, line)
);
CREATE INDEX contenders_by_player ON contenders (player, played_at);

-- The revisions that a reader has yet to act on. A row is written with its
-- revision, and deleted in the reader's own transaction.
CREATE TABLE unread (
    reader   TEXT NOT NULL,
    match_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    due_at   BIGINT NOT NULL,
    PRIMARY KEY (match_id, revision, reader)
);
CREATE INDEX unread_by_age ON unread (due_at);

CREATE TABLE rating_changes (
    player   TEXT NOT NULL,
    match_id TEXT NOT NULL,
    rating   DOUBLE PRECISION NOT NULL,
    change   DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, match_id)
);

ALTER TABLE rounds ADD COLUMN paused BOOLEAN NOT NULL DEFAULT FALSE;
-- Null until its match has an outcome, and for a match that the first schema saw end.
ALTER TABLE rounds ADD COLUMN match_id TEXT;
CREATE INDEX rounds_by_match ON rounds (match_id) WHERE match_id IS NOT NULL;

-- Rooms whose snapshot could not be read, kept for whoever looks into why.
CREATE TABLE damaged_rooms (
    code     TEXT NOT NULL,
    found_at BIGINT NOT NULL,
    locks    TEXT NOT NULL,
    snapshot BYTEA NOT NULL
);

-- Each player's best solo run for each mode and preset, whether it is ranked or not.
CREATE TABLE personal_bests (
    player TEXT NOT NULL,
    course TEXT NOT NULL,
    merit  BIGINT NOT NULL,
    round  TEXT NOT NULL,
    PRIMARY KEY (player, course)
);

-- The ids of those who have a match to come back to, with spaces between.
ALTER TABLE rooms ADD COLUMN engaged TEXT NOT NULL DEFAULT '';

-- By this, every node's open rooms hear of a deletion.
ALTER TABLE players ADD COLUMN deleted_at BIGINT;
CREATE INDEX players_by_deletion ON players (deleted_at) WHERE deleted_at IS NOT NULL;
