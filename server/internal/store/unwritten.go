package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/uuid"
)

// unwrittenFile lies beside a SQLite database, and can be written while that is locked.
const unwrittenFile = "unwritten.json"

// NoteUnwritten keeps, for the next process, the ids of the rounds and matches whose
// results the database has not taken. It does nothing without a data folder.
func (s *Store) NoteUnwritten(ids []uuid.UUID) error {
	if s.dir == "" {
		return nil
	}
	file := filepath.Join(s.dir, unwrittenFile)
	if len(ids) == 0 {
		return os.RemoveAll(file)
	}
	text, _ := json.Marshal(ids) // plain data
	if err := os.WriteFile(file+".new", text, 0o600); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

// Unwritten returns what was last noted.
func (s *Store) Unwritten() (ids []uuid.UUID, err error) {
	if s.dir == "" {
		return nil, nil
	}
	text, err := os.ReadFile(filepath.Join(s.dir, unwrittenFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &ids)
	}
	return ids, err
}
