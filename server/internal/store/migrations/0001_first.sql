-- +goose Up
-- One text for both databases: SQLite accepts PostgreSQL's type names.
-- Times are milliseconds since 1970.

CREATE TABLE nodes (
    id          TEXT PRIMARY KEY,
    url         TEXT NOT NULL,
    lease_until BIGINT NOT NULL -- by the database's clock
);

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE rooms (
    code    TEXT PRIMARY KEY,
    watch   TEXT NOT NULL UNIQUE, -- the watch key's digest
    owner   TEXT NOT NULL,        -- a node, or empty for any to take
    epoch   BIGINT NOT NULL,      -- rises with each change of owner
    locks   TEXT NOT NULL,
    listing TEXT NOT NULL,
    listed  BOOLEAN NOT NULL
);

-- A room's snapshot is its parts in order.
CREATE TABLE room_parts (
    code TEXT NOT NULL,
    seq  INTEGER NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (code, seq)
);

CREATE TABLE players (
    id         TEXT PRIMARY KEY, -- derived from the token's hash
    name       TEXT NOT NULL,
    -- A deleted player's row stays, emptied, so that a round that was still
    -- running or queued cannot bring their name back.
    deleted    BOOLEAN NOT NULL DEFAULT FALSE,
    rating     DOUBLE PRECISION NOT NULL DEFAULT 0,
    deviation  DOUBLE PRECISION NOT NULL DEFAULT 0,
    volatility DOUBLE PRECISION NOT NULL DEFAULT 0,
    matches    INTEGER NOT NULL DEFAULT 0,
    change     DOUBLE PRECISION NOT NULL DEFAULT 0,
    rated_at   BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX players_by_rating ON players (rating) WHERE matches > 0;

-- The matches that have been rated, so that none is rated twice.
CREATE TABLE rated_matches (
    id TEXT PRIMARY KEY
);

-- Neither a round nor its replay holds a name or an id. Only entries do.
CREATE TABLE rounds (
    id         TEXT PRIMARY KEY,
    played_at  BIGINT NOT NULL,
    visible_at BIGINT NOT NULL, -- after its room's spectator delay
    mode       TEXT NOT NULL,
    players    INTEGER NOT NULL,
    public     BOOLEAN NOT NULL,
    rated      BOOLEAN NOT NULL,
    void       BOOLEAN NOT NULL,
    settings   TEXT NOT NULL,
    result     TEXT NOT NULL
);

CREATE TABLE entries (
    round     TEXT NOT NULL,
    seat      INTEGER NOT NULL,
    player    TEXT, -- null for a bot, or once deleted
    name      TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    won       BOOLEAN NOT NULL,
    place     INTEGER NOT NULL,
    ticks     BIGINT NOT NULL,
    pieces    BIGINT NOT NULL,
    lines     BIGINT NOT NULL,
    score     BIGINT NOT NULL,
    attack    BIGINT NOT NULL,
    PRIMARY KEY (round, seat)
);
CREATE INDEX entries_by_player ON entries (player, played_at);

CREATE TABLE replays (
    round     TEXT PRIMARY KEY,
    played_at BIGINT NOT NULL,
    data      BYTEA NOT NULL
);
CREATE INDEX replays_by_age ON replays (played_at);

CREATE TABLE bests (
    board     TEXT NOT NULL,
    player    TEXT NOT NULL,
    merit     BIGINT NOT NULL, -- the score, or the ticks negated: more is better
    round     TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    PRIMARY KEY (board, player)
);
CREATE INDEX bests_by_merit ON bests (board, merit);
CREATE INDEX bests_by_round ON bests (round);

CREATE TABLE bans (
    target    TEXT PRIMARY KEY, -- a player's id, or a network
    reason    TEXT NOT NULL,
    banned_at BIGINT NOT NULL
);
