-- +goose Up

CREATE TABLE tournaments (
    id       TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    creator  TEXT NOT NULL,    -- a keyed digest of an address, or empty once it no longer counts against one
    places   INTEGER NOT NULL, -- what it counts for: its size, or 0 once it is over
    due_at   BIGINT,           -- from when it needs looking after; null for never
    players  TEXT NOT NULL,    -- the ids of its entrants that have one, with spaces between
    state    TEXT NOT NULL     -- last, so that SQLite reads the others without it
);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_by_creator ON tournaments (creator, places) WHERE places > 0;

-- The tournament's match that a match was played for, in JSON.
ALTER TABLE matches ADD COLUMN fixture TEXT NOT NULL DEFAULT '{}';

-- The webhook's events that have yet to arrive. A row is written with the change that it tells of.
CREATE TABLE deliveries (
    id     TEXT PRIMARY KEY, -- rises with time
    due_at BIGINT NOT NULL,
    tries  INTEGER NOT NULL,
    body   TEXT NOT NULL
);
