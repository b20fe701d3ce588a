package store

import (
	"context"
	"slices"
	"time"
)

// isEvidence is the condition that the round in a column backs an entry on a
// board, a held run or a report. It then stays, with its replay.
func isEvidence(round string) string {
	return `(EXISTS (SELECT 1 FROM bests k WHERE k.round = ` + round + `)
		OR EXISTS (SELECT 1 FROM week_bests k WHERE k.round = ` + round + `)
		OR EXISTS (SELECT 1 FROM held_runs k WHERE k.round = ` + round + `)
		OR ` + round + ` IN (SELECT round FROM reports))`
}

var (
	roundStays = "(" + isEvidence("r.id") + " OR EXISTS (SELECT 1 FROM personal_bests k WHERE k.round = r.id))"
	matchStays = `(EXISTS (SELECT 1 FROM unread WHERE match_id = m.id)
		OR EXISTS (SELECT 1 FROM rounds r WHERE r.match_id = m.id AND ` + roundStays + "))"
)

// resultBatch is how many matches, or rounds of none, one transaction deletes.
const resultBatch = 50

// ExpireResults deletes the matches and rounds from before a time. A match goes
// with all its rounds, or stays with them: while it has yet to be read, or one of
// them is evidence or a personal best. Players keep their totals.
func (s *Store) ExpireResults(ctx context.Context, before time.Time) error {
	if err := s.inBatches(ctx, "matches m WHERE NOT "+matchStays, before, (*session).deleteMatches); err != nil {
		return err
	}
	return s.inBatches(ctx, "rounds r WHERE match_id IS NULL AND NOT "+roundStays, before, (*session).deleteRounds)
}

// inBatches passes the ids of old rows to remove, oldest first. Each batch goes on
// from the last one's time, so that the rows which stay are passed over only once.
func (s *Store) inBatches(ctx context.Context, from string, before time.Time, remove func(*session, []any)) (err error) {
	var since int64
	for more := true; more && err == nil; {
		err = s.erase(ctx, "deleting old results", func(q *session) {
			var ids []any
			q.each("SELECT id, played_at FROM "+from+" AND played_at >= ? AND played_at < ? ORDER BY played_at LIMIT ?"+q.forUpdate+q.skipLocked,
				list(since, before.UnixMilli(), resultBatch), func(scan scanner) {
					var id string
					scan(&id, &since)
					ids = append(ids, id)
				})
			more = len(ids) == resultBatch
			if len(ids) > 0 {
				remove(q, ids)
			}
		})
	}
	return err
}

func (q *session) deleteMatches(ids []any) {
	in := " IN (" + placeholders(len(ids)) + ")"
	var rounds []any
	q.each("SELECT id FROM rounds WHERE match_id"+in, ids, func(scan scanner) {
		var id string
		scan(&id)
		rounds = append(rounds, id)
	})
	for chunk := range slices.Chunk(rounds, maxArgs) {
		q.deleteRounds(chunk)
	}
	q.exec("DELETE FROM rating_changes WHERE (player, match_id) IN (SELECT player, match_id FROM contenders WHERE match_id"+in+")", ids...)
	q.exec("DELETE FROM contenders WHERE match_id"+in, ids...)
	q.exec("DELETE FROM rated_matches WHERE id"+in, ids...)
	q.exec("DELETE FROM matches WHERE id"+in, ids...)
}

func (q *session) deleteRounds(ids []any) {
	in := " IN (" + placeholders(len(ids)) + ")"
	q.exec("INSERT INTO past_totals AS t (player, "+totalColumns+") SELECT player, "+sumEntries+" AND player IS NOT NULL AND round"+in+`
		GROUP BY player ON CONFLICT (player) DO UPDATE SET rounds = t.rounds + excluded.rounds,
			versus_rounds = t.versus_rounds + excluded.versus_rounds, versus_wins = t.versus_wins + excluded.versus_wins,
			ticks = t.ticks + excluded.ticks, pieces = t.pieces + excluded.pieces,
			lines = t.lines + excluded.lines, attack = t.attack + excluded.attack`, ids...)
	q.exec("DELETE FROM replays WHERE round"+in, ids...)
	q.exec("DELETE FROM entries WHERE round"+in, ids...)
	q.exec("DELETE FROM rounds WHERE id"+in, ids...)
}
