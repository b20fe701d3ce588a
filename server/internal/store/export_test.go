package store

import "database/sql"

const (
	MaxArgs     = maxArgs
	HistoryPage = historyPage
	ExpireBatch = expireBatch
	IdleTimeout = idleTimeout
)

var (
	Copied        = copied
	LatestVersion = latestVersion
)

func (s *Store) Writer() *sql.DB { return s.writer }
