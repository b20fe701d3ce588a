-- +goose Up

-- Both are null for a round that was played before they were counted.
ALTER TABLE entries ADD COLUMN garbage_cleared BIGINT;
ALTER TABLE entries ADD COLUMN largest_spike BIGINT;
