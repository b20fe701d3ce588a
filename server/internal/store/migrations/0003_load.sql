-- +goose Up

-- How busy a node is, or below 0 if it takes no rooms from the others.
ALTER TABLE nodes ADD COLUMN busy INTEGER NOT NULL DEFAULT -2;
