-- +goose Up

-- What is kept of a player beyond their token. Every node mirrors all of it.
CREATE TABLE accounts (
    player   TEXT PRIMARY KEY,
    revision BIGINT NOT NULL, -- rises over all accounts, in the order of their commits
    state    TEXT NOT NULL
);
CREATE INDEX accounts_by_revision ON accounts (revision);

-- The client's own settings, which the server does not read.
CREATE TABLE preferences (
    player   TEXT PRIMARY KEY,
    saved_at BIGINT NOT NULL,
    settings TEXT NOT NULL
);

CREATE TABLE invites (
    id         TEXT PRIMARY KEY,
    digest     TEXT NOT NULL UNIQUE,
    note       TEXT NOT NULL,
    made_at    BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    uses       INTEGER NOT NULL,
    max_uses   INTEGER NOT NULL -- 0 for any number
);

-- The reports that wait for a moderator.
CREATE TABLE reports (
    id       TEXT PRIMARY KEY,
    made_at  BIGINT NOT NULL,
    reporter TEXT NOT NULL,
    player   TEXT NOT NULL,
    kind     TEXT NOT NULL,
    comment  TEXT NOT NULL,
    name     TEXT NOT NULL, -- the player's, as it was
    round    TEXT NOT NULL, -- or empty
    chat     TEXT NOT NULL  -- lines, in JSON
);

-- What the operator and the moderators have done.
CREATE TABLE deeds (
    id      TEXT PRIMARY KEY, -- rises with time
    done_at BIGINT NOT NULL,
    actor   TEXT NOT NULL,    -- a player's id, or empty for the operator
    action  TEXT NOT NULL,
    target  TEXT NOT NULL,
    detail  TEXT NOT NULL,
    ends_at BIGINT
);

ALTER TABLE bans ADD COLUMN ends_at BIGINT; -- null for never
