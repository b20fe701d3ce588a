package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// copied lists the tables that hold data. Nodes and their secret belong to the
// database that they were made for.
var copied = []string{
	"rooms", "room_parts", "players", "rated_matches", "rounds", "entries", "replays", "bests", "bans",
	"matches", "contenders", "unread", "rating_changes", "damaged_rooms", "personal_bests", "tournaments", "deliveries", "best_steps",
	"accounts", "preferences", "invites", "reports", "deeds",
	"week_bests", "held_runs", "past_totals", "hidden_players", "challenges", "standing_rooms",
}

// Backup writes a consistent copy of the database to a new SQLite file, while
// servers go on using it. The file appears only once it is whole.
func (s *Store) Backup(ctx context.Context, file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s already exists, and a backup overwrites nothing", file)
	}
	dir, err := os.MkdirTemp(filepath.Dir(file), ".rowfall-backup-")
	if err != nil {
		return fmt.Errorf("cannot write beside %s: %w", file, err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the backup stands either way
	partial := filepath.Join(dir, FileName)
	if s.Shared() {
		err = s.copyToFolder(ctx, dir)
	} else if _, err = s.writer.ExecContext(ctx, "VACUUM INTO ?", partial); err == nil {
		err = stripSecrets(ctx, partial)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	if err := seal(partial); err != nil {
		return err
	}
	return os.Rename(partial, file)
}

func (s *Store) copyToFolder(ctx context.Context, dir string) error {
	to, err := OpenFolder(ctx, dir)
	if err != nil {
		return err
	}
	if _, err = to.CopyFrom(ctx, s); err == nil {
		// A file with a write-ahead log cannot be read without writing beside it.
		_ = to.reader.Close()
		_, err = to.writer.ExecContext(ctx, "PRAGMA journal_mode = DELETE")
	}
	return errors.Join(err, to.Close())
}

// seal keeps a file from other users, and makes sure that it is on the disk.
func seal(file string) error {
	f, err := os.OpenFile(file, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Chmod(0o600), f.Sync(), f.Close())
}

// CopyFrom fills an empty database from another of the same schema, all or
// nothing. It returns how many rows it copied.
func (s *Store) CopyFrom(ctx context.Context, from *Store) (rows int, err error) {
	source, err := from.beginSteadily(ctx)
	if err != nil {
		return 0, err
	}
	defer source.Rollback() //nolint:errcheck // it only read
	// Each side waits for the other, for as long as that takes.
	const patient = "SET LOCAL idle_in_transaction_session_timeout = 0"
	if from.Shared() {
		if _, err := source.ExecContext(ctx, patient); err != nil {
			return 0, err
		}
	}
	err = s.write(ctx, "copying", func(q *session) {
		if s.Shared() {
			q.exec(patient)
		}
		for _, table := range copied {
			if q.one("SELECT 1 FROM "+table+" LIMIT 1", nil, new(int)) {
				q.fail(fmt.Errorf("the target database is not empty: it has %s", table))
			}
		}
		for _, table := range copied {
			if q.err == nil {
				rows += q.copyTable(source, table)
			}
		}
		q.exec("UPDATE rooms SET owner = ''")
	})
	return rows, err
}

func (q *session) copyTable(source *sql.Tx, table string) (n int) {
	rows, err := source.QueryContext(q.ctx, "SELECT * FROM "+table)
	if err != nil {
		q.fail(err)
		return 0
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	q.fail(err)
	var names []string
	for _, c := range columns {
		names = append(names, c.Name())
	}
	into := table + " (" + strings.Join(names, ", ") + ")"
	var batch []any
	for ; q.err == nil && rows.Next(); n++ {
		values, pointers := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			pointers[i] = &values[i]
		}
		q.fail(rows.Scan(pointers...))
		for i, c := range columns {
			if v, isInt := values[i].(int64); isInt && c.DatabaseTypeName() == "BOOLEAN" {
				values[i] = v != 0 // as SQLite keeps it
			}
		}
		const batchRows = 32 // each may be a whole replay
		if batch = append(batch, values...); len(batch) == batchRows*len(columns) {
			q.insert(into, len(columns), batch)
			batch = nil
		}
	}
	q.fail(rows.Err())
	if q.err == nil {
		q.insert(into, len(columns), batch)
	}
	return n
}
