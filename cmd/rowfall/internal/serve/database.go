package serve

import (
	"context"
	"fmt"

	"github.com/rowfall/rowfall/server"
)

// Database holds the flags that name a server's database.
type Database struct {
	DataDir     string `default:"${data_dir}" placeholder:"DIR" help:"This server's own folder, with the SQLite database (default: ${data_dir})."`
	DatabaseURL string `placeholder:"URL" help:"Use this PostgreSQL instead. Servers that share one are a cluster."`
}

func (d Database) config() server.Config {
	return server.Config{DataDir: d.DataDir, DatabaseURL: d.DatabaseURL}
}

// Backup is `rowfall backup`.
type Backup struct {
	Database
	File string `arg:"" help:"The SQLite file to write. It must not exist."`
}

// Run writes the backup.
func (c *Backup) Run(ctx context.Context) error {
	if err := server.Backup(ctx, c.config(), c.File); err != nil {
		return err
	}
	fmt.Println("Wrote", c.File)
	return nil
}

// Restore is `rowfall restore`.
type Restore struct {
	Database
	File string `arg:"" help:"The SQLite file to read. It is left as it is."`
}

// Run copies the file into the database.
func (c *Restore) Run(ctx context.Context) error {
	rows, err := server.Restore(ctx, c.config(), c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Copied %d rows from %s\n", rows, c.File)
	return nil
}
