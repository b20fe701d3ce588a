-- +goose Up

-- How busy a node is, or -1 if it takes no rooms from the others.
ALTER TABLE nodes ADD COLUMN busy INTEGER NOT NULL DEFAULT -1;
