package certs

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"

	"github.com/rowfall/rowfall/server/internal/store"
)

// storage is a certmagic.Storage in the database.
type storage struct {
	*locks
	db *store.Store
}

func newStorage(db *store.Store) *storage { return &storage{newLocks(db), db} }

// readTimeout bounds the wait of a handshake that looks for a challenge.
const readTimeout = 3 * time.Second

// find returns the file at a key, or all those under it, and at least one.
func (s *storage) find(ctx context.Context, key string) ([]store.TLSFile, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	files, err := s.db.TLSFiles(ctx, key)
	if err == nil && len(files) == 0 {
		err = fs.ErrNotExist
	}
	return files, err
}

func (s *storage) Store(ctx context.Context, key string, value []byte) error {
	return s.db.SaveTLSFile(ctx, store.TLSFile{Path: key, SavedAt: time.Now(), Data: value})
}

func (s *storage) Load(ctx context.Context, key string) ([]byte, error) {
	files, err := s.find(ctx, key)
	switch {
	case err != nil:
		return nil, err
	case files[0].Path != key:
		return nil, fs.ErrNotExist
	default:
		return files[0].Data, nil
	}
}

func (s *storage) Delete(ctx context.Context, key string) error { return s.db.DeleteTLSFiles(ctx, key) }

func (s *storage) Exists(ctx context.Context, key string) bool {
	_, err := s.find(ctx, key)
	return err == nil
}

func (s *storage) List(ctx context.Context, folder string, recursive bool) (keys []string, err error) {
	files, err := s.find(ctx, folder)
	for _, f := range files {
		key := f.Path
		if below, inside := strings.CutPrefix(key, folder+"/"); inside && !recursive {
			child, _, _ := strings.Cut(below, "/")
			key = folder + "/" + child
		}
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

func (s *storage) Stat(ctx context.Context, key string) (certmagic.KeyInfo, error) {
	files, err := s.find(ctx, key)
	if err != nil {
		return certmagic.KeyInfo{}, err
	}
	f := files[0]
	return certmagic.KeyInfo{Key: key, Modified: f.SavedAt, Size: int64(len(f.Data)), IsTerminal: f.Path == key}, nil
}
