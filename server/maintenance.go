package server

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/rowfall/rowfall/server/internal/store"
)

func (c *Config) openStore(ctx context.Context) (*store.Store, error) {
	if c.DatabaseURL != "" {
		return store.OpenPostgres(ctx, c.DatabaseURL)
	}
	return store.OpenFolder(ctx, c.DataDir)
}

// Backup writes a consistent copy of the configured database to a new SQLite
// file. Servers may be running on it.
func Backup(ctx context.Context, config Config, file string) (err error) {
	config = config.withDefaults()
	var from *store.Store
	if config.DatabaseURL != "" {
		from, err = store.ReadPostgres(ctx, config.DatabaseURL)
	} else {
		from, err = store.OpenFile(ctx, filepath.Join(config.DataDir, store.FileName))
	}
	if err != nil {
		return err
	}
	return errors.Join(from.Backup(ctx, file), from.Close())
}

// Restore fills the configured database, which must be empty, from a SQLite
// file: a backup, or a stopped server's database. That is also how one moves to
// PostgreSQL. It leaves the file as it is, and returns how many rows it copied.
func Restore(ctx context.Context, config Config, file string) (rows int, err error) {
	config = config.withDefaults()
	from, err := store.OpenCopy(ctx, file)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	to, err := config.openStore(ctx)
	if err != nil {
		return 0, err
	}
	rows, err = to.CopyFrom(ctx, from)
	return rows, errors.Join(err, to.Close())
}
