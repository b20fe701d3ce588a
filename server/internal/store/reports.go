package store

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// deletionSettles is longer than rooms take to hear of a deletion. After it, their evidence is of new conduct.
const deletionSettles = 10 * time.Second

// AddReport keeps one in place of its reporter's last of that kind about that
// player, unless most are open, or mostOwn of that reporter. It returns
// ErrNotFound if the reporter has deleted their data, or the player has just done so.
func (s *Store) AddReport(ctx context.Context, r proto.Report, most, mostOwn int) error {
	var round string
	if r.Round != uuid.Nil {
		round = r.Round.String()
	}
	chat, _ := json.Marshal(r.Chat) // plain data
	return s.write(ctx, "adding a report", func(q *session) {
		// The players come before the reports, as they do for a deletion.
		for _, p := range slices.SortedFunc(slices.Values([]proto.Named{r.Reporter, r.Player}), byID) {
			q.noteName(p)
		}
		q.need("SELECT 1 FROM players WHERE id = ? AND NOT deleted", list(r.Reporter.ID), new(int))
		q.need("SELECT 1 FROM players WHERE id = ? AND (NOT deleted OR coalesce(deleted_at, 0) < "+q.now+" - ?)",
			list(r.Player.ID, deletionSettles.Milliseconds()), new(int))
		q.exec("DELETE FROM reports WHERE reporter = ? AND player = ? AND kind = ?", r.Reporter.ID, r.Player.ID, r.Kind)
		q.needFewer(most, "reports")
		q.needFewer(mostOwn, "reports WHERE reporter = ?", r.Reporter.ID)
		q.exec("INSERT INTO reports (id, made_at, reporter, player, kind, comment, name, round, chat) VALUES ("+placeholders(9)+")",
			r.ID, r.MadeAt.UnixMilli(), r.Reporter.ID, r.Player.ID, r.Kind, r.Comment, r.Player.Name, round, string(chat))
	})
}

// byID is the order in which every transaction takes players' rows.
func byID(a, b proto.Named) int { return strings.Compare(a.ID, b.ID) }

// Reports returns the open ones, oldest first.
func (s *Store) Reports(ctx context.Context) ([]proto.Report, error) {
	q := s.read(ctx)
	reports := q.reports("TRUE")
	return reports, q.done("listing the reports")
}

func (q *session) reports(where string, args ...any) []proto.Report {
	reports := []proto.Report{}
	q.each(`SELECT r.id, made_at, reporter, coalesce(p.name, ''), player, r.name, kind, comment, round, chat
		FROM reports r LEFT JOIN players p ON p.id = reporter WHERE `+where+" ORDER BY made_at, r.id", args, func(scan scanner) {
		var r proto.Report
		var chat string
		scan(&r.ID, instant{&r.MadeAt}, &r.Reporter.ID, &r.Reporter.Name, &r.Player.ID, &r.Player.Name, &r.Kind, &r.Comment, &r.Round, &chat)
		q.unmarshal(chat, &r.Chat)
		reports = append(reports, r)
	})
	return reports
}

// Reported returns whom one is about.
func (s *Store) Reported(ctx context.Context, id string) (player string, err error) {
	q := s.read(ctx)
	q.need("SELECT player FROM reports WHERE id = ?", list(id), &player)
	return player, q.done("reading a report")
}

// CloseReport removes one.
func (s *Store) CloseReport(ctx context.Context, id string) error {
	return s.write(ctx, "closing a report", func(q *session) {
		if q.exec("DELETE FROM reports WHERE id = ?", id) == 0 {
			q.fail(ErrNotFound)
		}
	})
}

// forgetReports removes those by and about a player, and their lines from the others.
func (q *session) forgetReports(player string) {
	q.exec("DELETE FROM reports WHERE reporter = ? OR player = ?", player, player)
	for _, r := range q.reports("chat LIKE ?", "%"+player+"%") {
		chat, _ := json.Marshal(slices.DeleteFunc(r.Chat, func(line proto.Chat) bool { return line.From == player })) // plain data
		q.exec("UPDATE reports SET chat = ? WHERE id = ?", string(chat), r.ID)
	}
}
