package store

import (
	"context"
	"errors"
	"time"
)

// A TLSFile is a certificate, a private key, or whatever else getting them needs.
// Its path has slashes between folders.
type TLSFile struct {
	Path    string
	SavedAt time.Time
	Data    []byte
}

// atOrUnder takes a path twice.
const atOrUnder = "substr(path || '/', 1, length(CAST(? AS TEXT)) + 1) = CAST(? AS TEXT) || '/'"

// TLSFiles returns the file at a path, or all those under it, in order.
func (s *Store) TLSFiles(ctx context.Context, path string) (files []TLSFile, err error) {
	q := s.read(ctx)
	q.each("SELECT path, saved_at, data FROM tls_files WHERE "+atOrUnder+" ORDER BY path", list(path, path), func(scan scanner) {
		var f TLSFile
		scan(&f.Path, instant{&f.SavedAt}, &f.Data)
		files = append(files, f)
	})
	return files, q.done("reading certificates")
}

// SaveTLSFile adds or replaces a file.
func (s *Store) SaveTLSFile(ctx context.Context, f TLSFile) error {
	return s.write(ctx, "saving a certificate", func(q *session) {
		q.exec(`INSERT INTO tls_files (path, saved_at, data) VALUES (?, ?, ?)
			ON CONFLICT (path) DO UPDATE SET saved_at = excluded.saved_at, data = excluded.data`, f.Path, f.SavedAt.UnixMilli(), f.Data)
	})
}

// DeleteTLSFiles removes the file at a path, or all those under it.
func (s *Store) DeleteTLSFiles(ctx context.Context, path string) error {
	return s.write(ctx, "deleting a certificate", func(q *session) { q.exec("DELETE FROM tls_files WHERE "+atOrUnder, path, path) })
}

// stripSecrets takes the private keys and the server's secrets out of a copy of a
// SQLite database, and leaves no trace of them in its free pages.
func stripSecrets(ctx context.Context, file string) error {
	s := openSQLite(file, "rw")
	err := s.write(ctx, "leaving the secrets out", func(q *session) {
		q.exec("PRAGMA secure_delete = ON")
		for _, table := range [...]string{"tls_files", "secrets"} {
			if q.has(table) {
				q.exec("DELETE FROM " + table)
			}
		}
	})
	return errors.Join(err, s.Close())
}
